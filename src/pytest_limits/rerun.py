"""The gate, with a shortcut: where nothing has changed since a clean run, nor has the verdict.

On a small tree, importing and validating is most of a run. So until it has to compare, this module
imports neither pydantic nor the later stages. The shortcut goes by content alone.
"""

from hashlib import sha256
from typing import TYPE_CHECKING

from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.run import Cache, inventory_key
from pytest_limits.scan.sites.record import packed
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep

if TYPE_CHECKING:
    from pytest_limits.gate import Verdict


def check(project: Project, how: SweepOptions) -> tuple[bool, str]:
    """Whether the gate passes, and its report."""
    cache = Cache(project if how.use_cache else None)
    key = inventory_key(project, project.read(project.inventory.name))
    swept = None
    if last := cache.recall("clean", key):
        swept = sweep(project, Scope(*last["scope"]), how)
        if _state(swept) == last["state"] and project.digests_of(last["texts"]) == last["texts"]:
            return True, last["summary"]

    from pytest_limits.render.findings import verdict_text

    verdict = verdict_of(project, how, swept)
    report = verdict_text(verdict)
    if not verdict.findings:
        scope, state = verdict.limits.sweep.scope, _state(verdict.limits.sweep)
        clean = {"scope": scope, "state": state, "texts": verdict.texts_read, "summary": report}
        cache.remember("clean", inventory_key(project, verdict.loaded.content), clean)
    return not verdict.findings, report


def verdict_of(project: Project, how: SweepOptions, at_hand: Sweep | None = None) -> "Verdict":
    """For a report, which needs the findings and not every limit."""
    from pytest_limits.recheck.run import judge_part_first

    def swept(scope: Scope) -> Sweep:
        is_same = at_hand and packed(at_hand.scope) == packed(scope)
        return at_hand if at_hand and is_same else sweep(project, scope, how)

    return judge_part_first(project, Cache(project if how.use_cache else None), swept)


def _state(swept: Sweep) -> str:
    """A digest of all that a verdict takes from a sweep."""
    listing = swept.listing
    meanings = [(path, record.meaning) for path, record in swept.records.items()]
    state = [meanings, sorted(listing.tree), listing.unlisted, swept.aliases]
    return sha256(ascii(state).encode()).hexdigest()
