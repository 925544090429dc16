"""A defect that nobody has accepted."""

import json
from collections.abc import Iterator
from textwrap import indent

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.defects.acceptance import as_item, has_its_figures, judged
from pytest_limits.defects.defect import Defect
from pytest_limits.inventory.tables import table_text

KIND = Kind(
    "defect",
    title="A limit has a defect",
    when="`audit` finds a defect that is not accepted",
    advice="Fix it, or accept it with a reason.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    for defect, index, is_accepted in judged(comparison.defects, comparison.limits):
        if not is_accepted:
            first, *others = defect.places
            elsewhere = "".join(f" See {place.path}:{place.line}." for place in others)
            message = f"{defect.kind}: {defect.message}{elsewhere}"
            remedy = f"{defect.remedy}\n{_how_to_accept(defect, index, comparison)}"
            yield Finding(KIND, first.address, Location(first.path, first.line), message, remedy)


def _how_to_accept(defect: Defect, index: int | None, comparison: Comparison) -> str:
    if index is None:
        item = table_text("[[accepted]]", as_item(defect) | {"why": ""})
        opening = f"To accept it, add this to {comparison.loaded.name} and fill in `why`:"
        return f"{opening}\n{indent(item.rstrip(), '    ')}"
    limits, place = comparison.limits, comparison.line_of("accepted", str(index))
    if has_its_figures(limits.inventory.accepted[index], defect, limits):
        return f"To accept it, write its `why` in {place}."
    figures = f"figures = {json.dumps(defect.figures, ensure_ascii=False)}"
    return f"{place} accepted it with other figures. To accept the new ones, write: {figures}"
