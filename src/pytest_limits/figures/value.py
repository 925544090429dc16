"""What a figure is worth: folded to a value where it can be, kept as structure where not."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, partial, reduce
from operator import itemgetter
from typing import NamedTuple

from pytest_limits.figures import expression as nodes
from pytest_limits.figures.arithmetic import apply, literal
from pytest_limits.figures.expression import Expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import RATE, UNITS

# NOT_A_LIMIT: the values of these names, fixed so that no verdict depends on the machine
LARGEST = {"sys.maxsize": 2**63 - 1, "Number.MAX_SAFE_INTEGER": 2**53 - 1}
# -n is -1 * n, and ~n is -1 - n.
_ON_MINUS_ONE = {"-": "*", "~": "-"}


class Amount(NamedTuple):
    """An exact value. With a dimension, it is in that dimension's base unit."""

    value: Fraction
    dimension: str = ""


_ZERO = Amount(Fraction(0))
_LARGEST_AMOUNTS = {name: Amount(Fraction(value)) for name, value in LARGEST.items()}
Lookup = Callable[[str], Amount | None]


def amount_of(expression: Expression, lookup: Lookup | None = None) -> Amount | None:
    folded = fold(expression, lookup)
    return folded if isinstance(folded, Amount) else None


@cache
def identity(text: str) -> Hashable:
    """Equal for two spellings of one figure. The order of its parts does not matter."""
    parts = [(plain_role(part.role), fold(part.expression)) for part in parse(text)]
    return frozenset(Counter(parts).items() if parts[1:] else parts)


def plain_role(role: str) -> str:
    """``timeout = 30`` and ``timeout = Field(default=30)`` state the same thing."""
    return "" if role == "default" else role


def fold(expression: Expression, lookup: Lookup | None = None) -> Hashable:
    """Return an Amount, or else the expression's structure with its foldable pieces folded."""
    match expression:
        case nodes.Number(text):
            return Amount(literal(text))
        case nodes.Name(text):
            return _LARGEST_AMOUNTS.get(text) or (lookup and lookup(text)) or text
        case nodes.Quantity(text):
            return _quantity(text)
        case nodes.Unary("+", operand):
            return fold(operand, lookup)
        case nodes.Unary(sign, operand):
            return _binary(_ON_MINUS_ONE[sign], Amount(Fraction(-1)), fold(operand, lookup))
        case nodes.Binary(sign, left, right):
            return _binary(sign, fold(left, lookup), fold(right, lookup))
        case nodes.Duration(units, items):
            pairs = sorted(zip(items, units, strict=True), key=itemgetter(1))
            return _sum((_ZERO, "s"), *((fold(item, lookup), unit) for item, unit in pairs))
    return (type(expression).__name__, *(fold(item, lookup) for item in expression.items))


def _one(suffix: str) -> Amount:
    unit = UNITS.get(suffix)
    return Amount(unit.size, unit.dimension) if unit else Amount(Fraction(1), suffix)


def _binary(sign: str, left: Hashable, right: Hashable) -> Hashable:
    if isinstance(left, Amount) and isinstance(right, Amount):
        dimension = _dimension(sign, left.dimension, right.dimension)
        value = apply(sign, left.value, right.value)
        if value is not None and dimension is not None:
            return Amount(value, dimension)
    return (sign, left, right)


def _sum(*terms: tuple[Hashable, str]) -> Hashable:
    """Each term is a count and its unit."""
    return reduce(partial(_binary, "+"), (_binary("*", count, _one(unit)) for count, unit in terms))


def _dimension(sign: str, left: str, right: str) -> str | None:
    """Times can be added, and multiplied or divided by a bare number. None for all else."""
    if left == right and (not left or sign in ("+", "-", "%")):
        return left
    if sign in ("*", "/", "//") and not right:
        return left
    return right if sign == "*" and not left else None


def _quantity(text: str) -> Hashable:
    if re.fullmatch(RATE, text):
        count, period = re.split("/| per ", text.lower())
        unit = UNITS.get(period)
        return Amount(literal(count), f"per {unit.name if unit else period.replace(' ', '')}")
    pieces = re.findall(r"([\d.]+) ?([^\d.]+)", text)
    # In 1m30s an m is minutes. Alone, 500m and 500M are two things that convert to nothing.
    suffixes = {"M": "M", "m": "min" if pieces[1:] else "m"}
    units = [suffixes.get(suffix, suffix.lower()) for _, suffix in pieces]
    return _sum(*zip((Amount(literal(number)) for number, _ in pieces), units, strict=True))
