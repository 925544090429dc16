"""What a name says about the number it holds."""

from __future__ import annotations

import re
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.units import unit_named

_WORD = re.compile(r"[KMGT]iB|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")
_GLUED = {first + last: (first, last) for first in words.GLUED_FIRST for last in words.GLUED_LAST}
_LIMIT_WORDS = words.BOUNDS | words.POLICIES | words.ATTEMPTS | words.TIMES
_CONNECTIVES = frozenset("per in to a an one of".split())
# What follows one of these says when or for what, and cannot take a limit word back.
_PREPOSITIONS = frozenset("after before between for on per until when".split())
# MAX_SIZE_OF_FILES and timeout_for_workers count no files and no workers.
_OTHER_MEASURES = words.TIMES | words.SIZE_UNITS | {"size", "length", "len"}
_CONSTANT = re.compile(r"(?:[A-Z0-9_]*_)?[A-Z]{2}[A-Z0-9_]*")


@cache
def words_of(name: str) -> tuple[str, ...]:
    """Split snake_case, camelCase, ``--kebab-case`` and glued names such as ``maxlen``."""
    found: list[str] = []
    for word in map(str.lower, _WORD.findall(name.replace("imeOut", "imeout"))):
        if word in _GLUED:
            found += _GLUED[word]
        else:
            endings = (
                split for ending, split in words.GLUED_ENDINGS.items() if word.endswith(ending)
            )
            found += next(endings, (word,))
    return tuple(found)


def says(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name))


def ends_in(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name)[-1:])


@cache
def looks_constant(name: str) -> bool:
    """Whether a name that is read, such as ``HOUR`` or ``units.HOUR``, is a constant's."""
    return _CONSTANT.fullmatch(name.rpartition(".")[2]) is not None


@cache
def is_conversion(name: str) -> bool:
    """``HOUR``, ``ONE_DAY_IN_SECONDS`` and ``BYTES_PER_MB`` hold nothing but units."""
    found = set(words_of(name)) - _CONNECTIVES
    is_rate = "per" in words_of(name) and len({word in words.SIZE_NAMES for word in found}) > 1
    return bool(found) and found <= words.UNIT_NAMES and not is_rate


@cache
def has_limit_word(name: str) -> bool:
    """A loose test, for choosing what to look at. It decides nothing."""
    return says(name, _LIMIT_WORDS)


@cache
def is_bound(name: str) -> bool:
    """Whether a name states a limit outright, as ``max_rows`` and ``read_timeout`` do."""
    if "." in name and name.rpartition(".")[2][:1].isupper():
        return False  # The path of a class, which registries use as a key.
    found = [word for word in words_of(name) if word != "default"]
    # In max_retries_on_error the last word that counts is retries. In retry_on_codes it is codes.
    at = next((at for at, word in enumerate(found) if at and word in _PREPOSITIONS), len(found))
    if found[-1:] not in (["codes"], ["statuses"]):
        found = found[:at]
    if not found or found[-1] in words.LABELS or found[-1] in words.LAYOUT:
        return False
    return not words.BOUNDS.isdisjoint(found)


@cache
def is_switched_off_limit(name: str) -> bool:
    """Whether ``None`` under this name is a limit that is off, and not merely unset state."""
    found = [word for word in words_of(name) if word not in words.UNIT_SUFFIXES | {"default"}]
    stated = {"max", "maximum"}.intersection(found) or words.BOUNDS.intersection(found[-1:])
    return is_bound(name) and bool(stated or words.FLOORS.intersection(found[:1]))


@cache
def is_time(name: str) -> bool:
    return says(name, words.TIMES)


@cache
def unit_of(name: str) -> str:
    """The unit that a name's last word states, in its standard spelling."""
    found = words_of(name)
    if found[-2:-1] == ("per",) or not found:
        return ""
    if found[-1] in words.UNIT_SUFFIXES:
        # A lone s also ends metres per second, so it needs a word of time beside it.
        return unit_named(found[-1]).name if found[-1] != "s" or is_time(name) else ""
    is_count = found[-1] in words.COUNTED and not says(name, _OTHER_MEASURES)
    return found[-1] if is_count else ""
