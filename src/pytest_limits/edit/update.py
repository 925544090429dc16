"""``update``: bring the inventory in line with the source, without approving anything."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pytest_limits.compare.selection import select, sweep_scope
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.edit.steps import (
    Options,
    Step,
    exclusions,
    limits,
    moves,
    scope,
    unswept,
    upgrade,
)
from pytest_limits.gate import Verdict, judge
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.load import Loaded
from pytest_limits.inventory.merging import load_merged
from pytest_limits.inventory.model import FORMAT
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import locked
from pytest_limits.scan.sweep.files import list_files
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep


def update(project: Project, how: SweepOptions, options: Options) -> tuple[list[Change], Verdict]:
    with locked(project):
        on_disk, merged, changes = load_merged(project)
        before = replace(merged, content=on_disk)
        loaded, rescoped = rescope(project, how, merged, options)
        swept = sweep(project, sweep_scope(loaded.inventory), how)
        after, more = reconcile(project, loaded, swept, options)
        verdict = judge(
            project, after, swept, {each.origin: each.address for each in more if each.origin}
        )
        changes += [*rescoped, *more, *(Change("wrote", page.path) for page in verdict.pages)]
        return changes, save_with_pages(before, verdict)


def rescope(
    project: Project, how: SweepOptions, loaded: Loaded, options: Options
) -> tuple[Loaded, list[Change]]:
    """Settle what is swept."""
    changes: list[Change] = []
    draft = Draft(loaded)
    listing = list_files(project, sweep_scope(loaded.inventory))

    def take(step: Iterable[Change]) -> None:
        nonlocal loaded, draft, listing
        changes.extend(step)
        if (edited := draft.finish()) is not loaded:
            loaded, draft = edited, Draft(edited)
            listing = list_files(project, sweep_scope(loaded.inventory))

    if loaded.inventory.is_outdated:
        take(upgrade.exclude_by_kind(loaded.inventory, draft))
        take(upgrade.excuse_defaults(loaded.inventory, draft))
    take(scope.follow_excludes(listing, loaded.inventory, draft))
    take(scope.leave_out_data(project, how, listing, loaded.inventory, draft))
    take(scope.list_languages(listing, loaded.inventory, draft, is_adoption=options.inherit))
    return loaded, changes


def reconcile(
    project: Project, loaded: Loaded, swept: Sweep, options: Options
) -> tuple[Loaded, list[Change]]:
    """Each step can alter what the next one has to compare, so each starts from a fresh parse."""
    changes: list[Change] = []
    selection, draft = select(swept, loaded.inventory), Draft(loaded)
    for apply in (moves.apply, exclusions.apply, unswept.apply, limits.apply):
        changes += apply(Step(project, options, selection, loaded.inventory, draft))
        if (edited := draft.finish()) is not loaded:
            loaded, selection, draft = edited, select(swept, edited.inventory), Draft(edited)
    if loaded.inventory.format < FORMAT:
        changes += upgrade.finish(loaded.inventory, draft)
    return draft.finish(), changes
