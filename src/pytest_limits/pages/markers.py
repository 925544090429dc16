"""Find the markers in a Markdown document. Those inside code are examples, and are left alone."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"

_MARKER = re.compile(
    r"(?<![`\\])(`+)(?!`)(?:(?!\n\s*\n|\n *<!--)[\s\S])+?(?<!`)\1(?!`)"
    r"|<!--\s*limits:(?P<kind>\w+)(?P<argument>(?:(?!-->).)*)-->"
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")


class Marker(NamedTuple):
    kind: str
    """``figure``, ``begin``, or whatever else was written."""
    argument: str
    line: int
    start: int
    inside: tuple[int, int] | None
    """What stands between it and its end marker. None if it has none."""


def markers_in(text: str) -> Iterator[Marker]:
    starts = [0, *accumulate(map(len, _LINE.findall(text)))]
    found = [each for each in _MARKER.finditer(_without_code_blocks(text)) if each["kind"]]
    for before, marker, after in zip([None, *found], found, [*found[1:], None], strict=False):
        if marker["kind"] != "end" or not before or before["kind"] == "end":
            is_closed = after and after["kind"] == "end" and marker["kind"] != "end"
            inside = (marker.end(), after.start()) if after and is_closed else None
            line = bisect_right(starts, marker.start())
            yield Marker(marker["kind"], marker["argument"].strip(), line, marker.start(), inside)


def _without_code_blocks(text: str) -> str:
    lines = _LINE.findall(text)
    for token in MarkdownIt().disable("inline").parse(text.removeprefix("\ufeff")):
        if token.type in ("fence", "code_block") and token.map:
            for at in range(*token.map):
                lines[at] = "\n" * len(lines[at])
    return "".join(lines)
