"""The gate, with a shortcut: where nothing has changed since a clean run, nor has the verdict.

On a small tree, importing and validating is most of a run. So until it has to compare, this module
imports neither pydantic nor the later stages. The shortcut goes by content alone.
"""

from __future__ import annotations

from dataclasses import astuple
from hashlib import sha256

from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.cache import Cache
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep


def check(project: Project, how: SweepOptions) -> tuple[bool, str]:
    """Whether the gate passes, and its report."""
    cache = Cache(project if how.use_cache else None)
    inventory = [
        project.inventory.name,
        project.from_root("."),
        _digest(project, project.inventory.name),
    ]
    swept = None
    if last := cache.recall("clean", inventory):
        swept = sweep(project, Scope(*last["scope"]), how)
        if _state(project, swept, last["also_read"]) == last["state"]:
            return True, last["summary"]

    from pytest_limits import gate
    from pytest_limits.compare.selection import sweep_scope
    from pytest_limits.inventory.load import load
    from pytest_limits.render.text import verdict_text

    loaded = load(project)
    scope = sweep_scope(loaded.inventory)
    verdict = gate.judge(project, loaded, swept := swept or sweep(project, scope, how))
    report = verdict_text(verdict)
    if verdict.findings:
        return False, report
    inventory[-1] = sha256(loaded.content).hexdigest()  # It may have been edited meanwhile.
    state = _state(project, swept, verdict.also_read)
    clean = {"scope": astuple(scope), "also_read": verdict.also_read, "state": state}
    cache.remember("clean", inventory, clean | {"summary": report})
    return True, report


def _state(project: Project, swept: Sweep, also_read: list[str]) -> str:
    """A digest of all that a verdict depends on, beside the inventory."""
    listing = swept.listing
    meanings = [(path, each.meaning) for path, each in swept.records.items()]
    others = [_digest(project, path) for path in also_read]
    return sha256(
        ascii([meanings, sorted(listing.tree), listing.unlisted, others]).encode()
    ).hexdigest()


def _digest(project: Project, path: str) -> str | None:
    content = project.read(path)
    return None if content is None else sha256(content).hexdigest()
