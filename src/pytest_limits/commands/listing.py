"""``list``: which sites it shows, and in what order."""

from collections.abc import Iterable

from pytest_limits.commands.backlog import owing
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite, Standing


def all_sites(limits: Limits) -> list[ResolvedSite]:
    """The guarded and the excluded."""
    return _by_line(site for site in limits.chosen if site.standing is not Standing.SKIPPED)


def unsure_sites(limits: Limits) -> list[ResolvedSite]:
    return _by_line(site for sites in limits.unsure.values() for site in sites)


def owing_sites(limits: Limits) -> list[ResolvedSite]:
    return [site for limit in owing(limits) for site in limit.sites]


def _by_line(sites: Iterable[ResolvedSite]) -> list[ResolvedSite]:
    return sorted(sites, key=lambda site: (site.path, site.line, site.symbol))
