"""Whether the value under a key of a mapping, or the default of a lookup, is a limit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from pytest_limits.figures import words
from pytest_limits.figures.expression import Binary
from pytest_limits.figures.names import HTTP_STATUSES, ends_in, is_bound, is_limit, says
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Value

_Value = TypeVar("_Value", bound=Value)


def is_mapping_figure(holders: Sequence[str], key: str, value: Value) -> bool:
    """By its own key or else, in a table such as ``TIMEOUTS``, by a name above it."""
    holder = holders[-1] if holders else ""
    if "." in key and key.rpartition(".")[2][:1].isupper():
        return False  # The path of a class, which registries use as a key.
    if not words.SPECIMENS.isdisjoint(holders):
        return False  # The example of a request, in an API's documentation.
    is_code = key.isupper() or value.number in HTTP_STATUSES or ends_in(holder, words.ENUMERATIONS)
    if is_code and says(holder, words.CODE_TABLES) and not says(key, words.EXTREMES):
        return False
    if is_limit(key):
        return value.is_limit_under(key) and (value.number != 0 or _zero_is_chosen(key))
    is_table = any(map(is_table_name, holders))
    is_other = ends_in(key, words.LABELS | words.NEVER_LIMITS) or says(key, words.TALLIES)
    return is_table and not is_other and value.is_chosen and value.number != 0


def is_table_name(name: str) -> bool:
    return ends_in(name, words.BOUNDS | words.POLICIES) and is_limit(name)


def is_lookup_figure(name: str, value: Value) -> bool:
    """A lookup that falls back on 0 or -1 mostly marks what is missing."""
    number = value.number
    return value.is_limit_under(name) and (number is None or number > 0 or _zero_is_chosen(name))


def _zero_is_chosen(name: str) -> bool:
    return is_bound(name) and says(name, words.ATTEMPTS) and says(name, frozenset({"max", "num"}))


def scaled(default: _Value, factor: Value) -> _Value | None:
    """A default in ``int(getenv("MB", 10)) * 1024 * 1024`` is the whole product."""
    if not default.has_number or not (factor.number in UNIT_FACTORS or factor.is_unit):
        return None
    return replace(
        default,
        expression=Binary("*", default.expression, factor.expression),
        literals=default.literals + factor.literals,
        claims=default.claims + factor.claims,
    )
