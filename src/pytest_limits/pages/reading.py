"""A whole figure in words: "2, from 0 to 5"."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures.direction import Bound, bound_of
from pytest_limits.figures.expression import (
    INFINITY,
    NONE,
    OPAQUE,
    Conditional,
    Expression,
    Name,
    Part,
    Quantity,
    Series,
    leaves,
    spell_expression,
)
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.shapes import Sense
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import SECONDS, Unit, unit_named
from pytest_limits.figures.value import LARGEST, Lookup, amount_of, plain_role
from pytest_limits.pages.amounts import decimal, in_words

NO_LIMIT = "no limit"

_PHRASES = {
    "": "{}", "first": "the first {}", "last": "the last {}", "next": "{} at a time",
    "plus": "{} more", "minus": "{} less", "fallback": "{} if the setting is unreadable",
    ">": "over {}", ">=": "{} or more", "<": "under {}", "<=": "up to {}", "==": "{}", "!=": "{}",
}  # fmt: skip
_RATIOS = {"factor": "{} times the amount", "divisor": "1/{} of the amount"}
_FRACTIONS = {"1/2 ": "half ", "1/3 ": "a third ", "1/4 ": "a quarter ", "1/10 ": "a tenth "}
_BOUNDS = {
    Bound("upper", False): "at most {}", Bound("upper", True): "under {}",
    Bound("lower", False): "at least {}", Bound("lower", True): "above {}",
}  # fmt: skip
_DECIMAL_SIZE = re.compile(r"(?i) ?([kmgt]b)$")
_PERIODS = {"s": "second", "min": "minute", "h": "hour", "d": "day"}
_MEASURED = {"length": "length", "len": "length", "items": "items", "digits": "digits"}


class Reading(NamedTuple):
    value: str
    range: str = ""
    """What is allowed, where the figure states bounds."""

    @property
    def text(self) -> str:
        if self.value and self.range in (f"at most {self.value}", f"at least {self.value}"):
            return f"{self.range}, which is also the default"
        return ", ".join(filter(None, self))


@dataclass(frozen=True)
class Reader:
    unit: str = ""
    sense: Sense = ""
    lookup: Lookup | None = None
    traits: int = 0

    def reading(self, text: str) -> Reading:
        """Holds no name from the source: a value that depends on an unknown one "varies"."""
        parts = parse(text)
        phrases, limits = [], []
        ranges: dict[str, list[tuple[Bound, str]]] = defaultdict(list)
        for part in parts:
            is_range_end = plain_role(part.role) and part.role not in ("first", "last")
            if self.traits & Trait.EXACT and part.role.endswith("length") and "_" not in part.role:
                limits.append(f"{self._measured(part.role)} exactly {self._value(part.expression)}")
            elif is_range_end and (bound := bound_of(part, parts, "", self.sense)):
                ranges[self._measured(part.role)].append((bound, self._value(part.expression)))
            else:
                phrases.append(self._phrase(part))
        limits += (f"{measured} {_range(ends)}" for measured, ends in ranges.items())
        phrases = phrases or ["required"] * bool(self.traits & Trait.REQUIRED)
        return Reading(", ".join(phrases), ", ".join(map(str.strip, limits)))

    def part(self, text: str, role: str) -> str:
        chosen = (part for part in parse(text) if plain_role(part.role) == plain_role(role))
        return ", ".join(self._value(part.expression) for part in chosen)

    def _measured(self, role: str) -> str:
        """What a role bounds, where that is not the value itself and no unit says so."""
        nested, _, own = role.lower().rpartition(".")
        word = next((name for ending, name in _MEASURED.items() if own.endswith(ending)), "")
        word = "" if self.unit and word == "length" else word
        return f"each item's {word or 'value'}" if nested else word

    def _phrase(self, part: Part) -> str:
        if part.role == "share" and (amount := amount_of(part.expression)):
            return f"{decimal(amount.value * 100) or spell_expression(part.expression)}%"
        if part.role in _RATIOS:
            ratio = _RATIOS[part.role].format(Reader(lookup=self.lookup)._value(part.expression))
            number, space, rest = ratio.partition(" ")
            return (
                "varies"
                if "varies" in ratio
                else _FRACTIONS.get(number + space, number + space) + rest
            )
        if self.traits & Trait.STAND_IN:
            return f"{self._value(part.expression)} if no other value is given"
        return _PHRASES.get(plain_role(part.role), "{}").format(self._value(part.expression))

    def _value(self, expression: Expression) -> str:
        if expression == NONE and not self.traits & Trait.UNLIMITED:
            return "required" if self.traits & Trait.REQUIRED else "not set"
        if expression in (NONE, INFINITY) or (
            isinstance(expression, Name) and expression.text in LARGEST
        ):
            return NO_LIMIT
        if isinstance(expression, Conditional | Series):
            items = [self._value(item) for item in expression.items if item != OPAQUE]
            if isinstance(expression, Conditional):
                *cases, last = dict.fromkeys(items) or ["varies"]
                is_open = OPAQUE in expression.items
                if not cases or is_open:
                    return " or ".join([*cases, last]) + " in some cases" * is_open
                return f"{' or '.join(cases)} in some cases, otherwise {last}"
            return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
        written = spell_expression(expression)
        with suppress(FigureError):
            if amount := amount_of(expression, self.lookup):
                is_binary = "1024" in written or "i" in written
                is_converted = amount.dimension == "time" or (
                    amount.dimension == "bytes" and not _DECIMAL_SIZE.search(written)
                )
                if isinstance(expression, Quantity) and not is_converted:
                    return _in_plain_words(written)
                unit = self._unit(amount.dimension)
                if words := in_words(amount.value, unit, is_binary=is_binary):
                    return words
        if any(isinstance(leaf, Name) for leaf in leaves(expression)):
            return "varies"
        return f"{written} {self.unit}".strip()

    def _unit(self, dimension: str) -> Unit | None:
        if dimension:
            return SECONDS if dimension == "time" else unit_named(dimension)
        return unit_named(self.unit) if self.unit else None


def _range(ends: list[tuple[Bound, str]]) -> str:
    ends = sorted(set(ends))
    if [bound for bound, _ in ends] != [Bound("lower", False), Bound("upper", False)]:
        return ", ".join(_BOUNDS[bound].format(value) for bound, value in ends)
    (_, low), (_, high) = ends
    if low == high:
        return f"exactly {low}"
    number, _, unit = low.partition(" ")
    shares_unit = unit and high.partition(" ")[2].startswith(unit)
    return f"from {number if shares_unit else low} to {high}"


def _in_plain_words(quantity: str) -> str:
    """``10mb`` is "10 MB", and ``5/s`` is "5 per second"."""
    count, is_rate, period = quantity.partition("/")
    if is_rate:
        return f"{count} per {_PERIODS.get(period, period)}"
    return _DECIMAL_SIZE.sub(lambda size: f" {size[1].upper()}", quantity)
