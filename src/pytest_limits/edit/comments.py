"""Write a NOT_A_LIMIT comment into source, where it excludes one address and nothing else."""

from __future__ import annotations

import io
import re
import tokenize
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pytest_limits.compare.selection import select
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.readers.marks import comment_for
from pytest_limits.scan.sweep.run import Sweep, with_file

MAX_LINES_ABOVE = 10


# A coding line, or a comment that speaks of the line after it, must keep its place.
_CODING = re.compile(rb"coding[:=]")
_ABOUT_NEXT_LINE = re.compile(
    rb"next-line|@ts-(?:ignore|expect-error)|(?:prettier|biome|deno-lint)-ignore|ignore next"
)
_CODING_LINES = 2  # NOT_A_LIMIT: Python looks for a coding line this far


def commented(
    address: str, content: bytes, reason: str, swept: Sweep, inventory: Inventory
) -> bytes:
    """Try each line from the figure's upward, and keep the first that a new sweep agrees with."""
    path = split(address)[0]

    def figures_in(source: bytes) -> list[Figure]:
        selection = select(with_file(swept, path, source), inventory)
        groups = (*selection.limits.values(), *selection.excluded.values())
        return [each for found in groups for each in found if each.path == path]

    figures = figures_in(content)
    while figure := next((at for at in figures if at.address == address and not at.comment), None):
        lines, comment = content.splitlines(keepends=True), _encoded(figure, content, reason)
        for index in reversed(range(max(figure.line - MAX_LINES_ABOVE, 0), figure.line)):
            with suppress(LimitsError):
                attempt = _inserted(lines, index, comment)
                after = figures_in(attempt)
                newly = _excluded(after) - _excluded(figures)
                if set(newly) == {address} and _texts(after) == _texts(figures):
                    content, figures = attempt, after
                    break
        else:
            raise LimitsError(f"no comment can cover {address} alone. Use /not instead.")
    return content


def _encoded(figure: Figure, content: bytes, reason: str) -> bytes:
    path, encoding = figure.path, "utf-8"
    comment = comment_for(path, figure.shape, " ".join(reason.split()))
    if not comment or any(end in reason for end in ("-->", "#}", "</script")):
        raise LimitsError(f"no comment in {path} can hold that reason. Use /not instead.")
    if language_of(path) is PYTHON:
        encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0].removesuffix("-sig")
    try:
        return comment.encode(encoding)
    except UnicodeError:
        raise LimitsError(f"{path} is in {encoding}, which cannot hold that reason") from None


def _inserted(lines: list[bytes], index: int, comment: bytes) -> bytes:
    is_early = index < _CODING_LINES
    if is_early and any(map(_CODING.search, [comment, *lines[index:_CODING_LINES]])):
        raise LimitsError("the comment would become or displace a coding line")
    if lines[index].startswith(b"#!") or (index and _is_directive(lines[index - 1])):
        raise LimitsError("the comment would part a directive from its line")
    start = re.match(rb"(\xef\xbb\xbf)?([ \t]*)", lines[index])
    assert start
    bom, indent = start[1] or b"", start[2]
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    added = bom + indent + comment + newline + lines[index].removeprefix(bom)
    return b"".join([*lines[:index], added, *lines[index + 1 :]])


def _is_directive(line: bytes) -> bool:
    return line.lstrip().startswith((b"#", b"/", b"{/")) and bool(_ABOUT_NEXT_LINE.search(line))


def _excluded(figures: Sequence[Figure]) -> Counter[str]:
    return Counter(figure.address for figure in figures if figure.comment)


def _texts(figures: Sequence[Figure]) -> Counter[tuple[str, str]]:
    return Counter((figure.address, figure.text) for figure in figures)
