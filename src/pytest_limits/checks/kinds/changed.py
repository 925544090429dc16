"""An entry that states another figure, constant or setting than the source has."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.defects.left_behind import Leftovers, left_behind_lines
from pytest_limits.figures.direction import Direction
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.match.changes import setting_change
from pytest_limits.match.drift import Drift
from pytest_limits.match.exclusions import exclusions_without_a_figure
from pytest_limits.match.unswept import contradicts_its_text
from pytest_limits.phrases import counted, squeezed
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import as_reads

KIND = Kind(
    "changed",
    title="A figure differs from its entry",
    when="The source has a different figure, constant or setting than the entry",
    advice="Run pytest-limits update; reread the reason.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    drift = comparison.drift
    leftovers = Leftovers(comparison.project, comparison.limits, comparison.loaded)
    for address, limit in comparison.limits.in_source.items():
        if message := _message(limit, drift):
            location = Location.of(limit.site_with(drift.gained.get(address, ())))
            left = leftovers.of(limit, limit.stated)
            remedy = "\n".join([*left_behind_lines(left), _remedy(comparison, limit)])
            yield Finding(
                KIND, address, location, message, remedy,
                limit.stated, limit.figures, _direction(address, drift), left_behind=left,
            )  # fmt: skip
    for pattern in exclusions_without_a_figure(comparison.limits):
        message = "This exclusion has no `figure`, so it would also hide a new limit there."
        remedy = f"Run {comparison.update} to write the figure that it covers now."
        yield Finding(KIND, pattern, comparison.in_inventory(EXCLUSIONS, pattern), message, remedy)
    for name, entry in comparison.limits.inventory.unswept.items():
        if contradicts_its_text(entry):
            location = comparison.in_inventory("unswept", name)
            message = f"Its `figure` is {entry.figure}, but its `contains` is `{entry.contains}`."
            remedy = f"Correct `figure` or `contains` in {comparison.line_of('unswept', name)}."
            yield Finding(KIND, UNSWEPT + name, location, message, remedy, [entry.figure])


def _message(limit: Limit, drift: Drift) -> str:
    """Empty if nothing has changed."""
    if not limit.entry:
        return drift.recast[limit.address].message if limit.address in drift.recast else ""
    lost, gained = drift.lost.get(limit.address), drift.gained.get(limit.address)
    if lost and gained:
        now = f"is now {listed(gained)}"
        if limit.address in drift.repointed:
            now = f"now reads {', '.join(as_reads(limit.constants))}"
        direction = _direction(limit.address, drift)
        return f"{listed(lost)} {now}{f', which is {direction}' if direction else ''}."
    if (gained or lost) and len({*limit.stated, *limit.figures}) == 1:
        before = counted(len(limit.stated), "place")
        return f"{limit.figures[0]} was in {before} here, and is now in {len(limit.figures)}."
    if gained:
        return f"{listed(gained)} is new here, beside {listed(limit.stated)}."
    if lost:
        return f"{listed(lost)} is gone, and {listed(limit.figures)} remains."
    change = drift.recast.get(limit.address) or setting_change(limit.entry, limit)
    return change.message if change else ""


def _direction(address: str, drift: Drift) -> Direction | None:
    directions = drift.directions.get(address, frozenset())
    return next(iter(directions)) if len(directions) == 1 else None


def _remedy(comparison: Comparison, limit: Limit) -> str:
    run = f"If the change is meant, run {comparison.update}"
    if not limit.said("why") and (step := comparison.if_removed(limit.address)):
        return step
    is_recounted = limit.is_use and len(limit.stated) != len(limit.sites)
    applies_a_new_one = limit.is_use and comparison.limits.applies_only_new(limit.sites)
    if is_recounted or applies_a_new_one or (limit.is_optional and not limit.reason):
        return f"{run}."
    if limit.reason:
        reason = f"The reason on record: {squeezed(limit.reason)}"
        return f"{reason}\n{run}, and then confirm or rewrite that reason."
    return f"{run} and write its `why` in {comparison.loaded.name}."
