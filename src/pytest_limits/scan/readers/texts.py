"""What the readers of configuration and markup share: both find their sites line by line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from re import Pattern
from typing import NamedTuple

from pytest_limits.errors import FigureError, SourceError
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.value import identity
from pytest_limits.scan.readers.marks import reason_in
from pytest_limits.scan.sites.site import Contents, Definitions, Mark, Sighting, Site, Span

# The 3 of `s3` or of `3.5` is no value. That of `-t3` or of `-Xmx3` is.
_INSIDE_WORD = re.compile(r"(?<=[\w.])(?<!-[A-Za-z])(?<!-Xm[sx])(?:\w|\.\d)")


class Scalar(NamedTuple):
    """A piece of a file's text, such as a value or a word of a command."""

    text: str
    line: int
    column: int = 0
    """At least this many characters stand before it on its line."""
    written: str = ""
    """How the file spells it, if that is not ``text``: ``1_000`` for 1000."""

    def piece(self, start: int, end: int | None = None) -> "Scalar":
        """Like ``text[start:end]``."""
        line_start = self.text.rfind("\n", 0, start) + 1
        column = start - line_start if line_start else self.column + start
        return Scalar(self.text[start:end], self.line + self.text.count("\n", 0, start), column)

    def pieces(self, pattern: Pattern[str]) -> Iterator["Scalar"]:
        """Like ``pattern.findall(text)``."""
        text, line, line_start, previous = self.text, self.line, -self.column, 0
        for match in pattern.finditer(text):
            start = match.start()
            if line_ends := text.count("\n", previous, start):
                line, line_start = line + line_ends, text.rfind("\n", 0, start) + 1
            previous = start
            yield Scalar(match[0], line, start - line_start)


class WrittenSite(NamedTuple):
    site: Site
    values: Sequence[Scalar]
    """One for each part of its figure. A program's own default has none."""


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
    sites: Iterable[WrittenSite], text: str, comments: list[tuple[int, str]], no_code: Pattern[str]
) -> Contents:
    """``comments`` come with their lines. ``no_code`` matches a blank line or a comment's."""
    lines = text.split("\n")
    reasons = ((line, reason_in(f"# {comment}")) for line, comment in comments)
    marks = {line: Mark(line, reason, ()) for line, reason in reasons if reason is not None}
    covered = _covered_lines(lines, marks, no_code)
    ordered = sorted(sites, key=lambda written: written.site.line)
    sightings = [
        Sighting(_stated(site, covered.get(site.line, 0)), [(site.line, 0)], list, spans)
        for (site, _), spans in zip(ordered, _spans_of(ordered, lines), strict=True)
    ]
    return Contents(sightings, list(marks.values()), Definitions({}, (), {}, {}, {}, {}, {}))


def _covered_lines(lines: list[str], marks: Iterable[int], no_code: Pattern[str]) -> dict[int, int]:
    """A comment covers its line or, standing alone, the next, with all that is indented below."""
    covered = {}
    for mark in marks:
        first = mark
        while first < len(lines) and no_code.match(lines[first - 1].lstrip()):
            first += 1
        last, depth = first, _indentation(lines[first - 1])
        while last < len(lines) and (_indentation(lines[last]) > depth or not lines[last].strip()):
            last += 1
        covered.update(dict.fromkeys(range(first, last + 1), mark))
    return covered


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _stated(site: Site, comment: int) -> Site:
    try:
        identity(site.figure)
    except FigureError as error:
        return site._replace(figure=OPAQUE.text, problem=str(error), comment=comment)
    return site._replace(comment=comment) if comment else site


def _spans_of(sites: Sequence[WrittenSite], lines: Sequence[str]) -> Iterator[list[Span]]:
    """Each site's spans. One whose value is not on its own line gets that line's text."""
    located = _located({value for _, values in sites for value in values}, lines)
    whole_line = cache(lambda number: _unindented(number, _line(lines, number)))
    for site, values in sites:
        spans = sorted(filter(None, map(located.get, values)))
        yield spans if spans and spans[0].line == site.line else [whole_line(site.line)]


def _located(values: Iterable[Scalar], lines: Sequence[str]) -> dict[Scalar, Span]:
    """Few parsers say exactly where a value is, and none counts the quotes or a template's actions
    that were taken out before it. So a reader gives only a column to look from, and a value takes
    its first copy there that no earlier value took. That tells the 30s of ``[30, 30]`` apart.
    """
    spans = {}
    searched: dict[int, int] = {}  # How far, on each line. So a long line is searched only once.
    for value in sorted(values, key=lambda value: (value.column, value.text)):
        line, text = _line(lines, value.line), value.written or value.text
        start = _find_word(text, line, max(value.column, searched.get(value.line, 0)))
        searched[value.line] = len(line)
        if start >= 0:
            end = searched[value.line] = start + len(text)
            spans[value] = Span(value.line, start + 1, value.line, end + 1)
    return spans


def _find_word(word: str, line: str, start: int) -> int:
    """Like ``line.find``, but it passes over the 30 of 300."""
    while (start := line.find(word, start)) >= 0:
        if not (_INSIDE_WORD.match(line, start) or _INSIDE_WORD.match(line, start + len(word))):
            break
        start += 1
    return start


def _unindented(number: int, line: str) -> Span:
    start = _indentation(line) + 1
    return Span(number, start, number, start + len(line.strip()))


def _line(lines: Sequence[str], number: int) -> str:
    """A parser may count more lines than there are, since to it an escaped line end is one too."""
    return lines[number - 1] if number <= len(lines) else ""
