"""A file's notable sites, as the cache holds them."""

import json
from collections.abc import Iterable, Iterator
from functools import cache

from pytest_limits.resolve.site import ResolvedSite, Ruling
from pytest_limits.scan.sites.record import Record, packed, trimmed

# A row leaves out what comes before this: the path and the record.
_ORDINAL = ResolvedSite._fields.index("ordinal")
_ruling = cache(Ruling)


def as_rows(sites: Iterable[ResolvedSite]) -> bytes:
    return packed([trimmed(site)[_ORDINAL:] for site in sites]).encode()


def from_rows(rows: bytes, record: Record, path: str) -> Iterator[ResolvedSite]:
    for ordinal, address, ruling, *rest in json.loads(rows.decode()):
        yield ResolvedSite(path, record, ordinal, address, _ruling(*ruling), *rest)
