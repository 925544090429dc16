"""What the readers of configuration and markup share: pieces of a text, and their places in it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from re import Pattern
from typing import NamedTuple

from pytest_limits.errors import FigureError, SourceError
from pytest_limits.figures.address import TEXT
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.shapes import Shape
from pytest_limits.figures.value import identity
from pytest_limits.scan.readers.marks import reason_in
from pytest_limits.scan.sites.site import (
    Contents,
    Definitions,
    Mark,
    Sighting,
    Site,
    Span,
    withheld,
)

DIGIT = re.compile(r"[0-9]")
# From the first number of a line to its last digit. The 3 of `s3` is part of a name.
_NUMBERS_OF_A_LINE = re.compile(r"[0-9](?<!\w[0-9])(?:[^\n]*[0-9])?")
_QUOTED = re.compile(r"""(?sx)\s*+(?:
    "{3}(.*)"{3} | '{3}(.*)'{3} | "((?:[^"\\]|\\.)*+)" | '([^']*+)'
)\s*+""")


class Scalar(NamedTuple):
    """A piece of a file's text, just as it is written there: a value, or a word of a command."""

    text: str
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def piece(self, start: int, end: int | None = None) -> "Scalar":
        """Like ``text[start:end]``."""
        return Scalar(self.text[start:end], self.start + start)

    def pieces(self, pattern: Pattern[str]) -> Iterator["Scalar"]:
        return (self.piece(*match.span()) for match in pattern.finditer(self.text))

    def stripped(self, characters: str | None = None) -> "Scalar":
        rest = self.text.lstrip(characters)
        return Scalar(rest.rstrip(characters), self.end - len(rest))

    def unquoted(self) -> "Scalar":
        quoted = _QUOTED.fullmatch(self.text)
        return self.piece(*quoted.span(quoted.lastindex or 0)) if quoted else self.stripped()

    def without(self, pieces: Iterable["Scalar"]) -> "Scalar":
        """With spaces in place of some of its pieces."""
        kept, done = [], 0
        for start, end in sorted(
            {(one.start - self.start, one.end - self.start) for one in pieces}
        ):
            if end > done:
                start = max(start, done)
                kept += [self.text[done:start], blanked(self.text[start:end])]
                done = end
        return Scalar("".join(kept) + self.text[done:], self.start)


class WrittenSite(NamedTuple):
    site: Site
    """Its line is still to be filled in."""
    values: Sequence[Scalar]
    """One for each part of its figure. An empty one stands for its line, as for a default."""


def text_of(source: bytes) -> str:
    if b"\0" in source:
        raise SourceError("holds NUL bytes, so it is no text in UTF-8")
    return source.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def blanked(text: str, filler: str = " ") -> str:
    """In place of a text, so that all else keeps its line and its column."""
    return "\n".join(filler * len(line) for line in text.split("\n"))


def blank(match: re.Match[str]) -> str:
    """The same, for ``re.sub``."""
    return blanked(match[0])


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


@cache
def name_in(text: str) -> str:
    """Text as it can stand in an address: ``/api/files`` gives ``api_files``."""
    return re.sub(r"[^\w.@-]+", "_", text).strip("_.")


def accounted_for(sites: list[WrittenSite], code: Scalar, shape: Shape) -> list[WrittenSite]:
    """The sites, and one more for each line with a number that is in none of them.

    ``code`` is the whole file, with spaces in place of its comments.
    """
    rest = code.without(value for _, values in sites for value in values)
    text = withheld(TEXT, shape)
    return sites + [WrittenSite(text, [numbers]) for numbers in rest.pieces(_NUMBERS_OF_A_LINE)]


def contents_of(
    sites: Iterable[WrittenSite], text: str, comments: Iterable[Scalar], no_code: Pattern[str]
) -> Contents:
    """``no_code`` matches a blank line or a comment's."""
    lines = _Lines(text)
    reasons = ((lines.number_at(one.start), reason_in(f"# {one.text}")) for one in comments)
    marks = {line: Mark(line, reason, ()) for line, reason in reasons if reason is not None}
    covered = lines.covered_by(marks, no_code)
    sightings = []
    for site, values in sites:
        spans = sorted(map(lines.span_of, values))
        line = spans[0].line
        site = _stated(site._replace(line=line, comment=covered.get(line, 0)))
        sightings.append(Sighting(site, [(line, 0)], list, spans))
    sightings.sort(key=lambda sighting: sighting.site.line)
    return Contents(sightings, list(marks.values()), Definitions({}, (), {}, {}, {}, {}, {}))


def _stated(site: Site) -> Site:
    try:
        identity(site.figure)
    except FigureError as error:
        return site._replace(figure=OPAQUE.text, problem=str(error))
    return site


class _Lines:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._unindented = cache(self._whole)

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def span_of(self, value: Scalar) -> Span:
        first, last = self.number_at(value.start), self.number_at(value.end)
        if not value.text:
            return self._unindented(first)
        return Span(first, self._column(first, value.start), last, self._column(last, value.end))

    def _column(self, number: int, offset: int) -> int:
        return offset - self._starts[number - 1] + 1

    def _whole(self, number: int) -> Span:
        return self.span_of(Scalar(self._lines[number - 1], self._starts[number - 1]).stripped())

    def covered_by(self, marks: Iterable[int], no_code: Pattern[str]) -> dict[int, int]:
        """A comment covers its line or, standing alone, the next, and all that is indented below.

        For each line that is covered, this gives the line of the nearest such comment.
        """
        marked, covered = set(marks), {}
        open_marks: list[tuple[int, int]] = []  # Each with the indentation of the line it is for.
        waiting = 0
        for number, line in enumerate(self._lines if marked else (), 1):
            waiting, code = number if number in marked else waiting, line.lstrip()
            if not no_code.match(code):
                depth = len(line) - len(code)
                while open_marks and open_marks[-1][1] >= depth:
                    open_marks.pop()
                open_marks += [(waiting, depth)] if waiting else []
                waiting = 0
            if open_marks:
                covered[number] = open_marks[-1][0]
        return covered
