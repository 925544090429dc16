"""The exclusions that a branch adds, in the inventory or as comments."""

from collections.abc import Collection, Iterator

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.figures.address import is_inline
from pytest_limits.figures.figure_lists import listed, without
from pytest_limits.match.run import match_sites
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import SitesByAddress, Standing, by_address, figures_of


def carried_exclusions(before: Limits, after: Limits) -> dict[str, str]:
    """The exclusions that only followed their figure, with its value, to another address."""
    olds, news = before.inventory.exclusions.keys(), after.inventory.exclusions.keys()
    added = news - olds - before.inventory.limits.keys()
    balance = match_sites(_excluded_at(olds - news, before), _excluded_at(added, after))
    return {old: new for old, new in balance.moves if new not in balance.gained}


def _excluded_at(addresses: set[str], limits: Limits) -> SitesByAddress:
    return {address: limits.excluded[address] for address in addresses & limits.excluded.keys()}


def new_exclusions(before: Limits, after: Limits, carried: Collection[str]) -> Iterator[Weakening]:
    for pattern, exclusion in after.inventory.exclusions.items():
        figures = figures_of(after.covered[pattern])
        if pattern not in before.inventory.exclusions and pattern not in carried:
            what = figures[0] if len(figures) == 1 else f"what it matches ({len(figures):,})"
            message = f"{what} is excluded in the inventory"
            yield Weakening("excluded", pattern, message, exclusion.why)


def grown_exclusions(before: Limits, after: Limits) -> Iterator[Weakening]:
    """More figures can come to share an inline address that was excluded already."""
    table = after.inventory.exclusions
    standing = before.inventory.exclusions.keys() & table.keys() & after.excluded.keys()
    for address in sorted(filter(is_inline, standing)):
        figures = figures_of(after.excluded[address])
        if without(figures, figures_of(before.excluded.get(address, ()))):
            message = f"this exclusion now covers: {listed(figures)}"
            yield Weakening("excluded", address, message, table[address].why)


def new_comments(before: Limits, after: Limits) -> Iterator[Weakening]:
    commented = _commented(after)
    balance = match_sites(_commented(before), commented)
    comments = {site.key: comment for comment, sites in after.commented.items() for site in sites}
    for address, figures in balance.gained.items():
        if len(figures) > len(balance.lost.get(address, ())):
            comment = next(
                comments[site.key] for site in commented[address] if site.figure in figures
            )
            message = f"{listed(figures)} is excluded by a comment on line {comment.line}"
            yield Weakening("excluded", address, message, comment.reason)


def _commented(limits: Limits) -> SitesByAddress:
    return by_address(site for site in limits.chosen if site.standing is Standing.COMMENTED)
