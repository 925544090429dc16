"""The parts of the figures at an address, as values in units that can be set side by side."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Part, spell_expression
from pytest_limits.figures.figure import Figure
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import Unit, unit_named
from pytest_limits.figures.value import amount_of
from pytest_limits.inventory.model import Inventory


class Measure(NamedTuple):
    part: Part
    value: Fraction | None
    unit: Unit | None
    shown: str


def measures(figure: Figure, selection: Selection, inventory: Inventory) -> list[Measure]:
    """The value is the source's. The unit is the entry's, or else the one the name states."""
    stated = inventory.unit_for(figure)
    lookup = selection.constants.lookup(figure)
    found = []
    for part in parse(figure.text):
        shown = spell_expression(part.expression)
        try:
            amount = amount_of(part.expression, lookup)
        except FigureError:
            amount = None
        if amount and amount.dimension:
            unit = Unit(amount.dimension, amount.dimension, Fraction(1))
            found.append(Measure(part, amount.value, unit, shown))
        else:
            value = amount.value if amount else None
            unit_or_none = unit_named(stated) if stated else None
            found.append(Measure(part, value, unit_or_none, f"{shown} {stated}".strip()))
    return found


def comparable(left: Measure, right: Measure) -> tuple[Fraction, Fraction]:
    """Two values in one unit. A figure without a unit is taken to share the other's."""
    for side in (left, right):
        if side.value is None:
            raise FigureError(f"{spell_expression(side.part.expression)} is not one number")
    assert left.value is not None
    assert right.value is not None
    if not left.unit or not right.unit:
        return left.value, right.value
    if left.unit.dimension != right.unit.dimension:
        raise FigureError(f"{left.unit.name} and {right.unit.name} do not convert into each other")
    return left.value * left.unit.size, right.value * right.unit.size
