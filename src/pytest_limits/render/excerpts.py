"""The source around a figure, and the comment beside it."""

from __future__ import annotations

import re
from functools import cache

from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import name_of
from pytest_limits.repository.project import Project
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.readers.language import CONFIG, MARKUP, PYTHON, language_of
from pytest_limits.scan.readers.marks import MARKER

CONTEXT_LINES = 3
MAX_EXCERPT_CHARS = 160

_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`"""
_TRAILING = {
    True: re.compile(rf"{_STRING}|#(.*)"),
    False: re.compile(rf"{_STRING}|//(.*)|/\*(.*?)\*/"),
}
_ALONE = {
    True: re.compile(r"\s*#:?(.*)"),
    False: re.compile(r"\s*(?:///?|/\*\*?|\*(?!/)|(?=\*/))(.*?)(?:\*/)?\s*$"),
}
_DOCSTRING = re.compile(r'(?s)\s*"""(.*?)"""')
# A directive to some tool, a ruled line, or code that is commented out.
_NO_REASON = re.compile(
    rf"{MARKER}|^(?:noqa|nosec|type:|pragma|fmt:|pylint|pyright|eslint|prettier|@ts-|biome|!|-\*-)"
    r"|^[-=#*~ ]*$|^[\w.]+(?:: \w+)? = |[;{]$"
)


class Excerpts:
    def __init__(self, project: Project, selection: Selection) -> None:
        self._project, self._selection = project, selection
        self.lines = cache(self._lines)

    def around(self, figures: list[Figure]) -> dict[int, str]:
        """By line number."""
        lines = self.lines(figures[0].path)
        spans = (range(at.line - CONTEXT_LINES, at.line + CONTEXT_LINES + 1) for at in figures)
        numbers = sorted({each for span in spans for each in span if 0 < each <= len(lines)})
        return {number: shortened(lines[number - 1]) for number in numbers}

    def comment_beside(self, figure: Figure) -> str:
        """After it on its line, else in the docstring below a constant, else just above it."""
        if language_of(figure.path) in (CONFIG, MARKUP):
            return ""
        lines, is_python = self.lines(figure.path), language_of(figure.path) is PYTHON
        own = "".join(lines[figure.line - 1 : figure.line])
        trailing = [at[at.lastindex] for at in _TRAILING[is_python].finditer(own) if at.lastindex]
        below = (
            _DOCSTRING.match("\n".join(lines[figure.line :])) if "/" not in figure.symbol else None
        )
        above = []
        for line in reversed(lines[: figure.line - 1]):
            if not (alone := _ALONE[is_python].match(line)):
                break
            above.append(alone[1])
        for pieces in ("".join(trailing).split(" # "), [below[1]] if below else [], above[::-1]):
            if kept := [each for each in pieces if not _NO_REASON.search(each.strip())]:
                return " ".join(" ".join(kept).split())
        return ""

    def _lines(self, path: str) -> list[str]:
        """Configuration holds secrets, so of that only the keys and figures of limits are shown."""
        lines = (self._project.read(path) or b"").splitlines()
        if language_of(path) is not CONFIG:
            return [each.decode("utf-8-sig", "replace") for each in lines]
        selection = self._selection
        shown: list[list[str]] = [[] for _ in range(len(lines) + 1)]
        for figure in selection.decisions.figures_in(path):
            if figure.address in selection.limits or figure.address in selection.excluded:
                by_default = " (by default)" * (figure.shape == "implicit")
                shown[figure.line - 1].append(
                    f"{name_of(figure.address)} = {figure.text}{by_default}"
                )
        return ["; ".join(dict.fromkeys(each)) for each in shown]


def shortened(line: str) -> str:
    text = line.rstrip()
    return text if len(text) <= MAX_EXCERPT_CHARS else f"{text[:MAX_EXCERPT_CHARS]}..."
