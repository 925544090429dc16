"""Exact arithmetic that refuses to grow without bound."""

import operator
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import cache
from math import log2
from typing import Any

from pytest_limits.errors import FigureError

MAX_BITS = 32_768
_TOO_LARGE = f"the figure's value needs more than {MAX_BITS:,} bits"

_ON_ANY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": operator.truediv, "//": operator.floordiv, "%": operator.mod,
}  # fmt: skip
_ON_INTEGERS: dict[str, Callable[[Any, Any], Any]] = {
    "<<": operator.lshift, ">>": operator.rshift,
    "&": operator.and_, "|": operator.or_, "^": operator.xor,
}  # fmt: skip


@cache
def literal(text: str) -> Fraction:
    """The exact value of a number as written, so that 0.1 * 3 is 0.3 on every machine."""
    if text.lower().startswith(("0x", "0o", "0b")):
        return _bounded(Fraction(int(text, 0)))
    try:
        decimal = Decimal(text)
    except InvalidOperation:
        raise FigureError(_TOO_LARGE) from None
    _afford(abs(decimal.adjusted()) * log2(10))
    return _bounded(Fraction(decimal))


def apply(sign: str, left: Fraction, right: Fraction) -> Fraction | None:
    """Return None where there is no exact result, as for a square root."""
    try:
        if sign in _ON_ANY:
            return _bounded(Fraction(_ON_ANY[sign](left, right)))
        if right.denominator != 1:
            return None
        if sign == "**":
            _afford((_bits(left) - 1) * abs(right.numerator))
            return _bounded(left**right.numerator)
    except ZeroDivisionError:
        raise FigureError("the figure divides by zero") from None
    if left.denominator != 1:
        return None
    if sign in ("<<", ">>"):
        if right < 0:
            raise FigureError("the figure shifts by a negative count")
        _afford(right.numerator)
    return _bounded(Fraction(_ON_INTEGERS[sign](left.numerator, right.numerator)))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    _afford(_bits(value))
    return value


def _afford(bits: float) -> None:
    if bits > MAX_BITS:
        raise FigureError(_TOO_LARGE)


def int32(number: int) -> int:
    """What JavaScript's bitwise operators make of a number."""
    return (number + 2**31) % 2**32 - 2**31
