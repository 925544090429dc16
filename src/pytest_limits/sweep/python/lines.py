"""Find the few lines of a file that could hold a figure, at the speed of a byte search."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import is_conversion
from pytest_limits.sweep.candidate import MAX_SYNTAX_DEPTH

# The regex engine is fast only where it can skip ahead to a literal. So it finds the candidates
# in a copy in which every digit is 0 and every capital is A, and judges them in the original.
_CLASSES = bytes.maketrans(
    (string.digits + string.ascii_uppercase).encode(),
    b"0" * len(string.digits) + b"A" * len(string.ascii_uppercase),
)
_NUMBER = re.compile(rb"0(?<!\w0)")
_CAPITALS = re.compile(rb"AA(?<![a-zA0]AA)[A0_]*+(?![a-z.(\[`]| (?!if|else|or|and)[A-Za-z])")
_NEEDLES = (
    re.compile(rb"from (?<=[ \t]from )[\w.]+ import\b"),
    re.compile(rb"import (?<=[ \t]import )[^\n(]* as "),
    re.compile(rb"maxsize"),
)

_DULL_NUMBER = re.compile(
    rb"(?<=[\w\])]\[)\d+\]"  # rows[0]
    rb"|(?:(?<=[=!+-]= )[01]|(?<=[a-z)] > )0)(?=[:,)\n]| and | or )"  # == 1, += 1, > 0
    rb"|(?<=_code=)\d+[,)]"
    rb"|(?<=utf-)8"
)
_ENDS_VALUE = re.compile(rb"[ \t]*(?:[,)}\n;#]|$)")
_BEFORE_NAME = frozenset(
    (string.ascii_letters + string.digits + string.whitespace + "_.(\\").encode()
)
_BOUND_WORD = re.compile("|".join(words.BOUNDS).upper().encode())
_UNITS = {word.upper().encode() for word in words.UNIT_NAMES}
_NOT_NESTING = bytes(set(range(256)) - set(b"\n+-*/%@&|^~<>.([:"))


def telling_lines(text: bytes) -> bytearray:
    """One byte for each line, from 1, which is set where the line needs a look."""
    classes = text.translate(_CLASSES)
    starts = (found.start() for found in _NUMBER.finditer(classes))
    offsets = [start for start in starts if not _DULL_NUMBER.match(text, start)]
    offsets += (at.start() for at in _CAPITALS.finditer(classes) if _is_telling(text, *at.span()))
    offsets += (found.start() for needle in _NEEDLES for found in needle.finditer(text))
    # Code cannot nest without operators. So a look at every thousandth one finds any code that
    # is deep enough for some Python versions to refuse it, and all of them refuse it alike.
    nesting = text.translate(None, _NOT_NESTING)
    probes = range(MAX_SYNTAX_DEPTH, len(nesting), MAX_SYNTAX_DEPTH)
    marked = bytearray(nesting.count(b"\n") + 2)
    for line in (*_lines_at(text, sorted(offsets)), *_lines_at(nesting, probes)):
        marked[line] = 1
    return marked


def _is_telling(text: bytes, start: int, end: int) -> bool:
    """A unit, a constant that is given to a name, or an environment variable for a limit."""
    if _ENDS_VALUE.match(text, end):
        before = start
        while before and text[before - 1] in _BEFORE_NAME:
            before -= 1
        if text[before - 1 : before] in (b"=", b":") or _is_after_comment(text, before, start):
            return True
    elif text[end : end + 1] in (b'"', b"'"):
        return _BOUND_WORD.search(text, start, end) is not None
    name = text[start:end]
    return name.rpartition(b"_")[2] in _UNITS and is_conversion(name.decode())


def _is_after_comment(text: bytes, before: int, start: int) -> bool:
    """A comment hides what stands before the name, so the name has to be looked at."""
    line_end = text.find(b"\n", before, start)
    return line_end >= 0 and b"#" in text[text.rfind(b"\n", 0, before) + 1 : line_end]


def _lines_at(text: bytes, offsets: Iterable[int]) -> Iterator[int]:
    line, start = 1, 0
    for offset in offsets:
        line += text.count(b"\n", start, offset)
        start = offset
        yield line
