"""Which limits share a row, and which rows a section has. Both pages go by this."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from pytest_limits.inventory.entry import Described
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import distinct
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
    if limit.sites or not limit.entry:
        return limit.is_use
    return limit.entry.same_as in limit.entry.constants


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
    public = [
        limit for limit in listed_limits(limits) if limit.described and limit.described.public
    ]
    addresses = {limit.address for limit in public}
    rows = [
        Row([limit])
        for limit in public
        if limits.inventory.original_of(limit.address) not in addresses - {limit.address}
    ]
    return _joined(sorted(rows, key=lambda row: (row.title, row.own[0].address)))


def by_section(rows: Iterable[Row], inventory: Inventory) -> dict[str, list[Row]]:
    """In the order of ``[page.sections]``, then by name. One that has no entry keeps its prose."""
    sections = defaultdict(list)
    for row in rows:
        sections[row.section].append(row)
    used = {entry.section for entry in (*inventory.limits.values(), *inventory.unswept.values())}
    ordered = [
        name
        for name, introduction in inventory.page.sections.items()
        if name in sections or (introduction and name not in used)
    ]
    return {name: sections[name] for name in [*ordered, *sorted(sections.keys() - ordered)]}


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
