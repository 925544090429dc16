"""The records as linking sees them: one at a time, with a note of each that it has consulted.

Those notes say which files an edit can affect. They are complete because there is no way to go
through all the records here. A search has to ask ``offering`` for the files that have a name.
"""

import posixpath
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast
from zlib import crc32

from pytest_limits.phrases import grouped
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.topics import Topic

_Function = TypeVar("_Function", bound=Callable[..., Any])


class TrackedRecords:
    def __init__(self, records: Mapping[str, Record]) -> None:
        self._records = records
        self._consulted: set[str] = set()
        """The paths and the topics that the answer now being worked out depends on."""
        self._caches: list[dict[Any, Any]] = []

    def __getitem__(self, path: str) -> Record:
        self._consulted.add(path)
        return self._records[path]

    def get(self, path: str) -> Record | None:
        self._consulted.add(path)
        return self._records.get(path)

    def has(self, path: str) -> bool:
        """The answer does not depend on what the file holds."""
        self._consulted.update(_topics_of_path(path))
        return path in self._records

    def offering(self, topic: Topic, name: str = "") -> Sequence[str]:
        """The files that may have something of this name, in order."""
        paths = self._by_topic.get(topic + name, ())
        self._consulted.add(topic + name)
        if topic is not Topic.MODULE:  # Any other may be taken away by an edit to such a file.
            self._consulted.update(paths)
        return paths

    def consulted_by(self, function: Callable[..., object], *arguments: Hashable) -> set[str]:
        return self._tracking(function, arguments)[1]

    def cache(self, function: _Function) -> _Function:
        """Like ``functools.cache``. Whoever takes a stored answer depends on all that it did."""
        answers: dict[tuple[Hashable, ...], tuple[Any, tuple[str, ...]]] = {}
        self._caches.append(answers)

        def cached(*arguments: Hashable) -> Any:
            if (known := answers.get(arguments)) is None:
                answer, consulted = self._tracking(function, arguments)
                known = answers[arguments] = answer, tuple(consulted)
            self._consulted.update(known[1])
            return known[0]

        return cast(_Function, cached)

    def clear_caches(self) -> None:
        for answers in self._caches:
            answers.clear()

    def _tracking(
        self, function: Callable[..., Any], arguments: Sequence[Hashable]
    ) -> tuple[Any, set[str]]:
        outer, self._consulted = self._consulted, set()
        try:
            return function(*arguments), self._consulted
        finally:
            self._consulted = outer

    @cached_property
    def _by_topic(self) -> Mapping[str, Sequence[str]]:
        return grouped(
            (topic, path)
            for path, record in self._records.items()
            for topic in (*_topics_of_path(path), *record.topics)
        )


def changes_since(meanings: Mapping[str, str], records: Mapping[str, Record]) -> set[int]:
    """The paths and topics that may now give another answer than when the files had these."""
    changes: list[str] = []
    for path in meanings.keys() ^ records.keys():
        changes += path, *_topics_of_path(path)
    for path, record in records.items():
        if meanings.get(path) != record.meaning:
            changes += path, *record.topics
    return checksums(changes)


def checksums(texts: Iterable[str]) -> set[int]:
    return set(map(checksum, texts))


def checksum(text: str) -> int:
    """Short enough to store many. Two that collide cause some needless work, and no more."""
    return crc32(text.encode(errors="replace"))


def _topics_of_path(path: str) -> Iterator[str]:
    """The searches whose answers change when this file comes or goes, whatever it holds."""
    yield Topic.MODULE + module_of(path).rpartition("/")[2]
    if "settings" in path and path.endswith(".py"):
        yield Topic.DJANGO_SETTINGS


def module_of(path: str) -> str:
    """``a/b`` for ``a/b.py``, ``a/b/__init__.py`` and ``a/b/index.ts``."""
    return without_index(posixpath.splitext(path)[0])


def without_index(stem: str) -> str:
    """A package's own file goes by the name of its folder."""
    folder, _, name = stem.rpartition("/")
    return (folder or ".") if name in ("__init__", "index") else stem
