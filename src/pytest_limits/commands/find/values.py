"""How well a value in a query matches a figure, in any unit."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

from pytest_limits.amounts.measures import Measure
from pytest_limits.figures.names import is_time
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.units import Unit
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
    known = ((part, value, unit) for part, value, unit, _ in measures if value is not None)
    numbers = [(value, unit) for part, value, unit in known if not is_sign_check(part)]
    pairs = product(amounts, numbers)
    return max((_likeness(amount, *number, name) for amount, number in pairs), default=0)


def _likeness(amount: Amount, value: Fraction, unit: Unit | None, name: str) -> float:
    if amount.dimension in _BARE:
        meant = (Amount(amount.value * size, kind) for size, kind in _BARE[amount.dimension])
        return SAME_NUMBER * max(_likeness(option, value, unit, name) for option in meant)
    if not amount.dimension:
        return _to_bare_number(amount.value, value, unit)
    if unit and unit.dimension != amount.dimension:
        return 0
    base = value * unit.size if unit else value
    if amount.value == base and unit:
        return SAME
    if amount.dimension == "time":
        return 0 if unit else _to_time_without_unit(amount.value, value, name)
    return SAME_NUMBER if base in _readings_of(amount) else 0


def _to_bare_number(number: Fraction, value: Fraction, unit: Unit | None) -> float:
    """The query has no unit. A log may give a time in seconds or in milliseconds."""
    if number == value:
        return SAME
    if unit and number == value * unit.size:
        return SAME_NUMBER
    is_in_ms = unit and unit.dimension == "time" and number == value * unit.size * 1000
    return PLAUSIBLE if is_in_ms else 0


def _to_time_without_unit(seconds: Fraction, value: Fraction, name: str) -> float:
    if seconds == value:
        return SAME_NUMBER if is_time(name) else PLAUSIBLE / 2
    return PLAUSIBLE if is_time(name) and seconds * 1000 == value else 0


def _readings_of(amount: Amount) -> list[Fraction]:
    sizes = _AS_BINARY.items() if amount.dimension == "bytes" else ()
    return [amount.value, *(amount.value / ten * two for ten, two in sizes if amount.value >= ten)]
