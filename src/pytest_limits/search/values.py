"""How well a value in a query matches a figure, in any unit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from pytest_limits.compare.measures import Measure
from pytest_limits.figures.names import is_time
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.value import Amount

# NOT_A_LIMIT: how sure a match is
SAME, SAME_NUMBER, PLAUSIBLE = 1.0, 0.7, 0.5

# People write MB for MiB, and a bare m for minutes or megabytes.
_AS_BINARY = {Fraction(10 ** (3 * power)): Fraction(1024**power) for power in (3, 2, 1)}
_BARE = {
    "m": [Amount(Fraction(60), "time"), Amount(Fraction(2**20), "bytes")],
    "M": [Amount(Fraction(2**20), "bytes"), Amount(Fraction(10**6))],
    "k": [Amount(Fraction(2**10), "bytes"), Amount(Fraction(1000))],
    "g": [Amount(Fraction(2**30), "bytes")],
}


def likeness(amounts: Sequence[Amount], measures: Iterable[Measure], name: str) -> float:
    """From 0 to 1. ``name`` is the figure's, which may hint at a unit that it does not state."""
    chosen = [each for each in measures if each.value is not None and not is_sign_check(each.part)]
    return max((_likeness(amount, each, name) for amount in amounts for each in chosen), default=0)


def _likeness(amount: Amount, measure: Measure, name: str) -> float:
    assert measure.value is not None
    if amount.dimension in _BARE:
        meant = (Amount(amount.value * at.value, at.dimension) for at in _BARE[amount.dimension])
        return SAME_NUMBER * max(_likeness(each, measure, name) for each in meant)
    unit = measure.unit
    base = measure.value * unit.size if unit else measure.value
    if not amount.dimension:
        if amount.value in (measure.value, base):
            return SAME if amount.value == measure.value else SAME_NUMBER
        return PLAUSIBLE * (
            unit is not None and unit.dimension == "time" and amount.value == base * 1000
        )
    if unit and unit.dimension != amount.dimension:
        return 0
    if amount.value == base:
        is_unlike = not unit and amount.dimension == "time" and not is_time(name)
        return SAME if unit else PLAUSIBLE / 2 if is_unlike else SAME_NUMBER
    if amount.dimension == "time":
        return PLAUSIBLE * (not unit and is_time(name) and amount.value * 1000 == base)
    binary = (amount.value / ten * two for ten, two in _AS_BINARY.items() if amount.value >= ten)
    return SAME_NUMBER * (amount.dimension == "bytes" and base in binary)
