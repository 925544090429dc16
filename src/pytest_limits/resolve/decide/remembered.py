"""Keep links and rulings in the cache, and work out again only what an edit can affect.

A file is linked again if it has changed, or if linking it consulted something that has. It is
decided again if its links now differ, or if the uses of its constants do.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import NamedTuple, Self

from pytest_limits.phrases import grouped
from pytest_limits.resolve.decide.rows import as_rows
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.link.run import Links
from pytest_limits.resolve.link.tracked import changes_since, checksums
from pytest_limits.scan.cache.shelf import Shelf
from pytest_limits.scan.sites.record import Record, digest_of, packed
from pytest_limits.scan.sweep.run import Sweep


class _File(NamedTuple):
    """What the cache holds of one."""

    meaning: str
    version: str
    consulted: list[int]
    """The checksum of each path and topic."""
    uses: Mapping[str, str]
    """For each file whose constants it reads, a digest of the sites that do."""
    outcome: str
    """A digest of the next two. Empty until the file is decided."""
    links: bytes
    notable: bytes = b""

    @classmethod
    def from_line(cls, line: bytes) -> Self:
        head, links, notable, _ = line.split(b"\t")
        return cls._make([*json.loads(head.decode()), links, notable])

    @property
    def line(self) -> bytes:
        *head, links, notable = self
        return b"\t".join([packed(head).encode(), links, notable, b"\n"])

    def decided(self, notable: bytes) -> Self:
        outcome = digest_of(self.links.decode(), notable.decode())
        return self._replace(notable=notable, outcome=outcome)


def decisions_for(sweep: Sweep, vocabulary: Vocabulary) -> Decisions:
    decisions = Decisions(sweep.records, vocabulary, sweep.aliases)
    if sweep.cache.is_on:
        _decide_with(sweep.cache.shelf("decided", [astuple(vocabulary), sweep.aliases]), decisions)
    return decisions


def _decide_with(shelf: Shelf, decisions: Decisions) -> None:
    known = {path: _File.from_line(line) for path, line in shelf.lines.items()}
    files = _linked_files(known, decisions.records, decisions.links)
    with_new_uses, lines = set(_with_new_uses(known, files)), {}
    decided = (path for path in files if files[path].outcome and path not in with_new_uses)
    decisions.stored = {path: files[path].notable for path in decided}
    for path, file in files.items():
        if path not in decisions.stored:
            file = file.decided(as_rows(decisions.notable_in(path)))
        lines[path] = shelf.lines[path] if file is known.get(path) else file.line
        decisions.outcomes[path] = file.outcome
    shelf.replace(lines)
    if not known:  # Every file has been unpacked, and the later stages need few of them.
        decisions.links.stored = {path: file.links for path, file in files.items()}
        decisions.links.release()


def _linked_files(
    known: Mapping[str, _File], records: Mapping[str, Record], links: Links
) -> dict[str, _File]:
    """Also tells ``links`` what it need not work out."""
    meanings = {path: file.meaning for path, file in known.items()}
    changes = changes_since(meanings, records) if known else set()
    holding = {
        path: file
        for path, file in known.items()
        if path in records
        and file.version == records[path].version
        and changes.isdisjoint(file.consulted)
    }
    links.stored = {path: file.links for path, file in holding.items()}
    files = {
        path: holding.get(path) or _linked_again(path, record, links, known.get(path))
        for path, record in records.items()
    }
    links.note_readers((target, path) for path in files for target in files[path].uses)
    return files


def _linked_again(path: str, record: Record, links: Links, before: _File | None) -> _File:
    consulted = sorted(checksums(links.consulted_for(path)))
    added = links.of(path).added_to(record)
    if before and (before.version, before.links) == (record.version, added):
        return before._replace(consulted=consulted)
    uses = grouped(
        (constant.path, (constant.symbol, site._replace(line=0)))
        for constant, site in links.uses_by(path)
    )
    digests = {target: digest_of(packed(sites)) for target, sites in uses.items()}
    return _File(record.meaning, record.version, consulted, digests, "", added)


def _with_new_uses(known: Mapping[str, _File], files: Mapping[str, _File]) -> Iterator[str]:
    for path in known.keys() | files.keys():
        before, now = (side[path].uses if path in side else {} for side in (known, files))
        if before != now:
            yield from (target for target, _ in before.items() ^ now.items())
