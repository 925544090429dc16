"""What the readers of configuration and markup share: both find their sites line by line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from pytest_limits.errors import FigureError, SourceError
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.value import identity
from pytest_limits.scan.readers.spans import WrittenSite, spans_of
from pytest_limits.scan.sites.site import Contents, Definitions, Mark, Sighting, Site

NO_DEFINITIONS = Definitions({}, (), {}, {}, {}, {})


def text_of(source: bytes) -> str:
    if b"\0" in source:
        raise SourceError("holds NUL bytes, so it is no text in UTF-8")
    return source.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def blank(match: re.Match[str]) -> str:
    """For ``re.sub``: spaces in place of a match, so that all else keeps its line and column."""
    return re.sub(r"[^\n]", " ", match[0])


@cache
def name_in(text: str) -> str:
    """Text as it can stand in an address: ``/api/files`` gives ``api_files``."""
    return re.sub(r"[^\w.@-]+", "_", text).strip("_.")


def contents_of(
    sites: Iterable[WrittenSite], text: str, reasons: Mapping[int, str], opening: re.Pattern[str]
) -> Contents:
    """``reasons`` has the NOT_A_LIMIT comments by line. ``opening`` matches a line that is one."""
    lines = text.split("\n")
    covered = _covered_lines(lines, reasons, opening)
    ordered = sorted(sites, key=lambda written: written.site.line)
    sightings = [
        Sighting(_stated(site, covered.get(site.line, 0)), [(site.line, 0)], list, spans)
        for (site, _), spans in zip(ordered, spans_of(ordered, lines), strict=True)
    ]
    marks = [Mark(line, reason, ()) for line, reason in reasons.items()]
    return Contents(sightings, marks, NO_DEFINITIONS)


def _covered_lines(
    lines: Sequence[str], comments: Iterable[int], opening: re.Pattern[str]
) -> dict[int, int]:
    """A comment covers its line or, standing alone, the next, with all that is indented below."""
    covered = {}
    for comment in sorted(comments):
        first = comment
        while first < len(lines) and (
            not (text := lines[first - 1].lstrip()) or opening.match(text)
        ):
            first += 1
        last, depth = first, _indentation(lines[first - 1])
        while last < len(lines) and (_indentation(lines[last]) > depth or not lines[last].strip()):
            last += 1
        covered.update(dict.fromkeys(range(first, last + 1), comment))
    return covered


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _stated(site: Site, comment: int) -> Site:
    try:
        identity(site.figure)
    except FigureError as error:
        return site._replace(figure=OPAQUE.text, problem=str(error), comment=comment)
    return site._replace(comment=comment) if comment else site
