"""What shapes work with: an expression read from source, and the candidate site made of it."""

import ast
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures import expression as expressions
from pytest_limits.figures import roles
from pytest_limits.figures.expression import (
    Binary,
    Duration,
    Expression,
    Name,
    Number,
    Quantity,
    leaves,
)
from pytest_limits.figures.intake.steps import Intake
from pytest_limits.figures.names import has_limit_word, is_conversion, looks_constant, unit_of
from pytest_limits.figures.shapes import Sense, Shape
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.figures.value import LARGEST, amount_of
from pytest_limits.scan.sites.site import Call

MAX_REMEMBERED_VALUES = 4096
_OFF = (expressions.NONE, expressions.INFINITY)

Exact = int | Fraction
"""A whole number is an int, which is compared and hashed many times as fast."""


class Facts(NamedTuple):
    names: tuple[str, ...]
    has_number: bool
    is_chosen: bool
    """Whether the amount is decided here: ``30`` and ``2 * BASE``, but not ``MAX_ROWS + 1``."""
    number: Exact | None
    numbers: tuple[Exact, ...]
    """The value of each branch or item that has one."""
    is_off: bool
    is_computed: bool
    """Whether it reads anything but constants."""
    has_unit: bool
    """Whether it states its own, as ``"10MB"`` and a ``timedelta`` do."""


class Value(NamedTuple):
    expression: Expression
    facts: Facts
    node: ast.AST
    claims: tuple[ast.AST, ...]
    """The nodes of its numbers and constants."""
    source: ast.AST | None = None
    """For a value that was followed back to a name, where that name is read."""

    @property
    def nodes(self) -> tuple[ast.AST, ...]:
        """Its claims or, for a value such as ``None`` that has none, its own node."""
        return self.claims or (self.node,)

    @property
    def number(self) -> Exact | None:
        return self.facts.number

    @property
    def number_or_zero(self) -> Exact:
        return self.facts.number or 0

    @property
    def is_chosen(self) -> bool:
        return self.facts.is_chosen

    @property
    def is_off(self) -> bool:
        return self.facts.is_off

    @property
    def constant(self) -> str:
        """The constant that it names, if it does nothing else."""
        is_lone = type(self.expression) is Name and self.claims and self.facts.names
        return self.facts.names[0] if is_lone else ""

    @property
    def is_stated(self) -> bool:
        """Whether it is made of numbers and constants alone."""
        is_read = self.source or (self.claims and not self.facts.is_computed) or self.constant
        return self.facts.is_chosen or bool(is_read)

    def replaced(self, expression: Expression, *more: ast.AST) -> "Value":
        return Value(expression, facts_of(expression), self.node, self.claims + more)


class Term(NamedTuple):
    """One part of a figure: the ``le=10`` of ``default=3, le=10``."""

    role: str
    value: Value

    @property
    def part(self) -> expressions.Part:
        return expressions.Part(self.role, self.value.expression)

    @property
    def is_sign_check(self) -> bool:
        return bool(self.role) and self.value.number in (0, 1) and roles.is_sign_check(self.part)


class Candidate(NamedTuple):
    """A site before comments and spelling. ``Site`` explains the fields that the two share."""

    shape: Shape
    symbol: str
    terms: Sequence[Term]
    names: Sequence[str] = ()
    traits: int = 0
    call: Call | None = None
    aliases: Sequence[str] = ()
    unit: str | None = None
    """None leaves it to the name."""
    sense: Sense = ""
    control: str = ""
    setting: str = ""
    scale: str = ""
    held_as: str = ""
    part_of: str = ""
    subject: str = ""
    stops: str = ""
    intake: Intake = None
    notation: str = ""


def alone(value: Value, role: str = "") -> list[Term]:
    return [Term(role, value)]


def magnitude(number: Exact) -> Exact:
    """``abs``, of which mypy cannot tell the type here."""
    return -number if number < 0 else number


def nodes_of(terms: Iterable[Term]) -> list[ast.AST]:
    return [node for term in terms for node in term.value.nodes]


@lru_cache(MAX_REMEMBERED_VALUES)
def facts_of(expression: Expression) -> Facts:
    if type(expression) is Name and expression.text not in LARGEST:  # As most new ones are.
        is_off = expression in _OFF
        is_computed = not (is_off or looks_constant(expression.text))
        return Facts((expression.text,), False, False, None, (), is_off, is_computed, False)
    names, branches = _names(expression), _branches(expression)
    has_number = any(type(leaf) is not Name or leaf.text in LARGEST for leaf in leaves(expression))
    is_written = not any(map(_is_computed, set(branches) - {expressions.OPAQUE}))
    is_chosen = is_written and has_number and not _restates_a_constant(expression, names)
    numbers = tuple(number for number in map(_number, branches) if number is not None)
    has_unit = type(expression) is Duration or Quantity in map(type, leaves(expression))
    number, is_computed = _number(expression), _is_computed(expression)
    return Facts(names, has_number, is_chosen, number, numbers, False, is_computed, has_unit)


def _is_computed(expression: Expression) -> bool:
    return expression not in _OFF and not all(map(looks_constant, _names(expression)))


def _names(expression: Expression) -> tuple[str, ...]:
    names = (leaf.text for leaf in leaves(expression) if isinstance(leaf, Name))
    return tuple(name for name in names if name not in LARGEST)


def _restates_a_constant(expression: Expression, names: tuple[str, ...]) -> bool:
    """``MAX_ROWS + 1`` and ``TTL_DAYS * 24 * 3600`` only apply a limit that is set elsewhere."""
    match expression, names:
        case Binary("+" | "-", left, Number("1")), [_]:
            return isinstance(left, Name)
        case Binary(), [name] if not is_conversion(name.rpartition(".")[2]):
            factors = UNIT_FACTORS if unit_of(name) else {1000} if has_limit_word(name) else ()
            numbers = {_number(leaf) for leaf in leaves(expression) if type(leaf) is Number}
            return numbers.issubset(factors)
    return False


def _branches(expression: Expression) -> list[Expression]:
    if isinstance(expression, expressions.Conditional | expressions.Series):
        return [branch for item in expression.items for branch in _branches(item)]
    return [expression]


def _number(expression: Expression) -> Exact | None:
    try:
        amount = amount_of(expression)
    except FigureError:
        return None  # Refused later, and only if it turns out to be a limit.
    if amount is None:
        return None
    # Five minutes back are five minutes.
    number = abs(amount.value) if amount.dimension == "time" else amount.value
    return number.numerator if number.denominator == 1 else number
