"""Turn one file's bytes into its record. The result depends on nothing else."""

import codecs
import re

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import read
from pytest_limits.scan.signs.weights import own_score
from pytest_limits.scan.sites.record import Record

_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


def record_of(path: str, source: bytes, *, isolated: bool) -> Record | SourceError:
    try:
        sightings, marks, definitions = read(path, source, isolated=isolated)
    except SourceError as error:
        # Name the two causes that a parser's own message hides.
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return SourceError("the file is saved as UTF-16. Save it as UTF-8")
        if conflict := _CONFLICT.search(source):
            line = source.count(b"\n", 0, conflict.start()) + 1
            return SourceError("unresolved merge-conflict markers", line)
        return error
    sites = [sighting.site for sighting in sightings]
    spans = [sighting.spans for sighting in sightings]
    comments = [(mark.line, mark.reason) for mark in marks]
    return Record.of(sites, spans, list(map(own_score, sightings)), comments, definitions)
