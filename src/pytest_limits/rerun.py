"""The gate, with a shortcut: where nothing has changed since a clean run, nor has the verdict.

On a small tree, importing and validating is most of a run. So until it has to compare, this module
imports neither pydantic nor the later stages. The shortcut goes by content alone.
"""

from contextlib import suppress
from dataclasses import astuple
from hashlib import sha256
from typing import TYPE_CHECKING

from pytest_limits.errors import LimitsError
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
        if _state(project, swept, last["also_read"]) == last["state"]:
            return True, last["summary"]

    from pytest_limits.render.findings import verdict_text

    verdict = verdict_of(project, how, swept)
    report = verdict_text(verdict)
    if not verdict.findings:
        swept, also_read = verdict.limits.sweep, sorted(verdict.texts_read)
        scope, state = astuple(swept.scope), _state(project, swept, also_read)
        clean = {"scope": scope, "also_read": also_read, "state": state, "summary": report}
        cache.remember("clean", inventory_key(project, verdict.loaded.content), clean)
    return not verdict.findings, report


def verdict_of(project: Project, how: SweepOptions, at_hand: Sweep | None = None) -> "Verdict":
    """For a report, which needs the findings and not every limit."""
    from pytest_limits.recheck import run as recheck

    def swept(scope: Scope) -> Sweep:
        is_same = at_hand and packed(astuple(at_hand.scope)) == packed(astuple(scope))
        return at_hand if at_hand and is_same else sweep(project, scope, how)

    return recheck.check(project, Cache(project if how.use_cache else None), swept)


def _state(project: Project, swept: Sweep, also_read: list[str]) -> str:
    """A digest of all that a verdict depends on, beside the inventory."""
    listing = swept.listing
    meanings = [(path, record.meaning) for path, record in swept.records.items()]
    others = [_digest(_content(project, path)) for path in also_read]
    state = [meanings, sorted(listing.tree), listing.unlisted, swept.aliases, others]
    return sha256(ascii(state).encode()).hexdigest()


def _content(project: Project, path: str) -> bytes | None:
    with suppress(LimitsError):  # The whole run says so, if that is an error.
        return project.read(path)
    return None


def _digest(content: bytes | None) -> str | None:
    return None if content is None else sha256(content).hexdigest()
