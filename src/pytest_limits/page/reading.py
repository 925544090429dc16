"""A whole figure in words: "2, from 0 to 5"."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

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
from pytest_limits.figures.figure import Sense
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import SECONDS, Unit, unit_named
from pytest_limits.figures.value import LARGEST, Lookup, amount_of, plain_role
from pytest_limits.page.amounts import decimal, in_words

_PHRASES = {
    "": "{}", "first": "the first {}", "last": "the last {}", "next": "{} at a time",
    "plus": "{} more", "minus": "{} less", "fallback": "{} if the setting is unreadable",
    ">": "over {}", ">=": "{} or more", "<": "under {}", "<=": "up to {}", "==": "{}", "!=": "{}",
}  # fmt: skip
_RATIOS = {"factor": "times {}", "divisor": "divided by {}"}
_BOUNDS = {
    Bound("upper", False): "at most {}", Bound("upper", True): "under {}",
    Bound("lower", False): "at least {}", Bound("lower", True): "above {}",
}  # fmt: skip
_MEASURED = {"length": "length", "len": "length", "items": "items", "digits": "digits"}


@dataclass(frozen=True)
class Reader:
    unit: str = ""
    sense: Sense = ""
    lookup: Lookup | None = None
    traits: int = 0

    def read(self, text: str, only: str = "") -> str:
        """Holds no name from the source: a value that depends on an unknown one "varies"."""
        parts = parse(text)
        if only:
            chosen = (part for part in parts if plain_role(part.role) == plain_role(only))
            return ", ".join(self._value(part.expression) for part in chosen)
        phrases = []
        ranges: dict[str, list[tuple[Bound, str]]] = defaultdict(list)
        for part in parts:
            is_range_end = plain_role(part.role) and part.role not in ("first", "last")
            if self.traits & Trait.EXACT and part.role.endswith("length") and "_" not in part.role:
                phrases.append(
                    f"{self._measured(part.role)} exactly {self._value(part.expression)}".strip()
                )
            elif is_range_end and (bound := bound_of(part, parts, "", self.sense)):
                ranges[self._measured(part.role)].append((bound, self._value(part.expression)))
            else:
                phrases.append(self._phrase(part))
        phrases += [f"{measured} {_range(ends)}".strip() for measured, ends in ranges.items()]
        return ", ".join(phrases)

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
            return _RATIOS[part.role].format(Reader(lookup=self.lookup)._value(part.expression))
        if self.traits & Trait.STAND_IN:
            return f"{self._value(part.expression)} if no other value is given"
        return _PHRASES.get(plain_role(part.role), "{}").format(self._value(part.expression))

    def _value(self, expression: Expression) -> str:
        if expression == NONE and not self.traits & Trait.UNLIMITED:
            return "required" if self.traits & Trait.REQUIRED else "not set"
        if expression in (NONE, INFINITY) or (
            isinstance(expression, Name) and expression.text in LARGEST
        ):
            return "no limit"
        if isinstance(expression, Conditional | Series):
            items = [self._value(item) for item in expression.items if item != OPAQUE]
            if isinstance(expression, Conditional):
                return " or ".join(dict.fromkeys(items))
            return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
        written = spell_expression(expression)
        with suppress(FigureError):
            if amount := amount_of(expression, self.lookup):
                if isinstance(expression, Quantity) and amount.dimension != "time":
                    return written.replace("/", " per ")
                unit = self._unit(amount.dimension)
                if words := in_words(amount.value, unit, is_binary="1024" in written):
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
