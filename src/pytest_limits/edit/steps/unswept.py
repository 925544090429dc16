"""With ``--prune``, drop the ``[unswept]`` entries whose text is gone."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.unswept import holds
from pytest_limits.edit.entries import lines_of
from pytest_limits.edit.steps import Step
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.fields import UNSWEPT


def apply(step: Step) -> Iterator[Change]:
    for name, entry in step.inventory.unswept.items():
        if step.options.prune and entry.path and not holds(step.project.read(entry.path), entry):
            values = entry.model_dump()
            quoted = [*step.draft.remove_unswept(name), *lines_of(values, list(values))]
            yield Change("removed", f"{UNSWEPT}{name}", entry.figure, tuple(quoted))
