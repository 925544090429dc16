"""The limits that a branch lets go without a reason, by marking them as inherited."""

from collections import defaultdict
from collections.abc import Iterator

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.figures.figure_lists import listed
from pytest_limits.match.drift import Drift
from pytest_limits.resolve.limit import Limit, Limits


def newly_inherited(before: Limits, after: Limits, drift: Drift) -> Iterator[Weakening]:
    """A limit may go without a reason only while it holds figures that already did."""
    origins = defaultdict(list)
    for move in drift.moves:
        origins[move.new].append(before.at(move.old))
    for address, limit in sorted(after.by_address.items()):
        if limit.is_inherited and not _is_a_plain_use(limit, drift):
            earlier = [old for old in (before.at(address), *origins[address]) if old.described]
            if address in drift.gained or {old.is_inherited for old in earlier} != {True}:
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
