"""Write a NOT_A_LIMIT comment into source, where it excludes one address and nothing else."""

from __future__ import annotations

import io
import re
import tokenize
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.figures.figure import Figure
from pytest_limits.sweep.candidate import MARKER
from pytest_limits.sweep.language import PYTHON, language_of
from pytest_limits.sweep.run import sweep_one

MAX_LINES_ABOVE = 10


def commented(address: str, content: bytes, reason: str) -> bytes:
    """Try each line from the figure's upward, and keep the first that a new sweep agrees with."""
    path = split(address)[0]
    comment = _encoded(path, content, reason)
    figures = sweep_one(path, content).figures
    while figure := next(
        (each for each in figures if each.address == address and not (each.comment or each.reads)),
        None,
    ):
        lines = content.splitlines(keepends=True)
        for index in reversed(range(max(figure.line - MAX_LINES_ABOVE, 0), figure.line)):
            with suppress(LimitsError):
                attempt = _inserted(lines, index, comment)
                after = sweep_one(path, attempt).figures
                newly = _excluded(after) - _excluded(figures)
                if set(newly) == {address} and _texts(after) == _texts(figures):
                    content, figures = attempt, after
                    break
        else:
            raise LimitsError(f"no comment can cover {address} alone. Use /not instead.")
    return content


def _encoded(path: str, content: bytes, reason: str) -> bytes:
    language = language_of(path) or PYTHON
    encoding = "utf-8"
    if language is PYTHON:
        encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0].removesuffix("-sig")
    try:
        return f"{language.comment} {MARKER}: {' '.join(reason.split())}".encode(encoding)
    except UnicodeError:
        raise LimitsError(f"{path} is in {encoding}, which cannot hold that reason") from None


def _inserted(lines: list[bytes], index: int, comment: bytes) -> bytes:
    start = re.match(rb"(\xef\xbb\xbf)?([ \t]*)", lines[index])
    assert start
    bom, indent = start[1] or b"", start[2]
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    added = bom + indent + comment + newline + lines[index].removeprefix(bom)
    return b"".join([*lines[:index], added, *lines[index + 1 :]])


def _excluded(figures: Sequence[Figure]) -> Counter[str]:
    return Counter(figure.address for figure in figures if figure.comment and not figure.reads)


def _texts(figures: Sequence[Figure]) -> Counter[tuple[str, str]]:
    return Counter((figure.address, figure.text) for figure in figures)
