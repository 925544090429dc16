"""Write an edited inventory together with its pages. Every command that edits ends here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.inventory.draft import Change, moves_in
from pytest_limits.pages.state import UNMARKED
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write, locked, save
from pytest_limits.scan.sweep.run import SweepOptions


class Edited(NamedTuple):
    after: Survey
    changes: Sequence[Change] = ()
    sources: Sequence[Write] = ()


Command = Callable[[Survey], Edited]


class Saved(NamedTuple):
    changes: Sequence[Change]
    verdict: Verdict
    """What is still wrong."""


def edit_and_save(project: Project, how: SweepOptions, command: Command) -> Saved:
    with locked(project):
        before = Survey.take(project, how)
        edit = command(before)
        return save_edit(
            before.as_stored, edit._replace(changes=[*before.taken_out, *edit.changes])
        )


def save_edit(on_disk: bytes, edit: Edited) -> Saved:
    """``on_disk`` is the inventory as it was read. If that has changed, nothing is written."""
    verdict = verdict_once_saved(edit)
    inventory = Write(verdict.loaded.name, on_disk, verdict.loaded.content)
    save(verdict.project, [inventory, *edit.sources, *verdict.pages.outdated])
    return Saved(edit.changes, verdict)


def verdict_once_saved(edit: Edited) -> Verdict:
    """The pages are taken as written, and their markers as having followed each move."""
    pages = edit.after.page_files(moves_in(edit.changes))
    if pages.unmarked:
        raise LimitsError(f"{pages.unmarked[0]}: {UNMARKED}")
    return replace(judge(edit.after, pages.once_written()), pages=pages)
