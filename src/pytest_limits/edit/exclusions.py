"""The part of ``update`` that brings ``[NOT_A_LIMIT]`` in line."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.entries import entry_drift
from pytest_limits.compare.exclusions import moved_exclusions
from pytest_limits.compare.selection import Selection
from pytest_limits.edit.change import Change
from pytest_limits.edit.entries import lines_of
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import Inventory
from pytest_limits.sweep.harmless import Reason

_TOOL_REASONS = {"", *Reason}


def update_exclusions(
    draft: Draft, selection: Selection, inventory: Inventory, *, prune: bool, inherit: bool
) -> Iterator[Change]:
    gained = entry_drift(selection, inventory).gained
    moved = moved_exclusions(selection, inventory, gained)
    for old, new in moved.items():
        draft.remove_exclusion(old, moved_to=new)
        yield Change("moved", new, f"its exclusion, from {old}")
    draft.redirect(moved)
    for pattern, reason in inventory.exclusions.items():
        covered = selection.covered[pattern]
        if pattern in moved or not all(each in inventory.limits for each in covered):
            continue
        comments = draft.exclusion_comments(pattern)
        quoted = (*comments, *lines_of({pattern: reason}, [pattern]))
        is_personal = bool(comments) or reason not in _TOOL_REASONS
        # Against an entry, a person's exclusion stands unless the entry has a reason as well.
        is_overruled = all(inventory.reason_for(each) for each in covered)
        if not is_personal or (prune and is_overruled):
            draft.remove_exclusion(pattern)
            yield Change("removed", pattern, "a stale exclusion", quoted)
        elif is_overruled:
            yield Change("kept", pattern, "a stale exclusion, but with a person's words")
    for address in gained.keys() - inventory.limits.keys() - set(moved.values()) if inherit else ():
        reasons = {figure.harmless for figure in selection.limits[address]}
        if "" not in reasons:
            draft.exclude(address, str(min(reasons)))
            yield Change("excluded", address, min(reasons))
