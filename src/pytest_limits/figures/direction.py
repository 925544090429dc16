"""Whether a change makes a limit looser or tighter, where that is certain."""

import re
from collections.abc import Hashable
from fractions import Fraction
from math import inf
from typing import Literal, NamedTuple

from pytest_limits.figures import words
from pytest_limits.figures.expression import INFINITY, Part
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
_NONE = re.compile(r"\bNone\b")
_CLAMPS = ("floor", "ceiling")


class Bound(NamedTuple):
    side: Side
    exclusive: bool


_BoundPart = tuple[Part, Bound]


def directions(old: str, new: str, name: str, sense: Sense = "", traits: int = 0) -> set[Direction]:
    """Both directions, if one part was loosened and another tightened."""
    if traits & Trait.EXACT:
        return set()
    if traits & Trait.UNLIMITED:
        old, new = _NONE.sub("inf", old), _NONE.sub("inf", new)
    before, after = _by_meaning(parse(old), name, sense), _by_meaning(parse(new), name, sense)
    has_default = not all(plain_role(part.role) for part in parse(old) + parse(new))
    changes = (_change(before.get(key), after.get(key), has_default) for key in before | after)
    return set(filter(None, changes))


def _change(old: _BoundPart | None, new: _BoundPart | None, has_default: bool) -> Direction | None:
    """A bound that comes is tighter, and one that goes is looser."""
    if old and new:
        return _shift(old, new)
    [(part, _)] = filter(None, (old, new))
    # A default that comes or goes has no direction, and nor has a clamp that takes its place.
    if _bounded_by(part) == "default" or (part.role in _CLAMPS and has_default):
        return None
    return "tighter" if new else "looser"


def _shift(old: _BoundPart, new: _BoundPart) -> Direction | None:
    old_room, new_room = _room(*old), _room(*new)
    before, after = amount_of(old[0].expression), amount_of(new[0].expression)
    if before and after and before.dimension != after.dimension:
        return None  # Seconds and a bare number, say, cannot be ranked.
    if old_room and new_room and old_room != new_room:
        return "looser" if new_room > old_room else "tighter"
    return None


def _bounded_by(part: Part) -> str:
    """``items`` for ``items.max=5``, "" for ``max=5``, and ``default`` for a bare 5."""
    return part.role.rpartition(".")[0] if plain_role(part.role) else "default"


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
        return None if says(name, words.MAXIMA) else "lower"
    is_pace = says(name, _PACES) and not ends_in(name, words.CEILINGS)
    return "upper" if says(name, words.MAXIMA if is_pace else _ALLOWANCES) else None


def _by_meaning(parts: tuple[Part, ...], name: str, sense: Sense) -> dict[Hashable, _BoundPart]:
    """``le=5`` and ``lt=6`` get the same key, since both bound the same side of the same thing."""
    bounds: dict[Hashable, _BoundPart] = {}
    clamped = name.rpartition("(")[2]  # The timeout of max(timeout).
    for part in parts:
        if bound := bound_of(part, parts, name, sense):
            if part.role in _CLAMPS and _side_by_name(clamped) not in (None, bound.side):
                continue  # A higher floor under a cap raises that cap.
            bounds[_bounded_by(part), bound.side] = (part, bound)
    return bounds


def _room(part: Part, bound: Bound) -> tuple[Fraction | float, bool] | None:
    """A measure that grows with how much the bound lets through."""
    if fold(part.expression) == INFINITY.text:
        return (inf, True)
    amount = amount_of(part.expression)
    # Zero and -1 often mean "no limit", and as often mean "none at all".
    if amount is None or (not plain_role(part.role) and amount.value <= 0):
        return None
    return (amount.value if bound.side == "upper" else -amount.value, not bound.exclusive)
