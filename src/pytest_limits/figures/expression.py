"""A figure as a tree, and its spelling. The spelling is part of the stored format.

The nodes are tuples, which are quick to make and to hash. ``kind`` keeps one from being equal to
another sort of node that has the same parts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple


class Number(NamedTuple):
    text: str
    kind: str = "number"


class Name(NamedTuple):
    text: str
    kind: str = "name"


class Quantity(NamedTuple):
    """A number with its unit, from a string: ``10MB``, ``100/minute``."""

    text: str
    kind: str = "quantity"


class Unary(NamedTuple):
    operator: str
    operand: Expression
    kind: str = "unary"


class Binary(NamedTuple):
    operator: str
    left: Expression
    right: Expression
    kind: str = "binary"


class Duration(NamedTuple):
    """``timedelta(hours=1, minutes=30)``."""

    units: tuple[str, ...]
    items: tuple[Expression, ...]
    kind: str = "duration"


class Series(NamedTuple):
    items: tuple[Expression, ...]
    kind: str = "series"


class Conditional(NamedTuple):
    """The branches of a conditional, in their order. The conditions are not kept."""

    items: tuple[Expression, ...]
    kind: str = "conditional"


Expression = Number | Name | Quantity | Unary | Binary | Duration | Series | Conditional


class Part(NamedTuple):
    """One value of a figure. Its role is empty, a word such as ``le``, or a comparison."""

    role: str
    expression: Expression


NONE = Name("None")
INFINITY = Name("inf")
UNBOUNDED_FIGURES = frozenset({"None", "inf"})
OPAQUE = Name("...")
UNKNOWN = "unknown"
"""The role of the numbers in a value that could not be worked out: ``unknown=(300, 30)``."""

COMPARISONS = ("<=", ">=", "==", "!=", "<", ">")
NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
PRECEDENCE = {
    "|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5,
    "*": 6, "/": 6, "//": 6, "%": 6, "unary": 7, "**": 8,
}  # fmt: skip


def conditional(*branches: Expression) -> Conditional:
    """Join branches, so that a chain of conditionals is flat however it nests."""
    items: list[Expression] = []
    for branch in branches:
        items += branch.items if isinstance(branch, Conditional) else [branch]
    return Conditional(tuple(items))


def leaves(expression: Expression) -> Iterator[Number | Name | Quantity]:
    stack = [expression]
    while stack:
        match stack.pop():
            case Number() | Name() | Quantity() as leaf:
                yield leaf
            case Binary(_, left, right):
                stack += [right, left]
            case Unary(_, operand):
                stack.append(operand)
            case Duration(_, items) | Series(items) | Conditional(items):
                stack += reversed(items)


def substituted(expression: Expression, value_of: Callable[[str], Expression | None]) -> Expression:
    """The same, with each name that has a known value replaced by that."""
    match expression:
        case Name(text):
            return value_of(text) or expression
        case Unary(operator, operand):
            return Unary(operator, substituted(operand, value_of))
        case Binary(operator, left, right):
            return Binary(operator, substituted(left, value_of), substituted(right, value_of))
        case Duration(_, items) | Series(items) | Conditional(items):
            return expression._replace(items=tuple(substituted(item, value_of) for item in items))
    return expression


def spell(parts: Iterable[Part]) -> str:
    return ", ".join(_spell_role(part.role) + spell_expression(part.expression) for part in parts)


def _spell_role(role: str) -> str:
    return f"{role} " if role in COMPARISONS else role and f"{role}="


def spell_expression(expression: Expression, outer: int = 0) -> str:
    """Spell an expression, in brackets if an operator of precedence ``outer`` needs them."""
    match expression:
        case Name() | Number() | Quantity():
            return expression.text
        case Unary(operator, operand):
            own = PRECEDENCE["unary"]
            text = operator + spell_expression(operand, own)
        case Binary("**", left, right):
            own = PRECEDENCE["**"]
            text = f"{spell_expression(left, own + 1)}**{spell_expression(right, own - 1)}"
        case Binary(operator, left, right):
            own = PRECEDENCE[operator]
            text = f"{spell_expression(left, own)} {operator} {spell_expression(right, own + 1)}"
        case Conditional(items):
            own, text = 0, " if ... else ".join(spell_expression(item, 1) for item in items)
        case Duration(units, items):
            return f"timedelta({spell(map(Part, units, items))})"
        case Series(items):
            comma = "," if len(items) == 1 else ""
            return f"({', '.join(map(spell_expression, items))}{comma})"
    return f"({text})" if own < outer else text
