"""The protection that a branch takes away, each time with the reason that it gives, if any."""

from collections.abc import Iterator, Sequence

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.figures.figure_lists import listed, same_figures
from pytest_limits.figures.roles import roles_in, side_of
from pytest_limits.inventory.fields import as_reason
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.drift import Drift
from pytest_limits.match.removals import Removals
from pytest_limits.resolve.limit import Limit, Limits


def lost_protection(
    before: Inventory, limits: Limits, drift: Drift, removals: Removals
) -> Iterator[Weakening]:
    for address, left in removals.unprotected.items():
        # What was said of an earlier removal at this address is no reason for this one.
        why = limits.inventory.removed.get(address, "")
        why = as_reason(why) if why != before.removed.get(address) else ""
        message = f"{listed(drift.lost[address])} is gone, and {left}"
        yield Weakening("unprotected", address, message, why or _own_reason(limits.at(address)))
    for new, old in removals.abandoned.items():
        message = f"its figure is now at {new}, and the code that it bounded is still there"
        yield Weakening("unprotected", old, message, _own_reason(limits.at(new)))
    for address, figures in drift.gained.items():
        limit = limits.at(address)
        site, lost = limit.site_with(figures), drift.lost.get(address)
        if site.is_unbounded:
            message = f"{listed(lost)} is turned off" if lost else "it is new, and has no bound"
            yield Weakening("unprotected", address, message, _own_reason(limit))
        elif lost and site.shape == "implicit":
            message = f"{listed(lost)} is gone, so the default of {site.figure} applies"
            yield Weakening("unprotected", address, message, _own_reason(limit))
        elif lost and (parts := _lost_bounds(lost, figures)):
            yield Weakening("unprotected", address, f"it has lost its {parts}", _own_reason(limit))
    for address, recast in drift.recast.items():
        if recast.is_weakening:
            message = recast.message[0].lower() + recast.message[1:-1]
            yield Weakening("unprotected", address, message, _own_reason(limits.at(address)))


def _lost_bounds(before: Sequence[str], now: Sequence[str]) -> str:
    """The ``le`` of ``default=3, le=10``, if nothing bounds that side any more."""
    old, new = ([role for figure in side for role in roles_in(figure)] for side in (before, now))
    kept = set(map(side_of, new))
    return " and ".join(
        role for role in old if role.isidentifier() and side_of(role) and side_of(role) not in kept
    )


def _own_reason(limit: Limit) -> str:
    """One that a person has given or confirmed for the figures that it has now."""
    entry = limit.entry
    is_current = (
        entry and not entry.was and limit.sites and same_figures(entry.figure, limit.figures)
    )
    return entry.reason if entry and is_current else ""
