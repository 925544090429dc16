"""Whether a number in a slice, a clamp or a call is a limit, in any language.

A language's shapes gather the evidence from syntax. The verdict is reached here.
"""

from __future__ import annotations

from pytest_limits.figures import words
from pytest_limits.figures.names import (
    SMALLEST_FLOOR,
    ends_in,
    is_bound,
    is_limit,
    is_time,
    looks_constant,
    says,
    words_of,
)
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Value

# Up to these sizes a number is more often the form of a record than anyone's choice.
LARGEST_ARITY = 4
LARGEST_HEADER = 64
LARGEST_IDENTIFIER = 64
# The ends of a byte, a percentage, an angle, the integer types and Unicode.
DOMAINS = frozenset(
    [90, 180, 360, 0x10FFFF]
    + [2**bits - less for bits in (7, 8, 15, 16, 31, 32, 53, 63, 64) for less in (0, 1)]
)
_ADJUSTMENTS = {"+=": "plus", "-=": "minus", "*=": "factor", "/=": "divisor", "//=": "divisor"}


def is_truncation(names: list[str], value: Value, *, is_listed: bool) -> bool:
    """``is_listed``: the slice is looped over or joined, so it holds items and not fields."""
    number = value.number
    if value.constant:
        return value.is_unit
    if number is None or number > LARGEST_IDENTIFIER:
        return True
    last = names[-1] if names else ""
    nearest = names[-2:]  # NOT_A_LIMIT: a method and its receiver
    if number <= 1 or any(ends_in(name, words.IDENTIFIERS) for name in nearest):
        return False
    if ends_in(last, words.RECORDS) or "version" in words_of(last):
        return False
    if is_listed or is_plural(last):
        return True
    return number > LARGEST_ARITY and not says(last, words.WIRE | words.FORMATS)


def is_plural(name: str) -> bool:
    is_other = name.endswith(("ss", "us", "is", "bytes")) or ends_in(name, words.RECORDS)
    return name.endswith("s") and name != "s" and not is_other


def is_clamp(value: Value, names: list[str], *, is_floor: bool, is_elapsed: bool = False) -> bool:
    """``names`` are those of the other operands, and of where the result goes."""
    number = value.number
    is_timed = is_elapsed or any(map(is_time, names))
    is_limited = is_timed or any(map(is_limit, names))
    if value.constant:
        return value.is_unit
    if number is None:
        return True
    if number < SMALLEST_FLOOR:
        return False
    if number <= 1:
        return is_timed and (number < 1 or not is_floor or any(map(is_bound, names)))
    if is_limited:
        return True
    harmless = words.CODES | words.PROPORTIONS | words.LAYOUT
    return not any(says(name, harmless) for name in names) and (is_floor or number not in DOMAINS)


def is_budget(name: str) -> bool:
    """Whether a share of this quantity, or a margin on it, is a decision."""
    return is_bound(name) or says(name, words.BUDGETS)


def adjustment(name: str, operator: str, value: Value) -> str:
    """The role of the number in ``timeout += 30``, unless it only counts or converts a unit."""
    role = _ADJUSTMENTS.get(operator, "")
    converts = role in ("factor", "divisor") and value.number in UNIT_FACTORS
    is_chosen = value.is_chosen and value.number not in (0, 1, -1) and not converts
    return (
        role if is_chosen and (is_bound(name) or (looks_constant(name) and is_limit(name))) else ""
    )


def is_named_callee(names: list[str], index: int, value: Value) -> bool:
    """Whether a callee's name makes a positional argument a limit: ``stop_after_attempt(3)``."""
    callee = names[-1]
    if callee in words.EXTREMES or says(callee, words.QUESTIONS):
        return False
    if ends_in(callee, words.HOLDERS) and callee.lstrip("_")[:1].isupper():
        return index == 0 or (index == 1 and says(callee, words.TIME_BOUNDS))
    if callee == "limit" and value.number == 1:
        return False  # It asks for one row.
    actor = names[0] if callee in ("chars", "words") else callee
    if is_bound(callee) or says(actor, words.ACTIONS):
        return index == 0 or not value.constant
    is_phrase = len(words_of(callee)) > 1 or says(callee, words.POLICIES | words.ATTEMPTS)
    return index == 0 and is_phrase and is_limit(callee) and not ends_in(callee, words.RESOURCES)
