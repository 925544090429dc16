"""The limits of a clean run, sorted into groups that cannot affect each other."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pytest_limits.resolve.link.tracked import checksum, checksums


class Group(NamedTuple):
    ties: Sequence[int]
    consulted: Sequence[int]
    """The paths and topics that the values of its figures depend on. Both hold checksums."""
    files: Sequence[int]
    """Where its sites are, by their places in the sweep."""
    sites: int
    tally: Sequence[int]


class Groups:
    """A group is known by its place in the list."""

    def __init__(self, paths: Sequence[str], rows: Sequence[Any]) -> None:
        self.paths, self.all = paths, list(map(Group._make, rows))

    def with_tie(self, tie: str) -> int | None:
        return self._by_tie.get(checksum(tie))

    def with_ties(self, ties: Iterable[str]) -> set[int]:
        return {self._by_tie[tie] for tie in checksums(ties) if tie in self._by_tie}

    def consulting(self, changes: set[int]) -> set[int]:
        return {
            one for one, group in enumerate(self.all) if not changes.isdisjoint(group.consulted)
        }

    def in_files(self, paths: Collection[str]) -> set[int]:
        places = {place for place, path in enumerate(self.paths) if path in paths}
        return {one for one, group in enumerate(self.all) if not places.isdisjoint(group.files)}

    def files_of(self, chosen: Iterable[int]) -> set[str]:
        return {self.paths[place] for one in chosen for place in self.all[one].files}

    def share_of(self, chosen: Iterable[int]) -> float:
        """Of the project's sites."""
        total = sum(group.sites for group in self.all)
        return sum(self.all[one].sites for one in chosen) / total if total else 0

    @cached_property
    def _by_tie(self) -> dict[int, int]:
        return {tie: one for one, group in enumerate(self.all) for tie in group.ties}
