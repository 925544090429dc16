"""Whether a comparison with a number is a limit, in any language."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pytest_limits.figures import words
from pytest_limits.figures.expression import Binary, Duration, Name, Number
from pytest_limits.figures.figure import Sense
from pytest_limits.figures.names import (
    SMALLEST_FLOOR,
    ends_in,
    is_bound,
    is_limit,
    is_time,
    says,
    words_of,
)
from pytest_limits.sweep.candidate import Term, Value, bound
from pytest_limits.sweep.judgement import DOMAINS, LARGEST_ARITY, LARGEST_HEADER

# From this size, a number is a threshold whatever it is compared with.
SMALLEST_BARE_THRESHOLD = 1000

MIRRORED = str.maketrans("<>", "><")
NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Consequence(NamedTuple):
    """What the code does when a comparison holds."""

    sense: Sense = ""
    is_refusal: bool = False
    """The comparison decides whether an error is raised."""
    names_a_limit: bool = False
    """That error's message speaks of a limit."""


class Compared(NamedTuple):
    """What is known about the thing that is compared with a number."""

    name: str
    is_length: bool
    is_elapsed: bool
    is_indexed: bool
    """It is taken apart by position nearby, so its length is a record's form."""
    outcome: Consequence


def guard_terms(subject: Compared, sides: Sequence[tuple[str, Value]]) -> tuple[Term, ...]:
    """One side, or the two of ``8 <= n <= 2400``, which stand or fall together."""
    is_range = len(sides) > 1
    if any(isinstance(value.expression, Duration) for _, value in sides):
        subject = subject._replace(is_elapsed=True)
    is_timed = subject.is_elapsed or (
        is_time(subject.name) and not ends_in(subject.name, words.CODES)
    )
    admits = is_range or subject.outcome.sense == "admits"
    terms = [bound(role, value) for role, value in sides]
    if is_timed and not subject.is_length and not is_range:
        terms = [term._replace(counts=term.value.number != 0) for term in terms]
    is_chosen = any(
        term.counts
        and _is_guard(subject, term.value, is_timed, is_range, term.role.startswith("<") != admits)
        for term in terms
    )
    return tuple(terms) if is_chosen else ()


def _is_guard(
    subject: Compared, value: Value, is_timed: bool, is_range: bool, is_floor: bool
) -> bool:
    name, number = subject.name, value.number
    if number is None:
        is_measured = is_timed or subject.is_length or is_limit(name) or _is_count(name)
        return is_measured and (value.is_unit if value.constant else not _is_off_by_a_few(value))
    if subject.is_length:
        return _is_length_guard(subject, number, is_range, is_floor)
    if is_timed or is_bound(name):
        return number >= SMALLEST_FLOOR and (is_timed or number != 1)
    if ends_in(name, words.CODES | words.PROPORTIONS | words.LAYOUT) or not value.is_decimal:
        return False
    is_refusal = subject.outcome.is_refusal
    if says(name, words.COUNTERS) or is_limit(name):
        return number > 1 or (number == 1 and is_refusal and says(name, words.ATTEMPTS))
    if _is_count(name):
        is_format = number <= LARGEST_HEADER and ends_in(name, words.MEASURES - {"count"})
        is_format = is_format or not DOMAINS.isdisjoint((number, number + 1))
        return number > LARGEST_ARITY and (is_refusal or not is_format)
    if abs(number) <= LARGEST_ARITY or abs(number) in DOMAINS:
        return False
    if says(name, words.CODES) or ends_in(name, words.LABELS):
        return False
    is_status = number % 100 == 0 and not is_range and not subject.outcome.names_a_limit
    return number >= SMALLEST_BARE_THRESHOLD or (is_refusal and not is_status)


def _is_length_guard(subject: Compared, number: Fraction, is_range: bool, is_floor: bool) -> bool:
    name, outcome = subject.name, subject.outcome
    if number <= 1:
        return False
    if number > LARGEST_HEADER or (is_range and outcome.is_refusal and number > LARGEST_ARITY):
        return True
    is_record = ends_in(name, words.RECORDS)
    if outcome.names_a_limit and not is_floor and (not is_record or number > 2 * LARGEST_ARITY):
        return True
    if is_record or subject.is_indexed or number == 2:
        return False
    if is_floor:
        return (outcome.is_refusal or number > LARGEST_ARITY) and not ends_in(name, words.WIRE)
    return number > LARGEST_ARITY or not ends_in(name, words.WIRE)


def _is_count(name: str) -> bool:
    is_tally = words_of(name)[:1] in (("num",), ("total",), ("count",), ("nbytes",))
    return is_tally or ends_in(name, words.TOTALS | words.RESOURCES | words.COUNTED)


def _is_off_by_a_few(value: Value) -> bool:
    """``MAX_ROWS - 1`` reads a limit that is decided elsewhere."""
    match value.expression:
        case Binary("+" | "-", Name(), Number() as offset):
            return (Value(offset, ()).number or 0) <= LARGEST_ARITY
    return False
