"""Sweep a tree: from the cache where possible, in this process or in workers where not."""

import ast
import math
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from pytest_limits.errors import LimitsError, SourceError, located
from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.run import Cache
from pytest_limits.scan.readers import language
from pytest_limits.scan.readers.language import LANGUAGES, RECURSION_FRAMES, TYPESCRIPT, readable
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Contents
from pytest_limits.scan.sweep.files import Listing, Scope, list_files, require_matches
from pytest_limits.scan.sweep.sources import Source, read_sources
from pytest_limits.scan.sweep.tsconfig import Aliases, aliases_in

# Below this, starting a worker costs more than it saves.
BYTES_PER_WORKER = 1024 * 1024

Done = Callable[[str, Record | SourceError], None]


class SweepOptions(NamedTuple):
    """How to go about a sweep. Nothing here can change its result."""

    use_cache: bool = True
    progress: Callable[[int, int], None] | None = None
    """Told how many files are done, and of how many."""


class Comment(NamedTuple):
    """A NOT_A_LIMIT comment in source."""

    path: str
    line: int
    reason: str


class Sweep(NamedTuple):
    records: Mapping[str, Record]
    """By path, in order."""
    parsed: dict[tuple[str, bytes], ast.Module]
    """The few files whose syntax has been needed since, by path and content."""
    cache: Cache
    listing: Listing
    scope: Scope
    aliases: Aliases

    @classmethod
    def of(cls, records: Mapping[str, Record]) -> "Sweep":
        """Of files that no scope has selected."""
        in_order = dict(sorted(records.items()))
        return cls(in_order, {}, Cache(None), Listing(), Scope(languages=()), {})

    @property
    def languages(self) -> Collection[str]:
        return self.scope.languages

    @property
    def files(self) -> Collection[str]:
        return self.records.keys()

    @property
    def comments(self) -> list[Comment]:
        return [Comment(path, *row) for path in self.files for row in self.records[path].comments]


def sweep(
    project: Project, scope: Scope, how: SweepOptions, listing: Listing | None = None
) -> Sweep:
    """``listing`` is that of this scope, if the caller has had to make it already."""
    for name in scope.languages:
        if not LANGUAGES[name].is_installed:
            raise LimitsError(
                f'the inventory asks for "{name}", but that extra is not installed. '
                f"Install pytest-limits again as pytest-limits[{name}]."
            )
    cache = Cache(project if how.use_cache else None)
    listing = listing or list_files(project, scope, cache)
    require_matches(project, scope, listing)
    errors: list[str] = []
    contents = read_sources(project, listing.files, errors)
    sources = ((path, readable(path, content, scope.languages)) for path, content in contents)
    progress = how.progress or (lambda done, total: None)
    swept = _sweep(sources, cache, lambda done: progress(done, len(listing.files)), errors)
    aliases = aliases_in(listing.tree, project.read) if TYPESCRIPT.name in scope.languages else {}
    return swept._replace(listing=listing, scope=scope, cache=cache, aliases=aliases)


def _sweep(
    sources: Iterable[Source], cache: Cache, tell: Callable[[int], None], errors: list[str] | None
) -> Sweep:
    """Raises one error for all that failed, with any that ``sources`` adds to ``errors``."""
    records: dict[str, Record] = {}
    keys: dict[str, str] = {}

    def done(path: str, record: Record | SourceError) -> None:
        if isinstance(record, Record):
            records[path] = record
            cache.put(keys[path], record)
        elif errors is not None:
            errors.append(located(path, record.line, str(record)))
        tell(len(records))

    def misses() -> Iterator[Source]:
        for path, source in sources:
            keys[path] = cache.key(path, source)
            if record := cache.get(keys[path]):
                done(path, record)
            else:
                yield path, source

    _read(misses(), done)
    cache.save()
    if errors:
        raise LimitsError("\n".join(sorted(errors)))
    return Sweep.of(records)


def _read(sources: Iterator[Source], done: Done) -> None:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = usable or 1  # NOT_A_LIMIT: there is always one
    first, size = [], 0
    for source in sources:
        first.append(source)
        size += len(source[1])
        if size >= cores * BYTES_PER_WORKER:
            break
    is_small = size < BYTES_PER_WORKER
    if left := list(_read_here(first, done)) if is_small else first:
        from pytest_limits.scan.sweep import pool

        pool.run(chain(left, sources), min(cores, math.ceil(size / BYTES_PER_WORKER)), done)


def _read_here(sources: list[Source], done: Done) -> Iterator[Source]:
    """Yields the files that only a worker may read."""
    for path, content in sources:
        from pytest_limits.scan.sweep.recording import record_of

        try:
            done(path, record_of(path, content, isolated=False))
        except language.NeedsIsolationError:
            yield path, content


def sweep_of(sources: Iterable[Source], cached_in: Project | None) -> Sweep:
    """Sweep files that are not on disk, leaving out those that cannot be read."""
    return _sweep(sources, Cache(cached_in), lambda _: None, None)


def read_again(project: Project, swept: Sweep, path: str) -> Contents:
    """For what the cache leaves out: positions, evidence and the outline."""
    # The sweep has just read this file in a worker, so it is known not to crash a parser.
    source = readable(path, project.read(path) or b"", swept.languages)
    with deep_recursion():
        return language.read(path, source, isolated=True)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """As much as a worker allows."""
    frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(frames, RECURSION_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(frames)


def with_file(swept: Sweep, path: str, content: bytes) -> Sweep:
    """The sweep as it would be if one file held this content."""
    source = path, readable(path, content, swept.languages)
    one = _sweep([source], Cache(None), lambda _: None, [])
    return swept._replace(records={**swept.records, **one.records}, cache=Cache(None))
