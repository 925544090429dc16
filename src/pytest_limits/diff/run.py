"""``diff REF``: the merge base against the work tree. It changes neither."""

from __future__ import annotations

from typing import get_args

from pytest_limits.compare.selection import select, sweep_scope
from pytest_limits.diff import exclusions, weakenings
from pytest_limits.diff.difference import LimitKind, Report
from pytest_limits.diff.limits import (
    branch_drift,
    limit_changes,
    setting_changes,
    unsure_changes,
    unswept_changes,
)
from pytest_limits.diff.revision import inventory_at, merge_base, project_at, sweep_at
from pytest_limits.gate import survey
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.files import tree_of
from pytest_limits.scan.sweep.run import SweepOptions


def diff(project: Project, how: SweepOptions, ref: str) -> Report:
    base = merge_base(project, ref)
    then = project_at(project, base)
    earlier = inventory_at(then, base)
    loaded, selection = survey(project, how)
    before, after = earlier.inventory if earlier else Inventory(format=2), loaded.inventory
    change = branch_drift(before, after, selection)
    changes = sorted(
        [
            *limit_changes(before, after, selection, change),
            *setting_changes(before, after, selection, change),
            *unswept_changes(before, after),
        ],
        key=lambda each: (get_args(LimitKind).index(each.kind), each.address),
    )
    if earlier is None:
        # There was no gate to weaken, and inheriting is what adoption is.
        return Report(ref, base, changes, [], is_adoption=True)
    was = select(sweep_at(then, base, sweep_scope(before), how), before)
    standing = exclusions.standing_exclusions(before, after, selection)
    figures = [each for found in was.excluded.values() for each in found]
    carried = exclusions.carried_exclusions(before, after, selection, figures)
    moved = change.forwarding(after.limits) | carried
    found = [
        *weakenings.newly_inherited(before, after, selection, change),
        *exclusions.new_exclusions(before, after, selection, carried),
        *exclusions.grown_exclusions(standing, after, selection, figures),
        *exclusions.new_comments(selection, figures),
        *weakenings.narrowings(
            before, after, tree_of(project, before.sweep.include) if then == project else [], moved
        ),
        *weakenings.dropped_checks(before, after, moved),
    ]
    return Report(ref, base, changes, found, list(unsure_changes(was, selection)))
