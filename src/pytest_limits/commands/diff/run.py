"""``diff REF``: the merge base against the work tree. It changes neither."""

from typing import get_args

from pytest_limits.commands.diff import excuses
from pytest_limits.commands.diff.changes import limit_changes, unsure_changes
from pytest_limits.commands.diff.difference import LimitKind, Report, Weakening
from pytest_limits.commands.diff.narrowings import narrowings
from pytest_limits.commands.diff.protection import lost_protection
from pytest_limits.commands.diff.revision import inventory_at, merge_base, project_at, sweep_at
from pytest_limits.defects.left_behind import Leftovers
from pytest_limits.gate import Survey
from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.match.removals import Removals
from pytest_limits.match.run import match
from pytest_limits.migrations.run import scope_of, with_settings_upgraded
from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.files import tree_of
from pytest_limits.scan.sweep.run import SweepOptions


def diff(project: Project, how: SweepOptions, ref: str) -> Report:
    base = merge_base(project, ref)
    then = project_at(project, base)
    earlier, now = inventory_at(then, base), Survey.take(project, how)
    if earlier:
        scope = scope_of(then, earlier.inventory)._replace(waiting=())
        survey = Survey.of(then, earlier, sweep_at(then, base, scope, how))
        earlier = survey.loaded
    stated = earlier.inventory if earlier else Inventory(format=FORMAT)
    drift = match(now.limits, stated)
    leftovers = Leftovers(project, now.limits, now.loaded)
    changes = [
        change._replace(left_behind=leftovers.of(now.limits.at(change.address), change.old))
        for change in limit_changes(stated, now.limits, drift)
    ]
    changes.sort(key=lambda change: (get_args(LimitKind).index(change.kind), change.address))
    if earlier is None:
        # There was no gate to weaken, and inheriting is what adoption is.
        return Report(ref, base, changes, [], is_adoption=True)

    before, after = survey.limits, now.limits
    carried = excuses.carried_exclusions(before, after)
    # What an upgrade does to the settings is no narrowing, so both sides are taken as upgraded.
    old, new = (
        with_settings_upgraded(project, side)[0].inventory for side in (earlier, now.loaded)
    )
    tree = tree_of(project, stated.sweep.include) if then is project else []
    paths = [path for path in tree if path != project.inventory.name]
    # A rule has followed a move only once `update` has taken the old address out.
    moved = {source: to for source, to in drift.forwarding.items() if not after.at(source).entry}
    weakenings = [
        *lost_protection(stated, after, drift, Removals(project, after, drift, stated, base)),
        *excuses.newly_inherited(before, after, drift),
        *excuses.newly_accepted(before, after),
        *excuses.new_exclusions(before, after, set(carried.values())),
        *excuses.grown_exclusions(before, after),
        *excuses.new_comments(before, after),
        *narrowings(old, new, paths, moved | carried),
    ]
    if after.inventory.format < stated.format:
        weakenings.append(Weakening("narrowed", "format", "is lower, so less is checked"))
    return Report(ref, base, changes, weakenings, list(unsure_changes(before, after)))
