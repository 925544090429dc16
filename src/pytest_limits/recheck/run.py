"""The gate, on a part of the project where that is enough, and else on the whole."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace
from hashlib import sha256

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
from pytest_limits.scan.cache.run import Cache
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep

MIN_ENTRIES_TO_GROUP = 1000

# To word any other kind, a check may search the whole project, as for where a figure went.
_LOCAL_KINDS = ("appeared", "changed", "unexplained", "unsure")


def check(project: Project, cache: Cache, sweep: Callable[[Scope], Sweep]) -> Verdict:
    """Its limits may be only some of the project's."""
    inventory = read(project)
    if known := cache.recall("groups", _inputs(project, inventory)):
        swept = sweep(Scope(*known["scope"]))
        decisions = decisions_for(swept, Vocabulary(*known["vocabulary"]))
        parts = Parts(project, inventory, swept, decisions, Groups(*known["groups"]))
        with suppress(NeedsWholeError, LimitsError):  # The whole run words any error.
            return _verdict_since(Snapshot(*known["snapshot"]), Tally(*known["tally"]), parts)
        loaded = inventory.checked()
        verdict = judge(Survey(project, loaded, joined(swept, loaded.inventory, decisions)))
    else:
        loaded = inventory.checked()
        verdict = judge(Survey.of(project, loaded, sweep(scope_of(project, loaded.inventory))))
    if cache.is_on and _is_worth_grouping(verdict):
        cache.remember("groups", _inputs(project, inventory), _to_remember(verdict))
    return verdict


def _verdict_since(earlier: Snapshot, tally: Tally, parts: Parts) -> Verdict:
    now = Snapshot.take(parts.project, parts.sweep, parts.decisions, earlier.texts)
    touched, swept = now.touched_since(earlier), now.meanings.keys() | earlier.meanings.keys()
    if now.layout != earlier.layout or not (touched <= swept and all(map(is_code, touched))):
        raise NeedsWholeError
    changes = changes_since(earlier.meanings, parts.sweep.records) | checksums(touched)
    verdict = parts.verdict(touched, parts.groups.depending_on(changes))
    # A tie could be missing, so what a part passes is confirmed if any site has changed.
    is_settled = verdict.findings or now.has_the_sites_of(earlier)
    if not (is_settled and all(map(_is_local, verdict.findings))):
        raise NeedsWholeError
    return replace(verdict, tally=tally, texts_read={*verdict.texts_read, *earlier.texts})


def _is_local(finding: Finding) -> bool:
    """A figure that is lost, with none in its place, may have gone anywhere."""
    return finding.kind.name in _LOCAL_KINDS and len(finding.old) <= len(finding.new)


def _is_worth_grouping(verdict: Verdict) -> bool:
    """A page shows every limit, so a project that has one is always checked whole."""
    inventory = verdict.limits.inventory
    is_plain = inventory.format == FORMAT and not inventory.page.has_files
    return is_plain and len(inventory.limits) >= MIN_ENTRIES_TO_GROUP and not verdict.findings


def _inputs(project: Project, inventory: Unchecked) -> list[str]:
    return [inventory.name, project.from_root("."), sha256(inventory.content).hexdigest()]


def _to_remember(verdict: Verdict) -> dict[str, object]:
    swept, decisions, groups = verdict.limits.sweep, verdict.limits.decisions, groups_of(verdict)
    return {
        "scope": astuple(swept.scope),
        "vocabulary": astuple(decisions.vocabulary),
        "groups": [groups.paths, list(groups.by_id.values())],
        "snapshot": Snapshot.take(verdict.project, swept, decisions, verdict.texts_read),
        "tally": verdict.tally,
    }
