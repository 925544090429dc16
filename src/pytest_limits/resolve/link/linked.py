"""The sites of one file once they are linked, and how little of that the cache has to hold."""

import json
from typing import Any, NamedTuple, Self

from pytest_limits.resolve.link.names import Target
from pytest_limits.scan.sites.record import Record, packed
from pytest_limits.scan.sites.site import Site


class Linked(NamedTuple):
    sites: list[Site]
    """In the order of the file's record."""
    reads: dict[int, list[Target]]
    """The constants that a site reads, by its ordinal: its index in ``sites``."""
    fills: dict[int, str]
    """The address of the parameter or the inherited attribute that a site gives its value to."""

    def added_to(self, record: Record) -> bytes:
        """What it adds to its record, as JSON."""
        pairs = enumerate(zip(self.sites, record.sites, strict=True))
        changes = [
            (ordinal, _changes(own, plain)) for ordinal, (own, plain) in pairs if own is not plain
        ]
        return packed([changes, list(self.reads.items()), list(self.fills.items())]).encode()

    @classmethod
    def restored(cls, record: Record, added: bytes) -> Self:
        changes, reads, fills = json.loads(added)
        sites = list(record.sites)
        for ordinal, fields in changes:
            sites[ordinal] = sites[ordinal]._replace(**fields)
        targets = {ordinal: list(map(Target._make, rows)) for ordinal, rows in reads}
        return cls(sites, targets, dict(fills))


def _changes(site: Site, plain: Site) -> dict[str, Any]:
    fields = zip(Site._fields, site, plain, strict=True)
    return {name: value for name, value, before in fields if value is not before}
