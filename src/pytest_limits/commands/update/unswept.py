"""With ``--prune``, drop the ``[unswept]`` entries whose text is gone."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.editing import lines_of
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.match.unswept import how_it_vanished


def prune_unswept(step: Step) -> Iterator[Change]:
    for name, entry in step.inventory.unswept.items():
        if step.options.prune and how_it_vanished(entry, step.survey.project):
            values = entry.model_dump()
            quoted = (*step.draft.remove_unswept(name), *lines_of(values, values))
            yield Change("removed", UNSWEPT + name, entry.figure, quoted)
