"""Digests of all that a verdict depends on, by file, to tell later which files are touched."""

from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple, Self

from pytest_limits.figures.address import normalised, split
from pytest_limits.inventory.load import Unchecked
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.phrases import grouped
from pytest_limits.recheck.ties import is_address, is_code
from pytest_limits.repository.project import Project
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.scan.sites.record import digest_of
from pytest_limits.scan.sweep.files import reader_of
from pytest_limits.scan.sweep.run import Sweep

_BY_ADDRESS = ("limits", EXCLUSIONS, "watched")


class _Row(NamedTuple):
    """What one table of the inventory says of one address."""

    table: str
    key: str
    address: str


class SplitInventory:
    """Its data, as the rows that are about each file, and the rest."""

    def __init__(self, unchecked: Unchecked) -> None:
        self.unchecked, data = unchecked, unchecked.data
        rows = list(self._rows())
        self.by_file = grouped((split(row.address)[0], row) for row in rows)
        taken = grouped((row.table, row.key) for row in rows)
        self.rest = data | {
            table: {key: data[table][key] for key in sorted(data[table].keys() - keys)}
            for table, keys in taken.items()
        }

    def with_rows(self, rows: Collection[_Row]) -> dict[str, Any]:
        """The rest and these, in the order of the file."""
        data, wanted = self.unchecked.data, {row[:2] for row in rows}
        return self.rest | {
            table: {
                key: value
                for key, value in data[table].items()
                if (table, key) in wanted or key in self.rest[table]
            }
            for table in {row.table for row in rows}
        }

    def digests(self) -> dict[str, str]:
        data = self.unchecked.data
        return {
            path: digest_of(ascii([(table, key, data[table][key]) for table, key, _ in rows]))
            for path, rows in self.by_file.items()
        }

    def _rows(self) -> Iterator[_Row]:
        for table in _BY_ADDRESS:
            keys = self.unchecked.data.get(table)
            for key in filter(is_address, keys if isinstance(keys, dict) else ()):
                yield _Row(table, key, normalised(key))


class Snapshot(NamedTuple):
    inventory: str
    rows: Mapping[str, str]
    meanings: Mapping[str, str]
    outcomes: Mapping[str, str]
    texts: Mapping[str, str]
    """These four are by path."""
    others: str
    """Of the names of the files that are no code, which tell what documents there are."""

    @classmethod
    def take(
        cls,
        project: Project,
        inventory: SplitInventory,
        swept: Sweep,
        decisions: Decisions,
        consulted: Collection[str],
        earlier: Self | None = None,
    ) -> Self:
        whole, read = sha256(inventory.unchecked.content).hexdigest(), reader_of(project)
        others = sorted(path for path in swept.listing.tree if not is_code(path))
        return cls(
            whole, earlier.rows if earlier and earlier.inventory == whole else inventory.digests(),
            {path: record.meaning for path, record in swept.records.items()}, decisions.outcomes,
            {path: sha256(read(path)).hexdigest() for path in consulted},
            digest_of(ascii([others, swept.aliases])),
        )  # fmt: skip

    def touched_since(self, earlier: Self) -> set[str]:
        pairs = zip(self._by_path, earlier._by_path, strict=True)
        return {
            path
            for now, before in pairs
            if now != before
            for path, _ in now.items() ^ before.items()
        }

    @property
    def _by_path(self) -> list[Mapping[str, str]]:
        return [self.rows, self.meanings, self.outcomes, self.texts]
