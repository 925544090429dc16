"""The moves that only a person can see, and states with ``--move``."""

from collections.abc import Iterator

from pytest_limits.commands.update.rewriting import follow_unit
from pytest_limits.commands.update.step import Step
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.inventory import editing
from pytest_limits.inventory.change import Change


def make_stated_moves(step: Step) -> Iterator[Change]:
    draft, limits = step.draft, step.limits
    moved = {normalised(old): normalised(new) for old, new in step.options.moves}
    for old, new in moved.items():
        if old in limits.in_source or old in limits.excluded:
            raise LimitsError(f"--move: there is still a figure at {old}")
        if new not in limits.in_source:
            raise LimitsError(f"--move: there is no figure at {new}")
        yield Change("moved", new, f"from {old}", origin=old)
        if limits.at(old).entry:
            if editing.is_placeholder(draft, new):
                draft.remove(new)
            editing.carry(draft, old, new, limits.at(old).reason, with_comments=True)
            draft.remove(old)
            yield from follow_unit(step, old, new)
        elif old in step.inventory.exclusions:
            draft.remove_exclusion(old, moved_to=new)
        else:
            raise LimitsError(f"--move: there is no entry or exclusion for {old}")
    draft.redirect(moved)
