"""What ``probe`` prints. It leads with what users meet and no test notices."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pytest_limits.commands.probe import Probe, Probed
from pytest_limits.figures.figure_lists import listed
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import counted, grouped
from pytest_limits.probing.plan import NOT_PYTHON
from pytest_limits.render.as_json import dumps
from pytest_limits.render.safety import one_line
from pytest_limits.resolve.limit import Limit

MAX_UNRELIABLE_SHOWN = 10

_HEADINGS = {
    "refusal": "No test notices these refusals",
    "cut": "No test notices these cuts",
    "other": "No test notices these other limits",
}


def as_text(probe: Probe) -> Iterator[str]:
    return map(one_line, _lines(probe))


def _lines(probe: Probe) -> Iterator[str]:
    by_verdict = grouped((result.verdict, result) for result in probe.results)
    unnoticed = grouped((_met_as(result.limit), result) for result in by_verdict["unnoticed"])
    for met_as, heading in _HEADINGS.items():
        yield from _section(heading, list(map(_unnoticed, unnoticed[met_as])))
    yield from _section("Noticed", list(map(_noticed, by_verdict["noticed"])))
    for cause, results in grouped((one.cause, one) for one in by_verdict["skipped"]).items():
        if cause == NOT_PYTHON:  # Every configuration file would be listed, to no use.
            yield from (f"Skipped, since {cause}: {counted(len(results), 'limit')}", "")
        else:
            yield from _section(f"Skipped, since {cause}", [one.limit.address for one in results])
    shown, rest = probe.unreliable[:MAX_UNRELIABLE_SHOWN], probe.unreliable[MAX_UNRELIABLE_SHOWN:]
    unreliable = [*shown, f"and {len(rest):,} more"] if rest else shown
    yield from _section("Not credited, since they fail with nothing loosened", unreliable)
    lapsed = [
        f"{result.limit.address}: {test} {how}"
        for result in probe.results
        for test, how in result.lapsed.items()
    ]
    yield from _section("Recorded tests that have lapsed", lapsed)
    counts = Counter(result.verdict for result in probe.results)
    verdicts = ", ".join(f"{counts[one]:,} {one}" for one in ("noticed", "unnoticed", "skipped"))
    more = f". {counted(len(lapsed), 'recorded test')} lapsed" if lapsed else ""
    yield f"probe: {counted(len(probe.results), 'limit')} ({verdicts}){more}"


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return [f"{heading}:", *(f"  {line}" for line in lines), ""] if lines else []


def _unnoticed(result: Probed) -> str:
    site = min(result.limit.sites, key=lambda site: site.is_use)
    reach = "" if result.is_reached else "  (no test reaches it)"
    return f"{site.path}:{site.line}: {site.symbol} = {listed(result.limit.figures)}{reach}"


def _noticed(result: Probed) -> str:
    first, *others = result.tests
    return f"{result.limit.address}: {first}" + (f" and {len(others):,} more" if others else "")


def _met_as(limit: Limit) -> str:
    sites = [site for site in (*limit.sites, *limit.applied_by) if not site.has(Trait.MINOR)]
    effect = limit.entry.effect if limit.entry else None
    refuses = (site.stops or site.sense == "refuses" or site.shape == "schema" for site in sites)
    if effect in ("reject", "admission") or any(refuses):
        return "refusal"
    is_cut = effect in ("excerpt", "clamp") or any(one.shape in ("slice", "clamp") for one in sites)
    return "cut" if is_cut else "other"


def as_json(probe: Probe) -> str:
    rows = [
        {
            "address": result.limit.address,
            "verdict": result.verdict,
            "tests": result.tests,
            "cause": result.cause if result.verdict == "skipped" else None,
            "reached": result.is_reached,
            "met_as": _met_as(result.limit),
            "lapsed": result.lapsed,
        }
        for result in probe.results
    ]
    return dumps({"limits": rows, "unreliable": probe.unreliable})
