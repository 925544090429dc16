"""Find the lines of a file that could hold a site, at the speed of a byte search.

This is only a shortcut: a test shows that walking every line finds the same sites.
"""

import re
import string
from collections.abc import Iterable, Iterator
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, may_name_a_limit
from pytest_limits.phrases import grouped
from pytest_limits.scan.sites.walk import MAX_SYNTAX_DEPTH

# The regex engine is fast only where it can skip ahead to a literal. So it searches a copy in
# which every digit is 0 and every capital is A.
_DIGITS, _CAPITALS = string.digits.encode(), string.ascii_uppercase.encode()
_CLASSES = bytes.maketrans(_DIGITS + _CAPITALS, b"0" * len(_DIGITS) + b"A" * len(_CAPITALS))
# Each match runs to the end of its line, since one is enough to mark it.
_NUMBER = re.compile(rb"0(?<![A0_]0)(?<![a-z][a-z]0)[^\n]*")
_NUMBER_AFTER_KEYWORD = re.compile(rb"0(?:(?<=i[fn]0)|(?<=or0)|(?<=[st]e0)|(?<=nd0)|(?<=rn0))")
_CONSTANT = re.compile(rb"AA(?<![a-zA0]AA)[A0_]*+(?![a-z(])[^\n]*")
_NONE_BY_POSITION = re.compile(rb"None(?<=[^\"'], None|   None)[,)]")
_IMPORT = re.compile(rb"import\b(?<!\wimport)")
_IN_NAMES = frozenset(f"{string.ascii_letters}{string.digits}_".encode())
_ONLY_NAMES = re.sub(rb"[^\w.\n]", b" ", bytes(range(256)).replace(b"[", b"."))
_NEGATION = bytes.maketrans(b"\0\1", b"\1\0")
_APPLYING = tuple(map(re.compile, (rb"<", rb">(?<!->)", rb"\[ *[:-]", rb":\]", rb"_settings\(\)")))
_LAST_NAME = re.compile(rb"^\w+")
_NAME_BYTES = 200  # NOT_A_LIMIT: room for any name, with the spaces after it
_STEM_BYTES = 5  # NOT_A_LIMIT: any length gives the same result
_NOT_NESTING = bytes(set(range(256)) - set(b"\n+-*/%@&|^~<>.([:"))


def lines_with_sites(text: bytes, names: Iterable[str]) -> bytearray:
    """One byte for each line, from 1, set where it has a number, a constant or one of ``names``."""
    classes = text.translate(_CLASSES)
    patterns = (_NUMBER, _NUMBER_AFTER_KEYWORD, _CONSTANT, _IMPORT)
    offsets = [match.start() for pattern in patterns for match in pattern.finditer(classes)]
    offsets += (none for none in occurrences(text, b"None", 0, len(text)) if _is_limit(text, none))
    offsets += (match.start() for match in _NONE_BY_POSITION.finditer(text))
    for name in ("maxsize", "inf", *names):
        offsets += words_at(text, name.encode(), 0, len(text))
    # Code cannot nest without operators. So a look at every thousandth one finds any code that
    # is deep enough for some Python versions to refuse it, and all of them refuse it alike.
    nesting = text.translate(None, _NOT_NESTING)
    probes = range(MAX_SYNTAX_DEPTH, len(nesting), MAX_SYNTAX_DEPTH)
    numbers = (*lines_at(text, sorted(offsets)), *lines_at(nesting, probes))
    return marked(numbers, nesting.count(b"\n") + 1)


def lines_that_may_apply(text: bytes, names: Iterable[str]) -> bytearray:
    """Those that compare, cut, read a setting, or have one of ``names`` or a limit's name."""
    # `config["rows"]` becomes the words `config.` and `rows`.
    spaced = text.translate(_ONLY_NAMES).replace(b".", b". ").decode()
    lines = list(map(str.split, spaced.split("\n")))
    written = set().union(*lines)
    telling = {*names, *filter(_names_a_limit_or_settings, written)}
    flags = bytearray([1, *map(telling.isdisjoint, lines)]).translate(_NEGATION)
    offsets = (match.start() for pattern in _APPLYING for match in pattern.finditer(text))
    for line in lines_at(text, sorted(offsets)):
        flags[line] = 1
    return flags


@cache
def _names_a_limit_or_settings(name: str) -> bool:
    return may_name_a_limit(name) or (name.endswith(".") and ends_in(name, words.SETTINGS))


def lines_naming(text: bytes, names: Iterable[str]) -> bytearray:
    offsets = (offset for name in names for offset in words_at(text, name.encode(), 0, len(text)))
    return marked(lines_at(text, sorted(offsets)), text.count(b"\n") + 1)


def marked(numbers: Iterable[int], last: int) -> bytearray:
    """One byte for each line up to the last, set for the lines with these numbers."""
    flags = bytearray(last + 1)
    for line in numbers:
        flags[line] = 1
    return flags


def every_line(text: bytes, names: Iterable[str]) -> bytearray:
    return bytearray(b"\1" * (text.count(b"\n") + 2))


def _is_limit(text: bytes, offset: int) -> bool:
    """Whether the None at this offset may be given to a limit's name, as in ``timeout=None``."""
    before = text[max(0, offset - _NAME_BYTES) : offset].rstrip(b" \t\r\n(")
    if not before.endswith(b"="):
        return False
    name = _LAST_NAME.search(before[:-1].rstrip()[::-1])
    return bool(name and may_name_a_limit(name[0][::-1].decode()))


def occurrences(text: bytes, needle: bytes, start: int, end: int) -> Iterator[int]:
    while (start := text.find(needle, start, end)) >= 0:
        yield start
        start += len(needle)


def occurrences_of_any(text: bytes, needles: Iterable[bytes]) -> Iterator[int]:
    """Those that begin alike, such as ``httpx.get`` and ``httpx.post``, share one search."""
    for stem, alike in grouped((needle[:_STEM_BYTES], needle) for needle in needles).items():
        start, wanted = -1, tuple(alike)
        while (start := text.find(stem, start + 1)) >= 0:
            if text.startswith(wanted, start):
                yield start


def words_at(text: bytes, word: bytes, start: int, end: int) -> Iterator[int]:
    """The occurrences that are no part of a longer name."""
    for first in occurrences(text, word, start, end):
        after = first + len(word)
        if _IN_NAMES.isdisjoint(text[first - 1 : first] + text[after : after + 1]):
            yield first


def lines_at(text: bytes, offsets: Iterable[int], start: int = 0, line: int = 1) -> Iterator[int]:
    """The line of each offset, counting on from ``line`` at the offset ``start``."""
    for offset in offsets:
        line += text.count(b"\n", start, offset)
        start = offset
        yield line
