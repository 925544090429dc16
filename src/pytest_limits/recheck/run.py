"""The gate, on a part of the project where that is enough, and else on the whole."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from pytest_limits.checks.finding import Finding
from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey, Tally, Verdict, judge
from pytest_limits.inventory.load import Unchecked, read
from pytest_limits.inventory.model import FORMAT
from pytest_limits.migrations.run import scope_of
from pytest_limits.recheck.grouping import groups_of
from pytest_limits.recheck.groups import Groups
from pytest_limits.recheck.part import NeedsWholeError, Parts
from pytest_limits.recheck.snapshot import Snapshot, is_code
from pytest_limits.repository.project import Project
from pytest_limits.resolve.decide.remembered import decisions_for
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.link.tracked import changes_since, checksums
from pytest_limits.resolve.run import joined
from pytest_limits.scan.cache.run import Cache, inventory_key
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep

MIN_ENTRIES_TO_GROUP = 1000

# To word any other kind, a check may search the whole project, as for where a figure went.
_LOCAL_KINDS = ("appeared", "changed", "unexplained", "unsure")


class _Baseline(NamedTuple):
    """What the cache holds of a clean run."""

    scope: Sequence[Any]
    vocabulary: Sequence[Any]
    groups: Sequence[Any]
    snapshot: Sequence[Any]
    """These two are as the project was when it was grouped."""
    passed: str
    """``Snapshot.of_sites`` at the last whole run that passed, which may have come later."""
    tally: Sequence[int]


def judge_part_first(project: Project, cache: Cache, sweep: Callable[[Scope], Sweep]) -> Verdict:
    """Its limits may be only some of the project's."""
    inventory = read(project)
    inputs = inventory_key(project, inventory.content)
    if known := cache.recall("groups", inputs):
        verdict, baseline = _check_since(_Baseline(*known), project, inventory, sweep)
    else:
        loaded = inventory.checked()
        verdict = judge(Survey.of(project, loaded, sweep(scope_of(project, loaded.inventory))))
        baseline = _baseline_of(verdict) if cache.is_on else None
    if baseline:
        cache.remember("groups", inputs, baseline)
    return verdict


def _check_since(
    baseline: _Baseline, project: Project, inventory: Unchecked, sweep: Callable[[Scope], Sweep]
) -> tuple[Verdict, _Baseline | None]:
    """Also gives the baseline for the next run, if that is another."""
    swept, earlier = sweep(Scope(*baseline.scope)), Snapshot(*baseline.snapshot)
    decisions = decisions_for(swept, Vocabulary(*baseline.vocabulary))
    now = Snapshot.take(swept, decisions, project.digests_of(earlier.texts))
    parts = Parts(project, inventory, swept, decisions, Groups(*baseline.groups))
    part = _verdict_of_a_part(parts, earlier, now)
    # A tie could be missing, so a whole run confirms what a part passes if any site has changed.
    if part and (part.findings or now.of_sites == baseline.passed):
        texts_read = {**part.texts_read, **now.texts}
        return replace(part, tally=Tally(*baseline.tally), texts_read=texts_read), None
    loaded = inventory.checked()
    whole = judge(Survey(project, loaded, joined(swept, loaded.inventory, decisions)))
    # Grouping takes a third of a whole run, so the groups are kept for as long as they serve.
    if part and not whole.findings and now.texts.items() >= whole.texts_read.items():
        return whole, baseline._replace(passed=now.of_sites, tally=whole.tally)
    return whole, _baseline_of(whole)


def _verdict_of_a_part(parts: Parts, earlier: Snapshot, now: Snapshot) -> Verdict | None:
    """None if no part is enough to judge by."""
    touched, swept = now.touched_since(earlier), now.meanings.keys() | earlier.meanings.keys()
    if now.layout == earlier.layout and touched <= swept and all(map(is_code, touched)):
        changes = changes_since(earlier.meanings, parts.sweep.records) | checksums(touched)
        with suppress(NeedsWholeError, LimitsError):  # The whole run words any error.
            verdict = parts.verdict(touched, parts.groups.depending_on(changes))
            return verdict if all(map(_is_local, verdict.findings)) else None
    return None


def _is_local(finding: Finding) -> bool:
    """A figure that is lost, with none in its place, may have gone anywhere."""
    return finding.kind.name in _LOCAL_KINDS and len(finding.old) <= len(finding.new)


def _baseline_of(verdict: Verdict) -> _Baseline | None:
    """None unless it is clean and large. A page shows every limit, so that too needs the whole."""
    inventory, swept = verdict.limits.inventory, verdict.limits.sweep
    is_plain = inventory.format == FORMAT and not inventory.page.has_files
    if verdict.findings or not is_plain or len(inventory.limits) < MIN_ENTRIES_TO_GROUP:
        return None
    decisions, groups = verdict.limits.decisions, groups_of(verdict)
    snapshot = Snapshot.take(swept, decisions, verdict.texts_read)
    return _Baseline(
        scope=swept.scope,
        vocabulary=astuple(decisions.vocabulary),
        groups=[groups.paths, list(groups.by_id.values())],
        snapshot=snapshot,
        passed=snapshot.of_sites,
        tally=verdict.tally,
    )
