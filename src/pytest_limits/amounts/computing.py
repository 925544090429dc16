"""Work out a side of a rule that is arithmetic, with the units of its figures."""

from collections.abc import Mapping
from fractions import Fraction

from pytest_limits.amounts.measures import UNBOUNDED, Measure, measure_of, needs_a_unit_beside_it
from pytest_limits.errors import FigureError
from pytest_limits.figures.arithmetic import apply
from pytest_limits.figures.expression import (
    Binary,
    Expression,
    Name,
    Part,
    spell_expression,
    substituted,
)
from pytest_limits.figures.units import Unit


def computed(expression: Expression, operands: Mapping[str, Measure]) -> Measure:
    """It is shown with each value and the result: ``3 attempts * 20 s = 60 s``."""
    result = _worked_out(expression, operands)
    values = substituted(expression, lambda name: Name(operands[name].shown))
    return result._replace(shown=f"{spell_expression(values)} = {result.shown}")


def _worked_out(expression: Expression, operands: Mapping[str, Measure]) -> Measure:
    match expression:
        case Name(name):
            return operands[name]
        case Binary(sign, left, right):
            return _combined(sign, _worked_out(left, operands), _worked_out(right, operands))
    return measure_of(Part("", expression), "", None)


def _combined(sign: str, left: Measure, right: Measure) -> Measure:
    if left.value is None or right.value is None:
        raise FigureError(f"{(left if left.value is None else right).shown} is not one number")
    if UNBOUNDED in (left.value, right.value):
        if sign in "-/" and right.value == UNBOUNDED:
            raise FigureError(f"{left.shown} {sign} {right.shown} is no number")
        return left if left.value == UNBOUNDED else right
    unit, factor = (
        _unit_of_sum(left, right) if sign in "+-" else _unit_of_product(sign, left, right)
    )
    value = apply(sign, left.value, right.value * factor) or Fraction()
    number = f"{value.numerator:,}" if value.denominator == 1 else f"{float(value):,.6g}"
    name = {"time": "s"}.get(unit.name, unit.name) if unit else ""
    return Measure(left.part, value, unit, f"{number} {name}".strip())


def _unit_of_sum(left: Measure, right: Measure) -> tuple[Unit | None, Fraction]:
    """Also the factor that puts the right side into that unit."""
    if left.unit and right.unit:
        if left.unit.dimension != right.unit.dimension:
            raise FigureError(f"{left.shown} and {right.shown} cannot be added")
        return left.unit, right.unit.size / left.unit.size
    known, bare = (left, right) if left.unit else (right, left)
    if needs_a_unit_beside_it(known):
        raise FigureError(f"{bare.shown} needs a unit, since it is added to {known.shown}")
    return known.unit, Fraction(1)


def _unit_of_product(sign: str, left: Measure, right: Measure) -> tuple[Unit | None, Fraction]:
    """A count, such as of attempts, leaves the other's unit as it is."""
    first, second = (
        side.unit if side.unit and side.unit.dimension in _MEASURED else None
        for side in (left, right)
    )
    if first and second and sign == "/" and first.dimension == second.dimension:
        return None, second.size / first.size
    if second and (first or sign == "/"):
        raise FigureError(f"{left.shown} {sign} {right.shown} has no unit that can be compared")
    return first or second, Fraction(1)


_MEASURED = ("time", "bytes", "chars", "tokens")
