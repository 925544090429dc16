"""Decide together the values that are given to one parameter, or that override one attribute."""

from collections.abc import Callable, Iterator, Sequence

from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.site import ResolvedSite, Ruling

_ALIKE = Ruling("limit", "Another value for the same parameter or attribute is a limit.")
_TURNED_OFF = Ruling("limit", "It turns off a limit that would otherwise apply.")


def decided_together(
    sites: Sequence[ResolvedSite], is_limit: Callable[[ResolvedSite], bool]
) -> list[ResolvedSite]:
    groups = grouped(
        (site.fills, site) for site in sites if site.fills and not site.has(Trait.READ)
    )
    held = (site for site in sites if site.address in groups and site.address in site.read_as)
    defaults = grouped((site.address, site) for site in held)
    rulings = {
        site.key: ruling
        for filled, given in groups.items()
        for site, ruling in _rulings(given, defaults[filled], is_limit)
    }
    decided = [
        site._replace(ruling=rulings[site.key], harmless_as="") if site.key in rulings else site
        for site in sites
    ]
    # A subclass's value that is now a limit is the default for the next subclass.
    has_more = any(site.key in rulings and site.address in groups for site in sites)
    return decided_together(decided, is_limit) if has_more else decided


def _rulings(
    given: list[ResolvedSite],
    defaults: list[ResolvedSite],
    is_limit: Callable[[ResolvedSite], bool],
) -> Iterator[tuple[ResolvedSite, Ruling]]:
    """A plain rule stands. Where the weights find more of them harmless than not, so do they."""
    if given[0].shape == "config":
        defaults = given  # One file's value is the default for another's.
    limits = [site for site in (*defaults, *given) if is_limit(site) and not site.has(Trait.OFF)]
    has_default = any(site in defaults for site in limits)
    weighed = [
        site for site in given if not site.ruling.because and site.ruling.decision != "limit"
    ]
    if has_default or len(limits) > sum(site.ruling.decision == "harmless" for site in weighed):
        yield from ((site, _ALIKE) for site in weighed)
    for site in given:
        if has_default and site.has(Trait.OFF) and site.ruling.decision != "limit":
            yield site, _TURNED_OFF
