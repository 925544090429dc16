"""The protection that a branch takes away, each time with the reason that it gives, if any."""

from collections.abc import Iterator

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.figures.figure_lists import listed, same_figures
from pytest_limits.inventory.fields import as_reason
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.drift import Drift
from pytest_limits.match.removals import Removals
from pytest_limits.resolve.limit import Limit, Limits


def lost_protection(
    before: Inventory, limits: Limits, drift: Drift, removals: Removals
) -> Iterator[Weakening]:
    for address, left in removals.unprotected.items():
        why = _why_removed(address, before, limits)
        message = f"{listed(drift.lost[address])} is gone, and {left}"
        yield Weakening("unprotected", address, message, why or _own_reason(limits.at(address)))
    for new, old in removals.abandoned.items():
        message = f"its figure is now at {new}, and the code that it bounded is still there"
        yield Weakening("unprotected", old, message, _own_reason(limits.at(new)))
    for address, message in removals.disabled():
        yield Weakening("unprotected", address, message, _own_reason(limits.at(address)))
    for old, entry in before.limits.items():
        limit = limits.at(drift.forwarding.get(old, old))
        if entry.tested_by and limit.sites and not (limit.tested_by or limits.at(old).tested_by):
            why = _why_removed(limit.address, before, limits)
            yield Weakening("unprotected", limit.address, "its last recorded test is dropped", why)


def _why_removed(address: str, before: Inventory, limits: Limits) -> str:
    """What was said of an earlier removal at this address is no reason for this one."""
    why = limits.inventory.removed.get(address, "")
    return as_reason(why) if why != before.removed.get(address) else ""


def _own_reason(limit: Limit) -> str:
    """One that a person has given or confirmed for the figures that it has now."""
    entry = limit.entry
    is_current = (
        entry and not entry.was and limit.sites and same_figures(entry.figure, limit.figures)
    )
    return entry.reason if entry and is_current else ""
