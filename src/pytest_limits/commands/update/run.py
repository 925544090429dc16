"""Bring the inventory in line with the source, without approving anything."""

from collections.abc import Iterator

from pytest_limits.commands.saving import Edited, Saved, save_edit
from pytest_limits.commands.update.accepting import update_accepted, write_figures_accepted
from pytest_limits.commands.update.entries import make_stated_moves, prune_unswept, update_entries
from pytest_limits.commands.update.exclusions import move_exclusions, update_exclusions
from pytest_limits.commands.update.recorded_tests import update_recorded_tests
from pytest_limits.commands.update.scope import rescope
from pytest_limits.commands.update.step import Step, UpdateOptions
from pytest_limits.commands.update.watching import update_watched
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.merging import load_merged
from pytest_limits.migrations import run as migrations
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import locked
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.sweep.run import SweepOptions, sweep


def update(project: Project, how: SweepOptions, options: UpdateOptions) -> Saved:
    with locked(project):
        on_disk, loaded, merged = load_merged(project)
        loaded, upgraded = migrations.with_settings_upgraded(project, loaded)
        loaded, listing, rescoped = rescope(project, how, loaded, is_adoption=options.inherit)
        swept = sweep(project, sweep_scope(loaded.inventory), how, listing)
        edit = reconcile(Survey.of(project, loaded, swept), options)
        verdict = save_edit(on_disk, edit).verdict
    pages = (Change("wrote", page.path) for page in verdict.pages.outdated)
    return Saved([*merged, *upgraded, *rescoped, *edit.changes, *pages], verdict)


def reconcile(survey: Survey, options: UpdateOptions) -> Edited:
    step, changes = Step(survey, options), list(survey.taken_out)
    del survey  # Each survey is large, and is freed once an edit has led to the next.
    moves = make_stated_moves, _upgrade, move_exclusions
    exclusions = update_exclusions, prune_unswept
    entries = write_figures_accepted, update_entries, _update_the_rest
    for edit in (*moves, *exclusions, *entries):
        changes += edit(step)
        step = step.following()
    return Edited(step.survey, changes)


def _update_the_rest(step: Step) -> Iterator[Change]:
    """None of these bears on another, so they share a step. Each step reads the file anew."""
    for edit in (update_watched, update_accepted, update_recorded_tests):
        yield from edit(step)


def _upgrade(step: Step) -> Iterator[Change]:
    project, is_adoption = step.survey.project, step.options.inherit
    return migrations.upgrade_entries(project, step.limits, step.draft, is_adoption=is_adoption)
