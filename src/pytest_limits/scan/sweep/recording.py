"""Turn a file's bytes into its record, here or in a worker. The result depends on nothing else."""

import codecs
import gc
import json
import re
import sys

from pytest_limits.errors import SourceError
from pytest_limits.figures.address import SECRET
from pytest_limits.figures.secrets import is_credential, is_round, screened_in_code
from pytest_limits.scan.readers.language import RECURSION_FRAMES, read
from pytest_limits.scan.signs.weights import own_score
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.remarks.stated import comments_on
from pytest_limits.scan.sites.site import Site, withheld

# `{"password": 1024}` is more likely a table of lengths.
MAX_DIGITS_OF_A_LENGTH = 4

_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


def record_of(path: str, source: bytes, *, isolated: bool) -> Record | SourceError:
    try:
        sightings, marks, definitions, _, remarks = read(path, source, isolated=isolated)
    except SourceError as error:
        # Name the two causes that a parser's own message hides.
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return SourceError("the file is saved as UTF-16. Save it as UTF-8")
        if conflict := _CONFLICT.search(source):
            line = source.count(b"\n", 0, conflict.start()) + 1
            return SourceError("unresolved merge-conflict markers", line)
        return error
    sites = [_without_secret(sighting.site) for sighting in sightings]
    spans = [sighting.spans for sighting in sightings]
    comments = [(mark.line, mark.reason) for mark in marks]
    scores, remarks = list(map(own_score, sightings)), [*remarks, *comments_on(sightings, source)]
    # What is said of a secret may well repeat it.
    safe = [remark for remark in remarks if not _may_be_secret(sites[remark.site])]
    return Record.of(sites, spans, scores, comments, definitions, safe)


def _may_be_secret(site: Site) -> bool:
    return site.symbol == SECRET or is_credential("".join(site.names[:1]))


def _without_secret(site: Site) -> Site:
    """In code: ``API_KEY = 4815162342``, or the key in ``API_KEY_LIMITS = {"k3yacme": 5}``."""
    digits = site.figure.removeprefix("== ").removeprefix("!= ")
    is_long = digits.isdigit() and (len(digits) > MAX_DIGITS_OF_A_LENGTH or not is_round(digits))
    if is_long and is_credential("".join(site.names[:1])):
        return withheld(SECRET, site.shape, site.line)._replace(comment=site.comment)
    if site.shape in ("constant", "mapping") and "." in site.symbol and "/" not in site.symbol:
        written = tuple(site.symbol.split("."))
        if gone := set(written) - set(kept := screened_in_code(written)):
            names = [name for name in site.names if name not in gone]
            return site._replace(symbol=".".join(kept), names=names, aliases=(), held_as="")
    return site


def main() -> None:
    """A worker process: batches of files in on standard input, one line out for each file."""
    # Looking for cycles slows the parser down, so that is done once for each batch.
    gc.disable()
    sys.setrecursionlimit(RECURSION_FRAMES)
    while header := sys.stdin.buffer.readline():
        batch = [(path, sys.stdin.buffer.read(size)) for path, size in json.loads(header)]
        for path, content in batch:
            record = record_of(path, content, isolated=True)
            if isinstance(record, SourceError):
                print(json.dumps([str(record), record.line]), flush=True)
            else:
                print(record.line.decode(), end="", flush=True)
        gc.collect(0)
