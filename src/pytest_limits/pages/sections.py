"""The sections of the full page that stand before and after its tables of limits."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from pytest_limits.figures import formula
from pytest_limits.figures.address import split
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Coupled
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import Cells, bare_code, code, prose, stacked, table
from pytest_limits.pages.phrasing import NO_LIMIT
from pytest_limits.pages.readings import reading_of, reading_of_part, reading_of_site
from pytest_limits.pages.rows import listed_limits
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite, Standing

_RELATIONS = {
    "==": "equals", "<": "is less than", "<=": "is at most", ">": "is more than",
    ">=": "is at least",
}  # fmt: skip
_LANGUAGES = {"python": "Python", "typescript": "TypeScript JavaScript", "config": "configuration"}


def coupled(page: Page) -> Iterator[str]:
    if rules := page.limits.inventory.coupled:
        yield "## Coupled figures"
        yield "Moving one of a pair can mean moving the other. The check fails when a rule breaks."
        yield table([_rule_row(page, rule) for rule in rules])


def _rule_row(page: Page, rule: Coupled) -> Cells:
    def side(address: str, part: str) -> str:
        if formula.is_formula(address):
            return _formula(page, address)
        limit = page.limits.at(address)
        reading = reading_of_part(limit, part, page.limits)
        place = page.links.to_limit(limit) + (f" ({code(part)})" if part else "")
        return stacked([place, prose(reading)])

    left, right = side(rule.left, rule.left_part), side(rule.right, rule.right_part)
    relation = _RELATIONS[rule.relation]
    return {"This figure": left, "Rule": relation, "That figure": right, "Why": prose(rule.why)}


def _formula(page: Page, side: str) -> str:
    """A line of links, and below it the same with their readings."""
    expression, addresses = formula.parsed(side)
    limits = {name: page.limits.at(address) for name, address in addresses.items()}
    pieces = re.split(
        f"({'|'.join(limits)})\\b",
        spell_expression(expression).replace("*", "\N{MULTIPLICATION SIGN}"),
    )
    links = (page.links.to_limit(limits[piece]) if piece in limits else piece for piece in pieces)
    readings = (
        prose(reading_of_part(limits[piece], "", page.limits)) if piece in limits else piece
        for piece in pieces
    )
    return stacked(["".join(links), "".join(readings)])


def exclusions(limits: Limits) -> Iterator[str]:
    patterns = limits.inventory.exclusions.items()
    by_reason = grouped((exclusion.why, pattern) for pattern, exclusion in patterns)
    for comment, sites in limits.commented.items():
        for site in sites:
            if site.standing is Standing.COMMENTED:
                by_reason[comment.reason].append(site.address)
    if by_reason:
        yield "## Numbers that are no limits"
        yield "<details>\n<summary>Each exclusion, with its reason</summary>"
        yield table([_exclusion_row(reason, by_reason[reason]) for reason in sorted(by_reason)])
        yield "</details>"


def _exclusion_row(reason: str, names: list[str]) -> Cells:
    return {"Reason": prose(reason), "Excluded": stacked(map(code, sorted(names)))}


def coverage(limits: Limits, left_out: int) -> Iterator[str]:
    """``left_out`` counts the limits that the page does not show, since they have no reason yet."""
    sweep = limits.inventory.sweep
    *languages, last = " ".join(_LANGUAGES.get(name, name) for name in sweep.languages).split()
    more = "1 more limit, which is" if left_out == 1 else f"{left_out:,} more limits, which are"
    gaps = [f"{more} guarded like these, but with no reason yet."] if left_out else []
    gaps += [
        f"Files other than {' or '.join(filter(None, [', '.join(languages), last]))}.",
        "Limits of the operating system and of other services, and most defaults of dependencies.",
        "Figures that are computed at run time, or whose name and use do not show them as limits.",
    ]
    for label, items in (
        ("Anything outside", [] if "." in sweep.include else sweep.include),
        ("Paths that match", sweep.exclude),
        ("Figures of the shapes", sweep.skip_shapes),
        ("Files of the kinds", sweep.exclude_if),
    ):
        if items:
            gaps.append(f"{label} {', '.join(map(bare_code, items))}.")
    yield "## What this page does not cover"
    yield "\n".join(f"- {gap}" for gap in gaps)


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
    cells = {"Setting": code(setting), "Default": prose(default), "Range": prose(allowed)}
    return cells | {"Limit": stacked(names), "Why": stacked(prose(limit.reason) for limit in group)}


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
