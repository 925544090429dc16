"""Keep the rulings in the cache, so that only the files that have changed are decided again."""

from dataclasses import astuple
from typing import Any
from zlib import crc32

from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.site import ResolvedSite, Ruling
from pytest_limits.scan.sites.site import Span
from pytest_limits.scan.sweep.run import Sweep

MAX_FILES_DECIDED_AGAIN = 20

# A row of the cache leaves out the path, and what the inventory has yet to say.
_STORED = slice(1, ResolvedSite._fields.index("standing"))


def decisions_for(sweep: Sweep, vocabulary: Vocabulary) -> Decisions:
    """While no file's interface changes, what was decided of an unchanged file still holds."""
    decisions, records = Decisions(sweep.records, vocabulary, sweep.aliases), sweep.records
    if not sweep.cache.is_on:
        return decisions
    interfaces = {path: record.interface for path, record in records.items()}
    inputs = [astuple(vocabulary), sweep.aliases, interfaces]
    versions = {path: [record.meaning, crc32(record.line)] for path, record in records.items()}
    if known := sweep.cache.recall("decided", inputs):
        decisions.links.reading_files = known["readers"]
        for path, (version, stored) in known["files"].items():
            if version == versions[path]:
                decisions.notable_by_file[path] = [_site(path, row) for row in stored]
    if not known or len(records) - len(decisions.notable_by_file) > MAX_FILES_DECIDED_AGAIN:
        rows = {path: [site[_STORED] for site in decisions.notable_in(path)] for path in records}
        files = {path: [versions[path], rows[path]] for path in records}
        readers = decisions.links.reading_files
        sweep.cache.remember("decided", inputs, {"readers": readers, "files": files})
    return decisions


def _site(path: str, row: list[Any]) -> ResolvedSite:
    """JSON has made plain lists of the ruling and the spans."""
    ordinal, address, ruling, spans, *rest = row
    return ResolvedSite(path, ordinal, address, Ruling(*ruling), [*map(Span._make, spans)], *rest)
