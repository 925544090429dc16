"""Find where the values of configuration and markup stand in their file.

Few parsers say exactly where a value is, and none counts the quotes or the template's actions that
were taken out before it. So a reader gives only a column to look from, and each value takes the
first copy of its text there that no earlier value took. That tells the 30s of ``[30, 30]`` apart.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pytest_limits.scan.sites.site import Site, Span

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

    def piece(self, start: int, end: int | None = None) -> Scalar:
        """Like ``text[start:end]``."""
        line_start = self.text.rfind("\n", 0, start) + 1
        column = start - line_start if line_start else self.column + start
        return Scalar(self.text[start:end], self.line + self.text.count("\n", 0, start), column)

    def pieces(self, pattern: re.Pattern[str]) -> Iterator[Scalar]:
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


def spans_of(sites: Sequence[WrittenSite], lines: Sequence[str]) -> Iterator[list[Span]]:
    """Each site's spans. One whose value is not on its own line gets that line's text."""
    located = _located({value for _, values in sites for value in values}, lines)
    whole_line = cache(lambda number: _unindented(number, _line(lines, number)))
    for site, values in sites:
        spans = sorted(filter(None, map(located.get, values)))
        yield spans if spans and spans[0].line == site.line else [whole_line(site.line)]


def _located(values: Iterable[Scalar], lines: Sequence[str]) -> dict[Scalar, Span]:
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
    start = len(line) - len(line.lstrip()) + 1
    return Span(number, start, number, start + len(line.strip()))


def _line(lines: Sequence[str], number: int) -> str:
    """A parser may count more lines than there are, since to it an escaped line end is one too."""
    return lines[number - 1] if number <= len(lines) else ""
