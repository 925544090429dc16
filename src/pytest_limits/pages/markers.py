"""Find the markers in a Markdown document. Those inside code are examples, and are left alone."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt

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
    """An end that closes nothing is a marker of its own, so that it is reported."""
    starts = [0, *accumulate(map(len, _LINE.findall(text)))]
    waiting = deque(tag for tag in _MARKER.finditer(_without_code_blocks(text)) if tag["kind"])
    while waiting:
        tag, inside = waiting.popleft(), None
        if tag["kind"] != "end" and waiting and waiting[0]["kind"] == "end":
            inside = tag.end(), waiting.popleft().start()
        line = bisect_right(starts, tag.start())
        yield Marker(tag["kind"], tag["argument"].strip(), line, tag.start(), inside)


def _without_code_blocks(text: str) -> str:
    lines = _LINE.findall(text)
    for token in MarkdownIt().disable("inline").parse(text.removeprefix("\ufeff")):
        if token.type in ("fence", "code_block") and token.map:
            for index in range(*token.map):
                lines[index] = "\n" * len(lines[index])
    return "".join(lines)
