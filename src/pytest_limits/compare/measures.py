"""The parts of the figures at an address, as values in units that can be set side by side."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.arithmetic import MAX_BITS
from pytest_limits.figures.expression import INFINITY, Part, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import Unit, unit_named
from pytest_limits.figures.value import Amount, Lookup, amount_of
from pytest_limits.inventory.entry import Unswept
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure

UNBOUNDED = Fraction(2) ** (2 * MAX_BITS)  # NOT_A_LIMIT: more than any figure can be


class Measure(NamedTuple):
    part: Part
    value: Fraction | None
    unit: Unit | None
    shown: str


def measures(
    figure: Figure, selection: Selection, inventory: Inventory, moved: Mapping[str, Figure] = {}
) -> list[Measure]:
    """The value is the source's. The unit is the entry's, or else the one the name states.

    ``moved`` has the constants that an environment gives other values, by address.
    """
    in_source = selection.constants.lookup(figure)

    def lookup(name: str) -> Amount | None:
        target = selection.constants.named(figure.path, figure.symbol, name) if moved else None
        if constant := moved.get(target.address if target else ""):
            return amount_of(
                parse(constant.text)[0].expression, selection.constants.lookup(constant)
            )
        return in_source(name)

    return [_measure(part, inventory.unit_for(figure), lookup) for part in parse(figure.explicit)]


def unswept_measures(entry: Unswept) -> list[Measure]:
    return [_measure(part, entry.unit, None) for part in parse(entry.figure)]


def _measure(part: Part, stated: str, lookup: Lookup | None) -> Measure:
    if part.expression == INFINITY:
        return Measure(part, UNBOUNDED, None, "no limit")
    shown = spell_expression(part.expression)
    try:
        amount = amount_of(part.expression, lookup)
    except FigureError:
        amount = None
    if amount and amount.dimension:
        return Measure(
            part, amount.value, Unit(amount.dimension, amount.dimension, Fraction(1)), shown
        )
    unit = unit_named(stated) if stated else None
    return Measure(part, amount.value if amount else None, unit, f"{shown} {stated}".strip())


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
