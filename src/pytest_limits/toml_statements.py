"""Split valid TOML into its statements, with every byte accounted for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import tomli

Key = tuple[str, ...]

STRING = (
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|'{3}[\s\S]*?'{3,5}'''
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\'"""
)
_TOKEN = re.compile(rf"{STRING}|#[^\r\n]*|[\[\]{{}}\n]")
_KEY_PART = r"""[A-Za-z0-9_-]+|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_KEY = rf"(?:{_KEY_PART})(?:[ \t]*\.[ \t]*(?:{_KEY_PART}))*"
_START = re.compile(rf"[ \t]*+(?P<bracket>\[\[?)?[ \t]*+(?P<key>{_KEY})(?:[ \t]*=[ \t]*)?")


@dataclass(eq=False, slots=True)
class Statement:
    kind: Literal["header", "pair", "comment", "blank"]
    text: str
    """With its line end."""
    line: int = 0
    key: Key = ()
    """From the root. An item of an array of tables has its index in the key."""
    key_span: tuple[int, int] = (0, 0)
    value_span: tuple[int, int] = (0, 0)
    comments: tuple[str, ...] = ()

    @property
    def inner_comments(self) -> tuple[str, ...]:
        """Those inside a value that spans lines."""
        is_trailed = self.text[self.value_span[1] :].lstrip().startswith("#")
        return self.comments[:-1] if is_trailed else self.comments


def statements(text: str, table: Key = ()) -> Iterator[Statement]:
    counts: dict[Key, int] = {}
    line = 1
    for piece, comments, value_end in _pieces(text):
        if not (start := _START.match(piece)):
            yield Statement("comment" if comments else "blank", piece, line, comments=comments)
        else:
            key = tuple(map(string_value, re.findall(_KEY_PART, start["key"])))
            if start["bracket"] == "[[":
                counts[key] = counts.get(key, -1) + 1
                key = (*key, str(counts[key]))
            spans = start.span("key"), (start.end(), value_end)
            if start["bracket"]:
                table = key
                yield Statement("header", piece, line, key, *spans, comments)
            else:
                yield Statement("pair", piece, line, table + key, *spans, comments)
        line += piece.count("\n")


def _pieces(text: str) -> Iterator[tuple[str, tuple[str, ...], int]]:
    """Each statement's text, its comments, and where it ends short of a last comment."""
    start = depth = 0
    end: int | None = None
    comments: list[str] = []
    for token in _TOKEN.finditer(text + "\n"):
        first = token[0][0]
        if first == "#":
            comments.append(token[0])
            end = None if depth else token.start()
        elif first in "[]{}":
            depth += 1 if first in "[{" else -1
        elif first == "\n" and not depth:
            if piece := text[start : token.end()]:
                code = text[start : token.start() if end is None else end]
                yield piece, tuple(comments), len(code.rstrip())
            start, end, comments = token.end(), None, []


def string_value(written: str) -> str:
    if written[0] not in "\"'":
        return written
    if "\\" in written or written[1:3] == written[0] * 2:
        return str(tomli.loads(f"value = {written}")["value"])
    return written[1:-1]
