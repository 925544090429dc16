"""Whether a change makes a limit looser or tighter, where that is certain."""

from __future__ import annotations

import re
from fractions import Fraction
from math import inf
from typing import Literal, NamedTuple

from pytest_limits.figures import words
from pytest_limits.figures.expression import COMPARISONS, INFINITY, Part
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.names import ends_in, says
from pytest_limits.figures.roles import Side, is_exclusive, side_of
from pytest_limits.figures.shapes import Sense
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import amount_of, fold, plain_role

Direction = Literal["looser", "tighter"]

_ALLOWANCES = words.CEILINGS | words.ATTEMPTS | {"allowance", "capacity", "deadline", "grace"}
# Beside these a limit word says nothing of direction: a longer RATE_LIMIT_WINDOW is tighter.
_PACES = frozenset({"window", "period", "interval", "delay", "wait", "backoff", "factor", "margin"})
_CLAMPS = ("floor", "ceiling")


class Bound(NamedTuple):
    side: Side
    exclusive: bool


def directions(old: str, new: str, name: str, sense: Sense = "", traits: int = 0) -> set[Direction]:
    """Both directions, if one part was loosened and another tightened."""
    if traits & Trait.EXACT:
        return set()
    texts = (
        re.sub(r"\bNone\b", "inf", at) if traits & Trait.UNLIMITED else at for at in (old, new)
    )
    before, after = (_by_meaning(parse(text), name, sense) for text in texts)
    has_default = any(not plain_role(part.role) for text in (old, new) for part in parse(text))
    found: set[Direction] = set()
    for key in before.keys() | after.keys():
        if key not in after or key not in before:
            # A bound that comes or goes has a direction. A default that does has none, and nor
            # has a clamp that takes a default's place.
            part, _ = before.get(key) or after[key]
            if key[0] != "default" and not (part.role in _CLAMPS and has_default):
                found.add("tighter" if key in after else "looser")
            continue
        old_room, new_room = _room(*before[key]), _room(*after[key])
        if old_room and new_room and old_room != new_room and _alike(before[key], after[key]):
            found.add("looser" if new_room > old_room else "tighter")
    return found


def bound_of(part: Part, parts: tuple[Part, ...], name: str, sense: Sense) -> Bound | None:
    """Which side of the allowed range a part marks."""
    if part.role in ("<", "<=", ">", ">="):
        # The halves of `8 <= n <= 2400` describe the range itself, whatever the code then does.
        sense = "admits" if len(parts) > 1 else sense
        if not sense:
            return None
        admits = sense == "admits"
        side: Side = "upper" if part.role.startswith("<") == admits else "lower"
        return Bound(side, exclusive=part.role.endswith("=") != admits)
    own = side_of(part.role) if plain_role(part.role) else _side_by_name(name)
    return own and Bound(own, is_exclusive(part.role))


def _side_by_name(name: str) -> Side | None:
    name = name.rpartition(".")[2]
    if says(name, words.FLOORS):
        return None if says(name, frozenset({"max", "maximum"})) else "lower"
    if says(name, frozenset({"max", "maximum"})):
        return "upper"
    return "upper" if says(name, _ALLOWANCES) and not _is_pace(name) else None


def _is_pace(name: str) -> bool:
    return says(name, _PACES) and not ends_in(name, words.CEILINGS)


def _by_meaning(
    parts: tuple[Part, ...], name: str, sense: Sense
) -> dict[tuple[str, Side], tuple[Part, Bound]]:
    found = {}
    for part in parts:
        if bound := bound_of(part, parts, name, sense):
            if part.role in _CLAMPS and _side_by_name(_clamped(name)) not in (None, bound.side):
                continue  # A higher floor under a cap raises that cap.
            is_default = not plain_role(part.role)
            nested = "" if part.role in COMPARISONS else part.role.rpartition(".")[0]
            found["default" if is_default else nested, bound.side] = (part, bound)
    return found


def _clamped(name: str) -> str:
    """``timeout`` for ``max(timeout)``."""
    return name.rpartition("(")[2]


def _alike(old: tuple[Part, Bound], new: tuple[Part, Bound]) -> bool:
    """Seconds and a bare number, or bytes and megabytes per minute, cannot be ranked."""
    amounts = [amount_of(part.expression) for part, _ in (old, new)]
    return len({amount.dimension for amount in amounts if amount}) <= 1


def _room(part: Part, bound: Bound) -> tuple[Fraction | float, bool] | None:
    """A measure that grows with how much the bound lets through."""
    if fold(part.expression) == INFINITY.text:
        return (inf, True)
    amount = amount_of(part.expression)
    if amount is None:
        return None
    if not plain_role(part.role) and amount.value <= 0:
        # Zero and -1 often mean "no limit", and as often mean "none at all".
        return None
    return (amount.value if bound.side == "upper" else -amount.value, not bound.exclusive)
