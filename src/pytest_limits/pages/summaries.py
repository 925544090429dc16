"""The sections that open the page: what an operator can set, and what is unbounded."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from pytest_limits.figures.address import split
from pytest_limits.figures.traits import Trait
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import Cells, code, prose, stacked, table
from pytest_limits.pages.phrasing import NO_LIMIT
from pytest_limits.pages.readings import reading_of, reading_of_site
from pytest_limits.pages.rows import listed_limits
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite


def settings(page: Page) -> Iterator[str]:
    groups = defaultdict(list)
    for limit in _operators_limits(page.limits):
        default, allowed = reading_of(limit, page.limits)
        groups[limit.said("setting"), page.with_deployed(limit, default), allowed].append(limit)
    if groups:
        yield "## What an operator can set"
        yield "These move without a change to the code, through a variable, a flag or a setting."
        by_setting = sorted(groups, key=lambda key: (not key[0], key[0]))
        yield table([_setting_row(page, *key, groups[key]) for key in by_setting])


def _operators_limits(limits: Limits) -> Iterator[Limit]:
    symbols = {split(address)[1] for address in limits.inventory.limits}
    for limit in listed_limits(limits):
        stands_in = (_only_stands_in(site, symbols, limits) for site in limit.sites)
        if limit.said("control") == "operator" and not any(stands_in):
            yield limit


def _only_stands_in(site: ResolvedSite, symbols: Collection[str], limits: Limits) -> bool:
    """The 100 of ``settings.BODY_LIMIT or 100`` is not that setting's default.

    Nor is the 1 of Compose's ``${JOBS:-1}``, where the source reads JOBS and has its own.
    """
    return (
        site.has(Trait.STAND_IN)
        or (site.shape == "lookup" and site.symbol != site.setting and site.setting in symbols)
        or (site.shape == "config" and site.setting in limits.by_variable)
    )


def _setting_row(page: Page, setting: str, default: str, allowed: str, group: list[Limit]) -> Cells:
    names = (prose(limit.said("title")) or page.links.to_limit(limit) for limit in group)
    return {
        "Setting": code(setting),
        "Default": prose(default),
        "Range": prose(allowed),
        "Limit": stacked(names),
        "Why": stacked(prose(limit.reason) for limit in group),
    }


def unbounded(page: Page) -> Iterator[str]:
    rows = []
    for limit in listed_limits(page.limits):
        if shapes := {site.shape for site in limit.sites if _is_off(site, page.limits)}:
            is_default = "implicit" in shapes
            how = "None is given, and its library has none" if is_default else "Turned off"
            name = stacked([prose(limit.said("title")), page.links.to_limit(limit)])
            rows.append({"Limit": name, "How": how, "Why": prose(limit.reason)})
    if rows:
        yield from ("## What is unbounded", "Each of these can wait or grow without end.")
        yield table(rows)


def _is_off(site: ResolvedSite, limits: Limits) -> bool:
    may_be = site.has(Trait.OFF | Trait.TECHNICAL) or site.explicit == "inf"
    return may_be and reading_of_site(site, limits).value == NO_LIMIT
