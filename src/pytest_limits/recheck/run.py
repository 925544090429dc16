"""The gate, on a part of the project where that is enough, and else on the whole."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.inventory.load import read
from pytest_limits.inventory.model import FORMAT
from pytest_limits.migrations.run import scope_of
from pytest_limits.recheck.grouping import groups_of
from pytest_limits.recheck.groups import Groups
from pytest_limits.recheck.part import NeedsWholeError, Parts
from pytest_limits.recheck.snapshot import Snapshot, SplitInventory
from pytest_limits.recheck.ties import is_code
from pytest_limits.repository.project import Project
from pytest_limits.resolve.link.tracked import changes_since, checksums
from pytest_limits.resolve.run import decide, joined, sweep_scope
from pytest_limits.scan.cache.run import Cache
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep

MIN_ENTRIES_TO_GROUP = 1000


def check(project: Project, cache: Cache, sweep: Callable[[Scope], Sweep]) -> Verdict:
    """Its findings and its tally are the whole project's. Its limits may be only some."""
    unchecked = read(project)
    inventory = SplitInventory(unchecked)
    inputs = [project.inventory.name, project.from_root("."), ascii(inventory.rest)]
    if known := cache.recall("groups", inputs):
        settings = unchecked.checked(inventory.rest).inventory
        swept = sweep(sweep_scope(settings))
        decisions = decide(swept, settings)
        parts = Parts(project, inventory, swept, decisions, Groups(*known["groups"]))
        with suppress(NeedsWholeError, LimitsError):  # The whole run words any error.
            return _since(Snapshot(*known["snapshot"]), parts)
        loaded = unchecked.checked()
        survey = Survey(project, loaded, joined(swept, loaded.inventory, decisions))
    else:
        loaded = unchecked.checked()
        survey = Survey.of(project, loaded, sweep(scope_of(project, loaded.inventory)))
    verdict = judge(survey)
    if _is_worth_grouping(verdict):
        limits, groups = verdict.limits, groups_of(verdict)
        now = Snapshot.take(project, inventory, limits.sweep, limits.decisions, verdict.consulted)
        cache.remember("groups", inputs, {"groups": [groups.paths, groups.all], "snapshot": now})
    return verdict


def _since(earlier: Snapshot, parts: Parts) -> Verdict:
    project, swept = parts.project, parts.sweep
    now = Snapshot.take(project, parts.inventory, swept, parts.decisions, earlier.texts, earlier)
    touched = now.touched_since(earlier)
    is_swept = (path in now.meanings or path in earlier.meanings for path in touched)
    if now.others != earlier.others or not (all(map(is_code, touched)) and all(is_swept)):
        raise NeedsWholeError
    changes = changes_since(earlier.meanings, swept.records) | checksums(touched)
    verdict = parts.verdict(touched, parts.groups.consulting(changes))
    return replace(verdict, consulted={*verdict.consulted, *earlier.texts})


def _is_worth_grouping(verdict: Verdict) -> bool:
    """A page shows every limit, so a project that has one is always checked whole."""
    inventory = verdict.limits.inventory
    is_plain = inventory.format == FORMAT and not inventory.page.has_files
    is_large = len(inventory.limits) >= MIN_ENTRIES_TO_GROUP
    return is_plain and is_large and verdict.limits.sweep.cache.is_on and not verdict.findings
