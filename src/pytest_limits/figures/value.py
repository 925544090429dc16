"""What a figure is worth: folded to a value where it can be, kept as structure where not."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from pytest_limits.figures.arithmetic import apply, literal
from pytest_limits.figures.expression import (
    Binary,
    Conditional,
    Duration,
    Expression,
    Name,
    Number,
    Quantity,
    Series,
    Unary,
)
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import RATE, UNITS

# NOT_A_LIMIT: the values of these names, fixed so that no verdict depends on the machine
LARGEST = {"sys.maxsize": 2**63 - 1, "Number.MAX_SAFE_INTEGER": 2**53 - 1}


class Amount(NamedTuple):
    """An exact value. With a dimension, it is in that dimension's base unit."""

    value: Fraction
    dimension: str = ""


Lookup = Callable[[str], Amount | None]


def amount_of(expression: Expression, lookup: Lookup | None = None) -> Amount | None:
    folded = fold(expression, lookup)
    return folded if isinstance(folded, Amount) else None


@cache
def identity(text: str) -> Hashable:
    """Equal for two spellings of one figure. The order of its parts does not matter."""
    parts = Counter((plain_role(part.role), fold(part.expression)) for part in parse(text))
    return frozenset(parts.items())


def plain_role(role: str) -> str:
    """``timeout = 30`` and ``timeout = Field(default=30)`` state the same thing."""
    return "" if role == "default" else role


def fold(expression: Expression, lookup: Lookup | None = None) -> Hashable:
    """Return an Amount, or else the expression's structure with its foldable pieces folded."""
    match expression:
        case Number(text):
            return Amount(literal(text))
        case Name(text) if text in LARGEST:
            return Amount(Fraction(LARGEST[text]))
        case Name(text):
            return (lookup and lookup(text)) or text
        case Quantity(text):
            return _quantity(text)
        case Unary("+", operand):
            return fold(operand, lookup)
        case Unary("-", operand):
            return _binary("*", Amount(Fraction(-1)), fold(operand, lookup))
        case Unary(_, operand):
            return _binary("-", Amount(Fraction(-1)), fold(operand, lookup))
        case Binary(sign, left, right):
            return _binary(sign, fold(left, lookup), fold(right, lookup))
        case Duration(units, items):
            total: Hashable = Amount(Fraction(0), "time")
            for unit, item in sorted(zip(units, items, strict=True), key=lambda pair: pair[0]):
                size = Amount(UNITS[unit].size, "time")
                total = _binary("+", total, _binary("*", fold(item, lookup), size))
            return total
        case Series(items) | Conditional(items):
            return (type(expression).__name__, *(fold(item, lookup) for item in items))
    raise AssertionError(expression)


def _binary(sign: str, left: Hashable, right: Hashable) -> Hashable:
    if isinstance(left, Amount) and isinstance(right, Amount):
        dimension = _dimension(sign, left.dimension, right.dimension)
        value = apply(sign, left.value, right.value)
        if value is not None and dimension is not None:
            return Amount(value, dimension)
    return (sign, left, right)


def _dimension(sign: str, left: str, right: str) -> str | None:
    if left == right and (not left or sign in ("+", "-", "%")):
        return left
    if (sign == "*" and not (left and right)) or (sign in ("/", "//") and not right):
        return left or right
    return None


def _quantity(text: str) -> Hashable:
    if re.fullmatch(RATE, text):
        count, period = re.split("/| per ", text.lower())
        unit = UNITS.get(period)
        return Amount(literal(count), f"per {unit.name if unit else period.replace(' ', '')}")
    total: Hashable = None
    pieces = re.findall(r"([\d.]+) ?([^\d.]+)", text)
    for number, written in pieces:
        # In 1m30s an m is minutes. Alone, 500m and 500M are two things that convert to nothing.
        suffix = (
            "min"
            if written == "m" and pieces[1:]
            else written
            if written == "M"
            else written.lower()
        )
        unit = UNITS.get(suffix)
        size = Amount(unit.size, unit.dimension) if unit else Amount(Fraction(1), suffix)
        piece = _binary("*", Amount(literal(number)), size)
        total = piece if total is None else _binary("+", total, piece)
    return total
