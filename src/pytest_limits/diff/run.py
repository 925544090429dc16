"""``diff REF``: the merge base against the work tree. It changes neither."""

from __future__ import annotations

from typing import get_args

from pytest_limits.compare.selection import scope_of
from pytest_limits.diff import weakenings
from pytest_limits.diff.difference import LimitKind, Report
from pytest_limits.diff.limits import branch_drift, limit_changes
from pytest_limits.diff.revision import commented_at, inventory_at, merge_base
from pytest_limits.gate import survey
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.sweep.files import listing
from pytest_limits.sweep.run import Effort


def diff(project: Project, effort: Effort, ref: str) -> Report:
    base = merge_base(project, ref)
    earlier = inventory_at(project, base)
    loaded, selection = survey(project, effort)
    before, after = earlier.inventory if earlier else Inventory(format=1), loaded.inventory
    change = branch_drift(before, after, selection)
    changes = sorted(
        limit_changes(before, after, selection, change),
        key=lambda each: (get_args(LimitKind).index(each.kind), each.address),
    )
    if earlier is None:
        # There was no gate to weaken, and inheriting is what adoption is.
        return Report(ref, base, changes, [], is_adoption=True)
    commented = commented_at(project, base, scope_of(after))
    found = [
        *weakenings.newly_inherited(before, after, change),
        *weakenings.new_exclusions(before, after, selection, commented),
        *weakenings.narrowings(before, after, listing(project, before.sweep.include)),
        *weakenings.dropped_checks(before, after, change),
    ]
    return Report(ref, base, changes, found)
