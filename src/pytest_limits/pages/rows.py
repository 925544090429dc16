"""Which entries share a row, and which rows a section has. Both pages go by this."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf

from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import stated_reads
from pytest_limits.inventory.entry import Described
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory


@dataclass
class Row:
    figures: dict[str, Described] = field(default_factory=dict)
    """By address. Entries with one title in one section share a row."""
    restated: dict[str, Described] = field(default_factory=dict)
    """Those that are the ``same_as`` one of them."""

    @property
    def entries(self) -> list[Described]:
        return [*self.figures.values(), *self.restated.values()]

    def first(self, key: Callable[[Described], str]) -> str:
        return next(filter(None, map(key, self.entries)), "")

    def each(self, key: Callable[[Described], str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(key, self.entries))))

    @property
    def title(self) -> str:
        return self.first(lambda each: each.title)

    @property
    def section(self) -> str:
        return self.first(lambda each: each.section)


def is_use(address: str, inventory: Inventory, selection: Selection) -> bool:
    entry, figures = inventory.limits[address], selection.limits.get(address)
    return all(each.is_use for each in figures) if figures else entry.same_as in stated_reads(entry)


def all_rows(inventory: Inventory, selection: Selection) -> list[Row]:
    rows: dict[str, Row] = {}
    for address, entry in sorted(inventory.limits.items()):
        original = inventory.original_of(address) or address
        if original == address and not entry.why and is_use(address, inventory, selection):
            continue  # It uses several constants, and each of their rows names it.
        row = rows.setdefault(original, Row({original: inventory.limits[original]}))
        if address != original:
            row.restated[address] = entry
    return _joined([*(rows[each] for each in sorted(rows)), *_unswept(inventory)])


def public_rows(inventory: Inventory) -> list[Row]:
    rows = [
        Row({address: entry})
        for address, entry in inventory.limits.items()
        if entry.public
        and (
            (at := inventory.original_of(address) or address) == address
            or not inventory.limits[at].public
        )
    ]
    rows += (row for row in _unswept(inventory) if row.entries[0].public)
    return _joined(sorted(rows, key=lambda row: (row.title, *row.figures)))


def by_section(rows: Iterable[Row], inventory: Inventory) -> dict[str, list[Row]]:
    """In the order of ``[page.sections]``, then by name. One that has no entry keeps its prose."""
    found = defaultdict(list)
    for row in rows:
        found[row.section].append(row)
    used = {each.section for each in (*inventory.limits.values(), *inventory.unswept.values())}
    introductions = inventory.page.sections
    listed = [
        name for name, text in introductions.items() if name in found or (text and name not in used)
    ]
    return {name: found[name] for name in [*listed, *sorted(found.keys() - listed)]}


def _unswept(inventory: Inventory) -> list[Row]:
    return [Row({UNSWEPT + name: entry}) for name, entry in sorted(inventory.unswept.items())]


def _joined(rows: list[Row]) -> list[Row]:
    """Those with an ``order`` come first. The others stay as they are."""
    joined: dict[object, Row] = {}
    for row in sorted(
        rows, key=lambda row: min(inf if at.order is None else at.order for at in row.entries)
    ):
        shared = joined.setdefault((row.section, row.title) if row.title else id(row), Row())
        shared.figures |= row.figures
        shared.restated |= row.restated
    return list(joined.values())
