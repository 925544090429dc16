"""Whether a number in a comparison, a slice, a clamp or a product is a limit, in any language.

A language's shapes gather the evidence from syntax. The verdict is reached here.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from pytest_limits.figures import words
from pytest_limits.figures.expression import Binary, Name, Number
from pytest_limits.figures.names import (
    SMALLEST_FLOOR,
    ends_in,
    is_bound,
    is_conversion,
    is_limit,
    is_time,
    says,
    words_of,
)
from pytest_limits.sweep.candidate import Value

_PER_UNIT = (60, 1000, 1024, 3600, 86400, 604800, 10**6, 10**9, 2**20, 2**30, 60_000, 3_600_000)
UNIT_FACTORS = frozenset(map(Fraction, _PER_UNIT)) | {Fraction(1, each) for each in _PER_UNIT}

# Up to these sizes a number is more often the form of a record than anyone's choice.
LARGEST_ARITY = 4
LARGEST_HEADER = 64
LARGEST_IDENTIFIER = 64
# From this size, a number is a threshold whatever it is compared with.
SMALLEST_BARE_THRESHOLD = 1000
# The ends of a byte, a percentage, an angle, the integer types and Unicode.
_DOMAINS = frozenset(
    [90, 180, 360, 0x10FFFF]
    + [2**bits - less for bits in (7, 8, 15, 16, 31, 32, 53, 63, 64) for less in (0, 1)]
)


@dataclass(frozen=True)
class Compared:
    """What is known about the subject of a comparison with a number."""

    name: str
    """Its last name."""
    is_length: bool = False
    is_elapsed: bool = False
    is_indexed: bool = False
    """It is taken apart by position nearby, so its length is a record's form."""
    is_range: bool = False
    is_floor: bool = False
    is_refused: bool = False
    """The comparison decides whether an error is raised."""
    names_a_limit: bool = False
    """That error's message speaks of a limit."""


def is_guard(subject: Compared, value: Value) -> bool:
    name, number = subject.name, value.number
    is_timed = subject.is_elapsed or (is_time(name) and not ends_in(name, words.CODES))
    if value.constant:
        is_measured = is_timed or subject.is_length or is_limit(name) or ends_in(name, words.TOTALS)
        return is_measured and is_conversion(value.constant.rpartition(".")[2])
    if number is None and _is_off_by_a_few(value):
        return False
    if number is None:
        return is_timed or subject.is_length or is_limit(name) or _is_count(name)
    if subject.is_length:
        return _is_length_guard(subject, number)
    if is_timed:
        return number >= SMALLEST_FLOOR
    if is_bound(name):
        return number >= SMALLEST_FLOOR and number != 1
    if ends_in(name, words.CODES | words.PROPORTIONS | words.LAYOUT) or not value.is_decimal:
        return False
    if says(name, words.COUNTERS) or is_limit(name):
        return number > 1 or (number == 1 and subject.is_refused and says(name, words.ATTEMPTS))
    if _is_count(name):
        is_format = number <= LARGEST_HEADER and ends_in(name, words.MEASURES - {"count"})
        is_format = is_format or number + 2 in _DOMAINS or number in _DOMAINS
        return number > LARGEST_ARITY and (subject.is_refused or not is_format)
    if abs(number) <= LARGEST_ARITY or abs(number) in _DOMAINS or says(name, words.CODES):
        return False
    if subject.is_range:
        return subject.is_refused or number >= SMALLEST_BARE_THRESHOLD
    is_status = number in range(100, 600, 100) and not subject.names_a_limit
    return (subject.is_refused and not is_status) or number >= SMALLEST_BARE_THRESHOLD


def _is_off_by_a_few(value: Value) -> bool:
    """``MAX_ROWS - 1`` reads a limit that is decided elsewhere."""
    match value.expression:
        case Binary("+" | "-", Name(), Number() as offset):
            return (Value(offset, ()).number or 0) <= LARGEST_ARITY
    return False


def _is_count(name: str) -> bool:
    return ends_in(name, words.TOTALS | words.RESOURCES | words.COUNTED) or (
        words_of(name)[:1] in (("num",), ("total",), ("count",), ("nbytes",))
    )


def _is_length_guard(subject: Compared, number: Fraction) -> bool:
    if number <= 1:
        return False
    if number > LARGEST_HEADER:
        return True
    if subject.names_a_limit and not subject.is_floor and not ends_in(subject.name, words.RECORDS):
        return True
    if subject.is_range and subject.is_refused and number > LARGEST_ARITY:
        return True
    if subject.is_indexed or ends_in(subject.name, words.RECORDS):
        return False
    if subject.is_floor:
        is_chosen = number > (2 if subject.is_refused else LARGEST_ARITY)
        return is_chosen and not ends_in(subject.name, words.WIRE)
    return number > 2 and not (number <= LARGEST_ARITY and ends_in(subject.name, words.WIRE))


def is_truncation(names: list[str], value: Value, *, is_listed: bool) -> bool:
    """``is_listed``: the slice is looped over or joined, so it holds items and not fields."""
    number = value.number
    if value.constant:
        return is_conversion(value.constant.rpartition(".")[2])
    if number is None or number > LARGEST_IDENTIFIER:
        return True
    last = names[-1] if names else ""
    if number <= 1 or any(ends_in(name, words.IDENTIFIERS) for name in names[-2:]):
        return False
    if ends_in(last, words.RECORDS):
        return False
    if is_listed or (last.endswith("s") and not last.endswith(("ss", "us", "bytes"))):
        return True
    return number > LARGEST_ARITY and not says(last, words.WIRE | words.FORMATS)


def is_clamp(value: Value, names: list[str], *, is_floor: bool, is_elapsed: bool = False) -> bool:
    """``names`` are those of the other operands, and of where the result goes."""
    number = value.number
    is_timed = is_elapsed or any(map(is_time, names))
    is_limited = is_timed or any(map(is_limit, names))
    if value.constant:
        return is_conversion(value.constant.rpartition(".")[2])
    if number is None:
        return True
    if number < SMALLEST_FLOOR:
        return False
    if number <= 1:
        return is_timed and (number < 1 or not is_floor)
    if is_limited:
        return True
    harmless = words.CODES | words.PROPORTIONS | words.LAYOUT
    return not any(says(name, harmless) for name in names) and (number, is_floor) != (255, False)


def is_budget(name: str) -> bool:
    """Whether a share of this quantity, or a margin on it, is a decision."""
    return is_bound(name) or says(name, words.BUDGETS)
