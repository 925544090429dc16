"""Which limits ``list`` shows and ``review`` asks about, and in what order."""

from itertools import chain

from pytest_limits.figures.shapes import Shape
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite, Standing

# How directly a user runs into each shape: a refusal, then a setting or a cut, and last a detail.
# NOT_A_LIMIT: ranks
_DISTANCE: dict[Shape, int] = {
    "schema": 0, "markup": 0, "environment": 1, "option": 1, "config": 1, "guard": 2, "slice": 2,
    "clamp": 2, "constant": 3, "argument": 3, "lookup": 3, "string": 3, "default": 4, "retry": 4,
}  # fmt: skip


def listed_sites(limits: Limits, *, owing_only: bool, unsure: bool) -> list[ResolvedSite]:
    """Unless asked for others, those that are guarded or excluded."""
    if owing_only:
        return [site for limit in owing(limits) for site in limit.sites]
    sites = [site for site in limits.chosen if site.standing is not Standing.SKIPPED]
    if unsure:
        sites = list(chain.from_iterable(limits.unsure.values()))
    return sorted(sites, key=lambda site: (site.path, site.line, site.symbol))


def owing(limits: Limits) -> list[Limit]:
    """Those that fail the gate come first, and then those that users are likeliest to meet."""
    debtors = (limit for limit in limits.in_source.values() if limit.entry and limit.debt)
    return sorted(debtors, key=_rank)


def _rank(limit: Limit) -> tuple[bool, int, str, int, str]:
    first = limit.sites[0]
    return limit.debt is Debt.BACKLOG, _distance(limit), first.path, first.line, limit.address


def _distance(limit: Limit) -> int:
    """A constant is as near as the nearest of its uses."""
    if limit.entry and limit.entry.public:
        return 0
    return min(map(_distance_of_site, (*limit.sites, *limit.applied_by)))


def _distance_of_site(site: ResolvedSite) -> int:
    return 0 if site.sense == "refuses" else _DISTANCE.get(site.shape, len(_DISTANCE))
