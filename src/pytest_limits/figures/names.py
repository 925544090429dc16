"""What a name says about the number it holds."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.units import unit_named

_WORD = re.compile(r"[KMGT]iB|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")
_CONSTANT = re.compile(r"_*[A-Z]{2}[A-Z0-9_]*")


@cache
def words_of(name: str) -> tuple[str, ...]:
    """Split snake_case, camelCase, ``--kebab-case`` and glued names such as ``maxlen``."""
    found: list[str] = []
    for word in map(str.lower, _WORD.findall(name)):
        glued = (first for first in words.GLUED_FIRST if _is_glued(first, word))
        if first := next(glued, None):
            found += [first, word.removeprefix(first)]
        elif word.endswith(("timeout", "limit")):
            found.append("timeout" if word.endswith("timeout") else "limit")
        else:
            found.append(word)
    return tuple(found)


def _is_glued(first: str, word: str) -> bool:
    return word.startswith(first) and word.removeprefix(first) in words.GLUED_LAST


def says(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name))


def ends_in(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name)[-1:])


def looks_constant(name: str) -> bool:
    """Whether a name that is read, such as ``HOUR`` or ``units.HOUR``, is a constant's."""
    return _CONSTANT.fullmatch(name.rpartition(".")[2]) is not None


def is_conversion(name: str) -> bool:
    """``HOUR``, ``ONE_DAY_IN_SECONDS`` and ``BYTES_PER_MB`` hold nothing but units."""
    found = set(words_of(name)) - words.CONNECTIVES
    return bool(found) and found <= words.UNIT_NAMES


@cache
def is_bound(name: str) -> bool:
    """Whether a name states a limit outright, as ``max_rows`` and ``read_timeout`` do."""
    found = words_of(name)
    if not found or found[-1] in words.NEVER_LIMITS:
        return False
    if {"max", "maximum", "min", "minimum"}.intersection(found):
        is_layout = found[-1] in words.LAYOUT or found[0] in ("x", "y", "z")
        is_label = found[-1] in words.LABELS and found[-2:-1] not in (("max",), ("maximum",))
        return not is_layout and not (is_label and found[0] not in ("max", "maximum"))
    return says(name, words.BOUNDS) and found[-1] not in words.LABELS


@cache
def is_limit(name: str) -> bool:
    """Whether a number under this name is a limit. The limit word may come first or last."""
    found = tuple(word for word in words_of(name) if word != "default")
    if is_bound(name):
        return True
    if not found or found[-1] in words.NEVER_LIMITS | words.LABELS:
        return False
    present = set(found)
    if present & words.POLICIES or found[-1] in words.ATTEMPTS - {"attempt"}:
        return True
    if present & (words.LAYOUT | words.FORMATS | words.BOUNDS):
        return False
    if present & (words.TALLIES - {"last"}) or (len(found) > 1 and is_conversion(name)):
        return False
    return _is_time(found) or _is_size(found) or _is_selection(found)


def _is_time(found: tuple[str, ...]) -> bool:
    if len(found) == 1:
        return found[0] in words.TIMES - words.TIME_UNITS - {"age", "duration", "period"}
    if found[-1] in words.TIMES or found[0] in words.TIMES - words.TIME_UNITS:
        return found[0] != "last"
    return found[-1] in {"s", "window"} or not words.CADENCES.isdisjoint(found)


def _is_size(found: tuple[str, ...]) -> bool:
    if found[-1] in words.RESOURCES or found[0] in ("daily", "hourly"):
        return True
    beside = words.CONTAINERS | words.ATTEMPTS
    if found[-1] in words.MEASURES:
        return not beside.isdisjoint(found[-2:-1])
    return found[-1] in ("batch", "chunk", "buffer", "backups") or (
        found[-1] == "times" and not words.ATTEMPTS.isdisjoint(found)
    )


def _is_selection(found: tuple[str, ...]) -> bool:
    if len(found) == 1:
        return found[0] in ("tail", "keep", "topk")
    if found[0] in ("top", "last"):
        return found[1] in ("k", "n")
    return not (words.SELECTORS - {"top", "last"}).isdisjoint(found)


def holds_limit(name: str, value: Fraction | None) -> bool:
    """Whether this value is a limit under this name, and not a sign check or an empty start."""
    if not is_limit(name):
        return False
    if value is None:
        return True
    if says(name, words.FLOORS) and not says(name, words.CEILINGS):
        rest = set(words_of(name)) - words.FLOORS
        return value != 0 and not (value == 1 and rest <= words.MEASURES | {"items", "value"})
    return value > 0 or (is_bound(name) and words_of(name) != ("max",))


def is_switched_off_limit(name: str) -> bool:
    """Whether ``None`` under this name is a limit that is off, and not merely unset state."""
    found = [word for word in words_of(name) if word not in words.UNIT_SUFFIXES | {"default"}]
    stated = {"max", "maximum"}.intersection(found) or words.BOUNDS.intersection(found[-1:])
    return is_bound(name) and bool(stated or words.FLOORS.intersection(found[:1]))


def is_time(name: str) -> bool:
    return says(name, words.TIMES | words.ELAPSED | {"timeout", "deadline", "ttl", "backoff"})


def unit_of(name: str) -> str:
    """The unit that a name's last word states, in its standard spelling."""
    found = words_of(name)
    if found[-2:-1] == ("per",) or not found:
        return ""
    if found[-1] in words.UNIT_SUFFIXES:
        # A lone s also ends metres per second, so it needs a word of time beside it.
        return unit_named(found[-1]).name if found[-1] != "s" or is_time(name) else ""
    return found[-1] if found[-1] in words.COUNTED else ""
