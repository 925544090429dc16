"""An entry whose figure is gone."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.match.unswept import how_it_vanished
from pytest_limits.resolve.limit import Limits

KIND = Kind(
    "vanished",
    title="An entry's figure is gone",
    when="An entry's figure is gone",
    advice="Restore it, or run pytest-limits update --prune.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    limits = comparison.limits
    for address in comparison.drift.vanished:
        entry, figures = limits.inventory.limits[address], comparison.drift.lost[address]
        location = Location(split(address)[0], key=("limits", address))
        message = f"{listed(figures)} {_how(address, entry, limits)}."
        if left := comparison.removals.unprotected.get(address):
            message = f"{listed(figures)} is no longer in the source, and {left}."
        remedy = _remedy(comparison, address, entry)
        yield Finding(KIND, address, location, message, remedy, figures)
    for name, unswept in limits.inventory.unswept.items():
        if message := how_it_vanished(unswept, comparison.project):
            entry_line, prune = comparison.line_of("unswept", name), comparison.prune
            remedy = f"Correct the entry in {entry_line}, or run {prune} if the limit is gone."
            location = Location(unswept.path or "", key=("unswept", name))
            yield Finding(KIND, UNSWEPT + name, location, message, remedy, [unswept.figure])


def _how(address: str, entry: Entry, limits: Limits) -> str:
    if address in limits.skipped or split(address)[0] not in limits.sweep.files:
        return "is no longer swept: its file is gone or excluded, or its shape is skipped"
    for constant in entry.constants:
        if constant in limits.in_source:
            return f"is no longer in the source, so {constant} is not applied here"
    return "is no longer in the source"


def _remedy(comparison: Comparison, address: str, entry: Entry) -> str:
    if step := comparison.if_removed(address):
        return comparison.if_renamed(address) + step
    if entry.constants and not entry.why:
        return f"If you meant to remove the limit here, run {comparison.update}."
    prune = f"If you meant to remove the limit, run {comparison.prune} to drop its entry."
    return comparison.if_renamed(address) + prune
