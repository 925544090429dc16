"""The limits of a clean run, sorted into groups that cannot affect each other."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pytest_limits.resolve.link.tracked import checksum, checksums

GroupId = int
Checksum = int


class Group(NamedTuple):
    ties: Sequence[Checksum]
    depends_on: Sequence[Checksum]
    """The paths and topics that the values of its figures were worked out from."""
    files: Sequence[int]
    """Where its sites are, as places in ``Groups.paths``."""
    site_count: int


class Groups:
    def __init__(self, paths: Sequence[str], rows: Sequence[Any]) -> None:
        self.paths = paths
        self.by_id = dict(enumerate(map(Group._make, rows)))

    def with_tie(self, tie: str) -> GroupId | None:
        return self._by_tie.get(checksum(tie))

    def with_ties(self, ties: Iterable[str]) -> set[GroupId]:
        return {self._by_tie[tie] for tie in checksums(ties) if tie in self._by_tie}

    def depending_on(self, changes: set[Checksum]) -> set[GroupId]:
        return {id for id, group in self.by_id.items() if not changes.isdisjoint(group.depends_on)}

    def in_files(self, paths: Collection[str]) -> set[GroupId]:
        places = {place for place, path in enumerate(self.paths) if path in paths}
        return {id for id, group in self.by_id.items() if not places.isdisjoint(group.files)}

    def files_of(self, ids: Iterable[GroupId]) -> set[str]:
        return {self.paths[place] for id in ids for place in self.by_id[id].files}

    def share_of(self, ids: Iterable[GroupId]) -> float:
        """Of the project's sites."""
        total = sum(group.site_count for group in self.by_id.values())
        return sum(self.by_id[id].site_count for id in ids) / total if total else 0

    @cached_property
    def _by_tie(self) -> dict[Checksum, GroupId]:
        return {tie: id for id, group in self.by_id.items() for tie in group.ties}
