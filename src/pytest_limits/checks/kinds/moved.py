"""The same amount in another place, or written in another way."""

from collections.abc import Iterator, Sequence

from pytest_limits.checks.comparison import Comparison
from pytest_limits.checks.finding import Finding, Kind, Location
from pytest_limits.figures.address import matches, split
from pytest_limits.figures.figure_lists import listed
from pytest_limits.resolve.site import ResolvedSite

KIND = Kind(
    "moved",
    title="A figure is in another file or scope",
    when="The same amount is in another place, or is written in another way",
    advice="Run pytest-limits update.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    limits, drift = comparison.limits, comparison.drift
    for old, new, figures, _ in drift.moves:
        message = f"{listed(figures)} has moved here from {old}."
        yield _finding(
            comparison, limits.at(new).site_with(figures), message, old, figures, figures
        )
    yield from _rewrites(comparison)
    for old, new in drift.moved_exclusions.items():
        sites = (*limits.at(new).sites, *limits.sites_in(split(new)[0]))
        site = next(site for site in sites if matches(new, site.address))
        message = f"{site.figure} seems to be the number that was excluded as {old}."
        yield _finding(comparison, site, message, old, [site.figure], [site.figure])


def _rewrites(comparison: Comparison) -> Iterator[Finding]:
    # A constant that is renamed or extracted is one finding, and not one more for each use.
    told = {address for move in comparison.drift.moves for address in (move.old, move.new)}
    for address, rewrites in comparison.drift.rewrites.items():
        olds, news = zip(*rewrites, strict=True)
        site = comparison.limits.at(address).site_with(news)
        if told.isdisjoint((address, *site.reads)):
            how = f"is now written {listed(news)}"
            if olds == news:
                how = f"now reads {', '.join(site.reads)}"
            message = f"{listed(olds)} {how}, which is the same amount."
            yield _finding(comparison, site, message, address, olds, news)


def _finding(
    comparison: Comparison,
    site: ResolvedSite,
    message: str,
    origin: str,
    old: Sequence[str],
    new: Sequence[str],
) -> Finding:
    remedy = f"Run {comparison.update}. The reason moves with it."
    return Finding(KIND, site.address, Location.of(site), message, remedy, old, new, None, origin)
