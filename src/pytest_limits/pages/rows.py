"""What both pages share: which limits make a row, and which columns of values a table has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import inf

from pytest_limits.inventory.entry import Described
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.markdown import Cells, table
from pytest_limits.pages.phrasing import Reading
from pytest_limits.pages.readings import reading_of
from pytest_limits.phrases import distinct, grouped
from pytest_limits.resolve.limit import Limit, Limits


@dataclass
class Row:
    own: list[Limit] = field(default_factory=list)
    """Those whose figures it shows. Entries with one title in one section share a row."""
    restating: list[Limit] = field(default_factory=list)
    """Those that are the ``same_as`` one of them."""

    @property
    def entries(self) -> list[Described]:
        return [limit.described for limit in (*self.own, *self.restating) if limit.described]

    def values(self, key: str) -> list[str]:
        """What its entries say under one key, in words and with no repeats."""
        return distinct(entry.in_words(key) for entry in self.entries)

    def is_within_a_bound(self, readings: Sequence[Reading]) -> bool:
        """Whether a user sets it, but only as far as the source allows."""
        controls = {limit.said("control") for limit in self.own}
        has_range = any(reading.range for reading in readings)
        return "user" in controls and (has_range or "fixed" in controls)

    @property
    def title(self) -> str:
        return "".join(self.values("title")[:1])

    @property
    def section(self) -> str:
        return "".join(self.values("section")[:1])


def listed_limits(limits: Limits) -> list[Limit]:
    """Those that the inventory has: its entries by address, and then ``[unswept]``."""
    listed = (limit for limit in limits.by_address.values() if limit.described)
    return sorted(listed, key=lambda limit: (bool(limit.unswept), limit.address))


def is_shown_as_use(limit: Limit) -> bool:
    """By its entry, once it has gone from the source."""
    return limit.entry.is_use if limit.entry and not limit.sites else limit.is_use


def all_rows(limits: Limits) -> list[Row]:
    listed = listed_limits(limits)
    rows = {limit.address: Row([limit]) for limit in listed}
    hosts = set()
    for limit in listed:
        original = limits.inventory.original_of(limit.address) or limit.address
        if original != limit.address:
            rows[original].restating.append(limit)
        # A use of several constants has no row of its own. Each of theirs names it.
        if original != limit.address or limit.reason or not is_shown_as_use(limit):
            hosts.add(original)
    return _joined([row for address, row in rows.items() if address in hosts])


def public_rows(limits: Limits) -> list[Row]:
    public = {limit.address for limit in listed_limits(limits) if limit.said("public")}
    # One that restates another public entry adds nothing to it.
    originals = {address: limits.inventory.original_of(address) for address in public}
    own = (address for address in public if originals[address] not in public - {address})
    rows = [Row([limits.at(address)]) for address in own]
    return _joined(sorted(rows, key=lambda row: (row.title, row.own[0].address)))


def by_section(rows: Iterable[Row], inventory: Inventory) -> dict[str, list[Row]]:
    """In the order of ``[page.sections]``, then by name. One that has no entry keeps its prose."""
    sections = grouped((row.section, row) for row in rows)
    written = inventory.page.sections
    used = {entry.section for entry in (*inventory.limits.values(), *inventory.unswept.values())}
    shown = sections.keys() | {name for name in written.keys() - used if written[name]}
    ordered = [name for name in written if name in shown]
    return {name: sections[name] for name in [*ordered, *sorted(sections)]}


def _joined(rows: list[Row]) -> list[Row]:
    """Those with an ``order`` come first. The others stay as they are."""
    joined: dict[object, Row] = {}
    for row in sorted(rows, key=_order):
        shared = joined.setdefault((row.section, row.title) if row.title else id(row), Row())
        shared.own += row.own
        shared.restating += row.restating
    return list(joined.values())


def _order(row: Row) -> float:
    return min((entry.order for entry in row.entries if entry.order is not None), default=inf)


_SETTERS = ("user", "operator", "caller")


def readings_for(
    rows: Sequence[Row], limits: Limits, *, with_ranges: bool = True
) -> list[list[Reading]]:
    """For each row, one for each of its own limits.

    A table has a column of ranges if some bound has a default, or bounds what someone sets.
    Without that column, a lone bound is the limit's value.
    """
    readings = [[reading_of(limit, limits) for limit in row.own] for row in rows]
    for row, group in zip(rows, readings, strict=True):
        if with_ranges and any(map(_needs_a_range, row.own, group)):
            return readings
    return [[Reading(reading.text) for reading in group] for group in readings]


def _needs_a_range(limit: Limit, reading: Reading) -> bool:
    return bool(reading.range) and (bool(reading.value) or limit.said("control") in _SETTERS)


def table_of_values(rows: Sequence[Cells], kept: Sequence[str] = ()) -> str:
    """Beside a column of ranges, the column "Value" holds their defaults."""
    names = {"Value": "Default"} if any(row.get("Range") for row in rows) else {}
    renamed = [{names.get(name, name): cell for name, cell in row.items()} for row in rows]
    return table(renamed, kept)
