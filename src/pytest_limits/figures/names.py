"""What a name says about the number it holds."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.units import unit_named

HTTP_STATUSES = frozenset(range(100, 600))

# Smaller multiples of 1024 are as often the widths of a model or an image.
SMALLEST_BUFFER_BYTES = 8192

# A smaller floor guards against dividing by zero, or against rounding.
SMALLEST_FLOOR = Fraction(1, 1000)

_WORD = re.compile(r"[KMGT]iB|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")
_GLUED = {first + last: (first, last) for first in words.GLUED_FIRST for last in words.GLUED_LAST}
_NEVER_LAST = words.NEVER_LIMITS | words.LABELS | words.LAYOUT
_MEASURED = words.MEASURES | words.RESOURCES | words.TIME_UNITS | {"duration"}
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
    found = set(words_of(name)) - words.CONNECTIVES
    is_rate = "per" in words_of(name) and len({word in words.SIZE_NAMES for word in found}) > 1
    return bool(found) and found <= words.UNIT_NAMES and not is_rate


@cache
def is_bound(name: str) -> bool:
    """Whether a name states a limit outright, as ``max_rows`` and ``read_timeout`` do."""
    found = tuple(word for word in words_of(name) if word != "default")
    if (head := _before_preposition(found)) and is_bound(head):
        return True
    if not found or found[-1] in words.NEVER_LIMITS or not words.AXES.isdisjoint(found):
        return False
    if found[-2:] in (("fraction", "digits"), ("significant", "digits")):
        return False
    if found[-1] in words.LABELS:
        # MAX_SESSION_ID bounds an id, where TIMEOUT_ID and MAX_SIZE_EXCEEDED only are one.
        is_outcome = found[-1] in words.OUTCOMES and found[-2:-1] not in (("max",), ("maximum",))
        return says(name, words.EXTREMES) and not is_outcome
    return says(name, words.BOUNDS)


@cache
def is_limit(name: str) -> bool:
    """Whether a number under this name is a limit. The limit word may come first or last."""
    found = tuple(word for word in words_of(name) if word != "default")
    if is_bound(name) or name in words.IDIOMS:
        return True
    if (head := _before_preposition(found)) and is_limit(head) and not is_conversion(name):
        return "per" not in found or found[-1] in words.ALLOTTEES
    if not found or found[-1] in _NEVER_LAST:
        return False
    if found[0] == "current" or (is_conversion(name) and (name.isupper() or len(found) > 1)):
        return False
    if says(name, words.POLICIES) or found[-1] in words.ATTEMPTS - {"attempt"}:
        return True
    if found[-1] in ("factor", "multiplier") and says(name, words.ATTEMPTS | words.SPANS):
        return True
    if _is_measured(found):
        return False
    return _is_time(found) or _is_size(found) or _is_selection(found)


def _before_preposition(found: tuple[str, ...]) -> str:
    """``max_retries`` for ``max_retries_on_error``."""
    at = next((at for at, word in enumerate(found) if word in words.PREPOSITIONS), 0)
    if found[-1:] in (("codes",), ("statuses",), ("errnos",)):
        return ""  # retry_on_status_codes lists them.
    return "_".join(found[:at])


def _is_measured(found: tuple[str, ...]) -> bool:
    """``header_bytes`` and ``elapsed_ms`` are found out. ``header_cache_size`` is chosen."""
    if found[-1] not in _MEASURED:
        return False
    about = [word for word in found[:-1] if word not in ("block", "in", "output")]
    is_tally = not words.TALLIES.isdisjoint(about[:1]) and words.CONTAINERS.isdisjoint(about)
    return is_tally or not (words.FORMATS | words.LAYOUT | words.TALLIES).isdisjoint(about[-1:])


def _is_time(found: tuple[str, ...]) -> bool:
    if len(found) == 1:
        return found[0] in words.TIMES - {"age", "duration", "period", "ms"}
    if found[-1] in words.TIMES or found[0] in words.TIMES - words.TIME_UNITS:
        return found[0] != "last"
    if found[-1] == "time":
        return found[-2] in words.SPANS | words.TIMES
    return found[-1] in words.RATES | {"s"} or not words.CADENCES.isdisjoint(found)


def _is_size(found: tuple[str, ...]) -> bool:
    if found[-1] in words.RESOURCES or found[0] in ("daily", "hourly"):
        return True
    if found[-1] in words.MEASURES:
        # A page's size is chosen, but its number and the count of pages merely come about.
        is_tally = found[-1] in ("count", "num", "n")
        beside = words.ATTEMPTS | (words.PROVISIONED if is_tally else words.CONTAINERS)
        return not beside.isdisjoint(found[-2:-1])
    return found[-1] in ("batch", "chunk", "buffer", "backups") or (
        found[-1] in ("times", "total") and not words.ATTEMPTS.isdisjoint(found)
    )


def _is_selection(found: tuple[str, ...]) -> bool:
    if len(found) == 1:
        return found[0] in ("tail", "keep", "topk")
    if found[-2] in ("top", "last") or found[0] in ("top", "last"):
        return "k" in found or "n" in found
    is_allotted = found[-2] == "per" and found[-1] in words.ALLOTTEES
    return is_allotted or found == ("yield", "per") or not words.SELECTORS.isdisjoint(found)


@cache
def holds_limit(name: str, value: Fraction | None) -> bool:
    """Whether this value is a limit under this name, and not a sign check or an empty start."""
    if not is_limit(name):
        return value is not None and (_is_buffer(name, value) or _is_whole_hours(name, value))
    if value is None:
        return True
    if _is_status_to_retry(name, value) or words_of(name) in (("min", "width"), ("min", "height")):
        return False
    if says(name, words.FLOORS) and not says(name, words.CEILINGS):
        rest = set(words_of(name)) - words.FLOORS
        return abs(value) >= SMALLEST_FLOOR and not (
            value == 1 and rest <= words.MEASURES | {"items", "value"}
        )
    return value > 0 or (is_bound(name) and words_of(name) != ("max",))


def _is_status_to_retry(name: str, value: Fraction) -> bool:
    is_listed = says(name, words.ATTEMPTS) and says(name, words.STATUSES) and not is_time(name)
    return is_listed and value in HTTP_STATUSES


def _is_whole_hours(name: str, value: Fraction) -> bool:
    """Whatever is given ``24 * 3600`` is a span of time, unless it is the unit itself."""
    is_other = is_conversion(name) or says(name, words.LABELS | words.NEVER_LIMITS | {"rate"})
    return bool(name) and not is_other and value > 0 and value % 3600 == 0


def _is_buffer(name: str, value: Fraction) -> bool:
    """``length=64 * 1024`` is the size of a buffer, and so is any size of whole mebibytes."""
    is_bare = name in words.MEASURES and value >= SMALLEST_BUFFER_BYTES
    return (
        ends_in(name, words.MEASURES) and value > 0 and value % (2**10 if is_bare else 2**20) == 0
    )


@cache
def is_switched_off_limit(name: str) -> bool:
    """Whether ``None`` under this name is a limit that is off, and not merely unset state."""
    found = [word for word in words_of(name) if word not in words.UNIT_SUFFIXES | {"default"}]
    stated = {"max", "maximum"}.intersection(found) or words.BOUNDS.intersection(found[-1:])
    return is_bound(name) and bool(stated or words.FLOORS.intersection(found[:1]))


@cache
def is_time(name: str) -> bool:
    return says(name, words.TIMES | words.ELAPSED | words.TIME_BOUNDS)


@cache
def unit_of(name: str) -> str:
    """The unit that a name's last word states, in its standard spelling."""
    found = words_of(name)
    if found[-2:-1] == ("per",) or not found:
        return ""
    if found[-1] in words.UNIT_SUFFIXES:
        # A lone s also ends metres per second, so it needs a word of time beside it.
        return unit_named(found[-1]).name if found[-1] != "s" or is_time(name) else ""
    return found[-1] if found[-1] in words.COUNTED else ""
