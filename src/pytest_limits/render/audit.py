"""What ``audit`` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pytest_limits.defects.acceptance import Judged
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import counted
from pytest_limits.render.as_json import dumps
from pytest_limits.render.safety import one_line


def as_text(results: Sequence[Judged], inventory: Inventory) -> Iterator[str]:
    for result in results:
        defect, why = result.defect, _reason(result, inventory)
        state = " (accepted)" if result.is_accepted else ""
        yield f"{defect.places[0].path}:{defect.places[0].line}: {defect.kind}{state}"
        yield f"  {one_line(defect.message)}"
        for place in defect.places if defect.places[1:] else ():
            yield one_line(f"    {place.path}:{place.line}: {place.reading}")
        yield from (f"  {one_line(why or defect.remedy)}", "")
    kinds = Counter(result.defect.kind for result in results)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    accepted = sum(result.is_accepted for result in results)
    total = f"{counted(len(results), 'defect')} ({counts})" if results else "no defects"
    yield f"audit: {total}" + (f", {accepted:,} accepted" if accepted else "")


def as_json(results: Sequence[Judged], inventory: Inventory) -> str:
    rows = [
        result.defect._asdict()
        | {"places": [place._asdict() for place in result.defect.places]}
        | {"accepted": result.is_accepted, "why": _reason(result, inventory) or None}
        for result in results
    ]
    return dumps({"defects": rows})


def _reason(result: Judged, inventory: Inventory) -> str:
    is_known = result.item is not None and result.is_accepted
    return inventory.accepted[result.item or 0].why if is_known else ""
