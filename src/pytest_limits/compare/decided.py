"""Decide a sweep once, and decide again only the files that have changed."""

from __future__ import annotations

from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sweep.run import Sweep

MAX_FILES_DECIDED_AGAIN = 20

# `update` selects several times from one sweep.
_DECIDED: WeakKeyDictionary[Sweep, Decisions] = WeakKeyDictionary()


def decisions_for(sweep: Sweep, inventory: Inventory) -> Decisions:
    taught = inventory.vocabulary
    vocabulary = Vocabulary(taught.limit, taught.harmless, taught.calls)
    if sweep not in _DECIDED or _DECIDED[sweep].vocabulary != vocabulary:
        _DECIDED[sweep] = Decisions(sweep.records, vocabulary)
        _use_cache(_DECIDED[sweep], sweep, taught.model_dump())
    return _DECIDED[sweep]


def _use_cache(decisions: Decisions, sweep: Sweep, vocabulary: dict[str, Any]) -> None:
    """While no file's interface changes, what was decided of an unchanged file still holds."""
    inputs = [vocabulary, {path: each.interface for path, each in sweep.records.items()}]
    versions = {path: [each.meaning, crc32(each.line)] for path, each in sweep.records.items()}
    if known := sweep.cache.recall("decided", inputs):
        decisions.links.reading_files = known["readers"]
        for path, (version, rows) in known["files"].items():
            if version == versions[path]:
                decisions.notable_by_file[path] = [_figure(path, row) for row in rows]
    if not known or len(versions) - len(decisions.notable_by_file) > MAX_FILES_DECIDED_AGAIN:
        files = {
            at: [versions[at], [each[1:] for each in decisions.notable_in(at)]] for at in versions
        }
        sweep.cache.remember(
            "decided", inputs, {"readers": decisions.links.reading_files, "files": files}
        )


def _figure(path: str, row: list[Any]) -> Figure:
    """JSON has made lists of its tuples."""
    return Figure(path, *[tuple(each) if type(each) is list else each for each in row])  # type: ignore[arg-type]
