"""A number that the tool was unsure of, and so watched, has another value."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location, if_no_limit
from pytest_limits.figures.figure_lists import listed, without

KIND = Kind(
    "unsure",
    title="A number that may be a limit has changed",
    when="A number that may be a limit has changed",
    advice="Run pytest-limits update, and give it a reason or exclude it.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    limits = comparison.limits
    for address in comparison.drift.appeared:
        if (limit := limits.at(address)).was_watched:
            new = comparison.drift.gained[address]
            unchanged = [site.figure for site in limits.unsure.get(address, ())]
            old, site = without(limits.inventory.watched[address], unchanged), limit.site_with(new)
            message = f"{listed(old)} is now {listed(new)}. It may be a limit."
            remedy = (
                f"If it is one, run {comparison.update} and write its `why`.\n{if_no_limit(site)}"
            )
            yield Finding(KIND, address, Location.of(site), message, remedy, old, new)
