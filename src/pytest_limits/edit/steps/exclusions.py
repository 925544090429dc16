"""Bring ``[NOT_A_LIMIT]`` in line."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.entries import covered_limits, entry_drift
from pytest_limits.compare.exclusions import moved_exclusions, unstated_exclusions
from pytest_limits.compare.patterns import Patterns
from pytest_limits.edit.entries import figure_value, lines_of
from pytest_limits.edit.steps import Step
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.harmless import Reason

_TOOL_REASONS = {"", *Reason}


def apply(step: Step) -> Iterator[Change]:
    selection, inventory = step.selection, step.inventory
    gained = entry_drift(selection, inventory).gained
    moved = moved_exclusions(selection, inventory, gained)
    overruled = covered_limits(selection, inventory)
    for old, new in moved.items():
        step.draft.remove_exclusion(old, moved_to=new)
        yield Change("moved", new, f"its exclusion, from {old}")
    for pattern in unstated_exclusions(selection, inventory):
        figure = figure_value(selection.excluded.get(pattern) or selection.skipped[pattern])
        step.draft.exclude(pattern, {"why": inventory.exclusions[pattern].why, "figure": figure})
        yield Change("changed", pattern, "its exclusion now states the figure that it covers")
    step.draft.redirect(moved)
    for pattern, covered in selection.covered.items():
        if pattern not in moved and all(each in overruled for each in covered):
            yield from _drop_stale(step, pattern)
    followed = Patterns(moved.values())
    for address in sorted(gained.keys() - inventory.limits.keys()):
        if followed.matching(address):
            continue
        if reason := min(figure.harmless_as for figure in selection.limits[address]):
            step.draft.exclude(address, reason)
            yield Change("excluded", address, reason)


def is_personal(inventory: Inventory, draft: Draft, pattern: str) -> bool:
    """Whether an exclusion holds a person's words, and not only the tool's."""
    return (
        bool(draft.exclusion_comments(pattern))
        or inventory.exclusions[pattern].why not in _TOOL_REASONS
    )


def _drop_stale(step: Step, pattern: str) -> Iterator[Change]:
    reason, comments = (
        step.inventory.exclusions[pattern].why,
        step.draft.exclusion_comments(pattern),
    )
    # Against an entry, a person's exclusion stands unless the entry has a reason as well.
    is_overruled = all(map(step.inventory.reason_for, step.selection.covered[pattern]))
    if not is_personal(step.inventory, step.draft, pattern) or (
        step.options.prune and is_overruled
    ):
        step.draft.remove_exclusion(pattern)
        quoted = (*comments, *lines_of({pattern: reason}, [pattern]))
        yield Change("removed", pattern, "a stale exclusion", quoted)
    elif is_overruled:
        yield Change("kept", pattern, "a stale exclusion, but with a person's words")
