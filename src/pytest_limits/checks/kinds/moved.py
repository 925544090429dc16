"""The same amount in another place, or written in another way."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.figures.address import matches, split
from pytest_limits.figures.figure_lists import listed
from pytest_limits.resolve.site import ResolvedSite

KIND = Kind(
    "moved",
    title="A figure is in another file or scope",
    when="A limit has the same value but a new address, or is written in another way",
    advice="Run pytest-limits update.",
)

_Moved = tuple[ResolvedSite, str, Sequence[str], Sequence[str], str]
"""Where it is now, the address that it came from, the old figures, the new, and the message."""


def findings(comparison: Comparison) -> Iterator[Finding]:
    for site, origin, old, new, message in chain(_moves(comparison), _rewrites(comparison)):
        place, remedy = Location.of(site), f"Run {comparison.update}. The reason moves with it."
        yield Finding(KIND, site.address, place, message, remedy, old, new, None, origin)


def _moves(comparison: Comparison) -> Iterator[_Moved]:
    limits, drift = comparison.limits, comparison.drift
    for old, new, figures, _ in drift.moves:
        message = f"{listed(figures)} has moved here from {old}."
        if new in comparison.removals.abandoned:
            message += " The code that it limited is still there, so you must confirm the move."
        yield limits.at(new).site_with(figures), old, figures, figures, message
    for old, new in drift.moved_exclusions.items():
        sites = (*limits.at(new).sites, *limits.sites_in(split(new)[0]))
        site = next(site for site in sites if matches(new, site.address))
        message = f"{site.figure} seems to be the number that was excluded as {old}."
        yield site, old, [site.figure], [site.figure], message


def _rewrites(comparison: Comparison) -> Iterator[_Moved]:
    # A constant that is renamed or extracted is one finding, and not one more for each use.
    told = {address for move in comparison.drift.moves for address in (move.old, move.new)}
    for address, rewrites in comparison.drift.rewrites.items():
        olds, news = (list(filter(None, side)) for side in zip(*rewrites, strict=True))
        site = comparison.limits.at(address).site_with(news)
        if told.isdisjoint((address, *site.reads)):
            how = f"is now written {listed(news)}"
            if olds == news:
                how = f"now reads {', '.join(site.reads)}"
            yield site, address, olds, news, f"{listed(olds)} {how}, which is the same amount."
