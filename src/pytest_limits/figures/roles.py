"""The roles that a figure's parts play, and which side each of them bounds."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cache
from typing import Literal

from pytest_limits.figures.expression import Part
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.names import words_of
from pytest_limits.figures.value import amount_of, fold

Side = Literal["upper", "lower"]

_UPPER = {"le", "lt", "max", "maximum", "ceiling", "first", "last", "length"}
_LOWER = {"ge", "gt", "min", "minimum", "floor"}
_EXCLUSIVE = {"lt", "gt", "exclusive"}


@cache
def side_of(role: str) -> Side | None:
    """The side that a named role bounds: upper for ``le``, ``max_length`` and ``maxItems``."""
    found = words_of(role.rpartition(".")[2])
    if _LOWER.intersection(found):
        return "lower"
    return "upper" if _UPPER.intersection(found) else None


def is_exclusive(role: str) -> bool:
    return not _EXCLUSIVE.isdisjoint(words_of(role))


def is_sign_check(part: Part) -> bool:
    """``ge=0``, ``min_length=1`` and ``> 0`` state a sign or non-emptiness. Nobody chose them."""
    amount = amount_of(part.expression)
    if amount is None:
        return False
    if part.role in ("<", ">="):
        return amount.value in (0, 1)
    if side_of(part.role) == "lower" and not is_exclusive(part.role):
        return amount.value in (0, 1)
    return amount.value == 0 and (part.role in (">", "<=", "le", "lt") or is_exclusive(part.role))


def roles_in(text: str) -> list[str]:
    return sorted(part.role for part in parse(text))


def values_in(texts: Iterable[str]) -> frozenset[Hashable]:
    """The values in some figures, whatever their roles, less any sign checks beside them."""
    parts = [part for text in texts for part in parse(text)]
    chosen = [part for part in parts if not is_sign_check(part)] or parts
    return frozenset(fold(part.expression) for part in chosen)
