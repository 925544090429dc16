"""Evidence from the value itself: its size, its roundness and how it is written."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from pytest_limits.figures.expression import Binary, Expression, Number, Series, leaves
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.scan.sites.syntax import is_text
from pytest_limits.scan.sites.value import MAX_REMEMBERED_VALUES, Exact, Value, facts_of, magnitude

# NOT_A_LIMIT: where each class of sizes begins
_SIZES = (1, 2, 3, 5, 10, 17, 33, 65, 100, 200, 600, 1000, 10_000, 100_000, 10**7, 10**10)
# NOT_A_LIMIT: what round numbers are multiples of
_MULTIPLES = (86_400, 3600, 2**20, 1000, 1024, 100, 60, 10, 5)


def evidence(value: Value, form: str, parts: int) -> Iterator[str]:
    yield from _of_expression(value.expression, form)
    if value.claims and is_text(value.claims[0]):
        yield from ("written:string", f"written.in:string:{form}")
    if parts > 1:
        yield f"written.in:range:{form}"


@lru_cache(MAX_REMEMBERED_VALUES)
def _of_expression(expression: Expression, form: str) -> list[str]:
    items = []
    for how in sorted(_notations(expression)):
        items += [f"written:{how}", f"written.in:{how}:{form}"]
    if numbers := facts_of(expression).numbers:
        number = max(numbers, key=magnitude)
        size, roundness, scale = _size(number), _roundness(number), _scale(number)
        items += [f"size:{size}", f"size.in:{size}:{form}", f"round:{roundness}"]
        items += [
            f"round.in:{roundness}:{form}",
            f"round.size:{roundness}:{size}",
            f"scale:{scale}",
        ]
        if number in UNIT_FACTORS:
            items.append("factor:unit-factor")
        if magnitude(number) < _SIZES[-1]:
            items += [f"value:{float(number):.10g}", f"value.in:{float(number):.10g}:{form}"]
    return items


def _size(number: Exact) -> str:
    if number <= 0:
        return "negative" if number else "0"
    if number < 1:
        return "tiny" if number < Fraction(1, 1000) else "fraction"
    return f"{_SIZES[bisect_right(_SIZES, number) - 1]}+"


def _scale(number: Exact) -> str:
    """Coarser than a size, so that it can be crossed with other evidence."""
    if number <= 1:
        return "fraction" if 0 < number < 1 else "one" if number == 1 else "none"
    return "few" if number < 5 else "round" if number % 5 == 0 else "uneven"


def _roundness(number: Exact) -> str:
    if number.denominator != 1:
        return "twentieths" if (number * 20).denominator == 1 else "fine"
    whole = abs(number.numerator)
    if whole < 5:
        return "few"
    if whole.bit_count() == 1:
        return "power-of-two"
    if (whole + 1).bit_count() == 1:
        return "all-ones"
    return next((f"times-{step}" for step in _MULTIPLES if whole % step == 0), "uneven")


def _notations(expression: Expression) -> set[str]:
    notations = {type(expression).__name__.lower()} - {"number", "binary"}
    if isinstance(expression, Binary):
        notations.add(f"with{expression.operator}")
    if isinstance(expression, Series):
        notations.add(f"series-of-{min(len(expression.items), 5)}")
    if facts_of(expression).names:
        notations.add("with-names")
    return notations.union(*map(_notations_of_digits, leaves(expression)))


def _notations_of_digits(leaf: Expression) -> list[str]:
    text = leaf.text.lower() if isinstance(leaf, Number) else ""
    if text.startswith(("0x", "0o", "0b")):
        return [text[:2]]
    return [f"with{sign}" for sign in ".e_" if sign in text]
