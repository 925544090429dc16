"""The numbers that a branch lets go without a reason: by excluding, or by inheriting them."""

from collections.abc import Collection, Iterator

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.defects.acceptance import have_moved
from pytest_limits.figures.address import is_inline
from pytest_limits.figures.figure_lists import listed, without
from pytest_limits.match.drift import Drift
from pytest_limits.match.run import match_sites
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limit, Limits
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


def newly_accepted(before: Limits, after: Limits) -> Iterator[Weakening]:
    """An acceptance that has only followed a move keeps its kind, its figures and its reason."""
    earlier = list(before.inventory.accepted)
    for item in sorted(after.inventory.accepted, key=lambda item: item not in earlier):
        same = (old for old in earlier if (old.kind, old.why) == (item.kind, item.why))
        there = (old for old in same if have_moved(old.at, item.at, after))
        if kept := next((old for old in there if old.figures in ([], item.figures)), None):
            earlier.remove(kept)
        else:
            message = f"its {item.kind} defect is accepted"
            yield Weakening("excluded" if item.why else "inherited", item.at[0], message, item.why)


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
    reasons = {(path, line): reason for path, line, reason in after.commented}
    for address, figures in balance.gained.items():
        if len(figures) > len(balance.lost.get(address, ())):
            first = next(site for site in commented[address] if site.figure in figures)
            message = f"{listed(figures)} is excluded by a comment on line {first.comment}"
            yield Weakening("excluded", address, message, reasons[first.path, first.comment])


def _commented(limits: Limits) -> SitesByAddress:
    return by_address(site for site in limits.chosen if site.standing is Standing.COMMENTED)


def newly_inherited(before: Limits, after: Limits, drift: Drift) -> Iterator[Weakening]:
    """A limit may go without a reason only while it holds figures that already did."""
    origins = grouped((move.new, before.at(move.old)) for move in drift.moves)
    for address, limit in sorted(after.by_address.items()):
        if limit.is_inherited and not _is_a_plain_use(limit, drift):
            earlier = [old for old in (before.at(address), *origins[address]) if old.described]
            is_restated = limit.unswept and limit.stated != before.at(address).stated
            has_changed = is_restated or address in drift.gained or address in drift.recast
            if has_changed or {old.is_inherited for old in earlier} != {True}:
                yield Weakening("inherited", address, _message(limit, drift))


def _is_a_plain_use(limit: Limit, drift: Drift) -> bool:
    """One that has not taken the place of another amount."""
    is_use = limit.entry and limit.entry.constants and (limit.is_use or not limit.sites)
    return bool(is_use) and limit.address not in drift.lost


def _message(limit: Limit, drift: Drift) -> str:
    figures = listed(drift.gained.get(limit.address, limit.stated))
    if not limit.entry:
        return f"{figures} is marked as inherited"
    how = "is marked as inherited" if limit.entry.inherited else "restates an inherited entry"
    return f"{figures} {how}, so it has no reason"
