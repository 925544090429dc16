"""The moves that only a person can see, and states with ``--move``."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.finding import listed
from pytest_limits.edit import entries
from pytest_limits.edit.steps import Step
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.figures.units import UNITS, units_differ
from pytest_limits.inventory.change import Change


def apply(step: Step) -> Iterator[Change]:
    draft, selection = step.draft, step.selection
    moved = {normalised(old): normalised(new) for old, new in step.options.moves}
    for old, new in moved.items():
        if old in selection.limits or old in selection.excluded:
            raise LimitsError(f"--move: there is still a figure at {old}")
        if new not in selection.limits:
            raise LimitsError(f"--move: there is no figure at {new}")
        yield Change("moved", new, f"from {old}", origin=old)
        if old in step.inventory.limits:
            if entries.is_placeholder(draft, new):
                draft.remove(new)
            entries.carry(draft, old, new, step.inventory.reason_for(old), with_comments=True)
            draft.remove(old)
            yield from follow_unit(step, old, new)
        elif old in step.inventory.exclusions:
            draft.remove_exclusion(old, moved_to=new)
        else:
            raise LimitsError(f"--move: there is no entry or exclusion for {old}")
    draft.redirect(moved)


def follow_unit(step: Step, old: str, new: str) -> Iterator[Change]:
    """From WAIT_MS to WAIT_S, the same number is another limit."""
    before, after = step.inventory.limits[old].unit, step.selection.limits[new][0].unit
    if units_differ(before, after) and before.lower() in UNITS and after.lower() in UNITS:
        step.draft.set(new, "unit", after)
        if step.draft.values(new).get("why"):
            entries.doubt(
                step.draft, new, [f"{listed(step.inventory.limits[old].figure)} {before}"]
            )
        entries.disinherit(step.draft, new, is_optional=new in step.selection.optional)
        reread = entries.lines_of(step.draft.values(new), ["why", "effect"])
        yield Change("changed", new, f"its unit, from {before} to {after}", tuple(reread))
