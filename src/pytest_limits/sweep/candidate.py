"""What a language's reader hands back: candidate figures, and the comments that exclude them."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import (
    INFINITY,
    NONE,
    OPAQUE,
    Binary,
    Conditional,
    Duration,
    Expression,
    Name,
    Number,
    Part,
    Series,
    leaves,
)
from pytest_limits.figures.figure import Sense, Shape
from pytest_limits.figures.grammar import MAX_OPERATORS
from pytest_limits.figures.names import (
    holds_limit,
    is_conversion,
    is_limit,
    looks_constant,
    unit_of,
)
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.figures.value import LARGEST, amount_of

MAX_SYNTAX_DEPTH = 1000
TOO_DEEP = f"the code nests more than {MAX_SYNTAX_DEPTH:,} levels deep"
# A reader stops here, by when the expression is sure to be refused for its operators.
MAX_EXPRESSION_DEPTH = MAX_OPERATORS + 1

MAX_REMEMBERED_VALUES = 4096

MARKER = "NOT_A_LIMIT"
_COMMENT = re.compile(
    rf"(?:(?<!\S)(?:#|//)|^\s*/?\*)[ \t*]*{MARKER}(?:\s*:|\s+-+\s|\s*$|(?=\s*\*/))(.*)", re.M
)
_AFTER_REASON = re.compile(
    r"(?:\*/|(?:^|\s)# ?(?:noqa|nosec|type:|pragma:|fmt:|pylint:|pyright:)).*"
)

Position = tuple[int, int]
"""A line, from 1, and a column in UTF-8 bytes."""


@dataclass(frozen=True, slots=True)
class Value:
    """An expression read from source."""

    expression: Expression
    literals: tuple[Position, ...]
    """Where its numbers stand or, if it has none, where it does."""
    claims: tuple[Hashable, ...] = ()
    """The syntax nodes at those places."""

    @property
    def names(self) -> tuple[str, ...]:
        return _facts(self.expression).names

    @property
    def has_number(self) -> bool:
        return _facts(self.expression).has_number

    @property
    def is_chosen(self) -> bool:
        """Whether it is written out here: numbers, in arithmetic with constants at most."""
        return _is_chosen(self.expression)

    @property
    def is_off(self) -> bool:
        return self.expression in (NONE, INFINITY)

    @property
    def constant(self) -> str:
        """The constant that it names, if it does nothing else."""
        lone = self.expression.text if isinstance(self.expression, Name) else ""
        return lone if looks_constant(lone) and lone not in LARGEST else ""

    @property
    def is_unit(self) -> bool:
        """Whether it is a constant such as ``HOUR``, which is a limit only where it is used."""
        return is_conversion(self.constant.rpartition(".")[2])

    @property
    def number(self) -> Fraction | None:
        return _number(self.expression)

    @property
    def numbers(self) -> list[Fraction | None]:
        """The value of each branch or item that is written out, or None where it holds a name."""
        written = (each for each in _branches(self.expression) if Value(each, ()).has_number)
        return [_number(each) for each in written]

    @property
    def is_start(self) -> bool:
        """Zero and -1 are where a count or a search starts."""
        return self.has_number and all(each is not None and each <= 0 for each in self.numbers)

    @property
    def is_decimal(self) -> bool:
        """Nobody writes a limit in octal, and few compare against one in hexadecimal."""
        numbers = (leaf.text for leaf in leaves(self.expression) if isinstance(leaf, Number))
        return not any(text.lower().startswith(("0x", "0o", "0b")) for text in numbers)

    def is_limit_under(self, name: str) -> bool:
        if self.constant or (isinstance(self.expression, Duration) and self.number != 0):
            return holds_limit(name, None) and (self.is_chosen or bool(self.constant))
        if isinstance(self.expression, Series) and not is_limit(name):
            return False
        return self.is_chosen and any(holds_limit(name, number) for number in self.numbers)


class _Facts(NamedTuple):
    names: tuple[str, ...]
    has_number: bool


@lru_cache(MAX_REMEMBERED_VALUES)
def _facts(expression: Expression) -> _Facts:
    found = list(leaves(expression))
    names = [leaf.text for leaf in found if isinstance(leaf, Name) and leaf.text not in LARGEST]
    return _Facts(tuple(names), len(names) < len(found))


@lru_cache(MAX_REMEMBERED_VALUES)
def _is_chosen(expression: Expression) -> bool:
    is_written = all(each == OPAQUE or not is_computed(each) for each in _branches(expression))
    match expression:
        case Binary("+" | "-", Name(name), Number("1")) if name not in LARGEST:
            return False  # One more or less than a limit that is decided elsewhere.
    return is_written and _facts(expression).has_number and not _converts_a_constant(expression)


def _converts_a_constant(expression: Expression) -> bool:
    """``TTL_DAYS * 24 * 3600`` only restates that constant in another unit."""
    names = _facts(expression).names
    if len(names) != 1 or not unit_of(names[0]) or is_conversion(names[0].rpartition(".")[2]):
        return False
    numbers = (leaf for leaf in leaves(expression) if isinstance(leaf, Number))
    return isinstance(expression, Binary) and all(_number(each) in UNIT_FACTORS for each in numbers)


def _branches(expression: Expression) -> list[Expression]:
    if isinstance(expression, Conditional | Series):
        return [branch for item in expression.items for branch in _branches(item)]
    return [expression]


def is_computed(expression: Expression) -> bool:
    """Readers make such a branch or item opaque, so that renaming a local is no change."""
    names = Value(expression, ()).names
    return expression not in (NONE, INFINITY) and not all(map(looks_constant, names))


@lru_cache(MAX_REMEMBERED_VALUES)
def _number(expression: Expression) -> Fraction | None:
    try:
        amount = amount_of(expression)
    except FigureError:
        # Refused later, and only if it turns out to be a figure.
        return None
    return amount.value if amount else None


class Term(NamedTuple):
    role: str
    value: Value
    counts: bool = True
    """False for a part that is recorded beside the others, but is no figure by itself."""

    @property
    def part(self) -> Part:
        return Part(self.role, self.value.expression)


def bound(role: str, value: Value) -> Term:
    """A bound, which counts unless it is a sign check or is decided elsewhere."""
    is_sign = value.number is not None and is_sign_check(Part(role, value.expression))
    return Term(role, value, (value.has_number and not is_sign) or bool(value.constant))


@dataclass(frozen=True, slots=True)
class Candidate:
    shape: Shape
    symbol: str
    terms: tuple[Term, ...]
    control: str = ""
    setting: str = ""
    sense: Sense = ""
    harmless: str = ""
    unit: str | None = None
    """None leaves it to the name."""


def unclaimed(candidates: Iterable[Candidate], claimed: set[Hashable]) -> Iterator[Candidate]:
    """A number belongs to the first shape that claims it, even one that finds it harmless."""
    for candidate in candidates:
        claims = [node for term in candidate.terms for node in term.value.claims]
        # Chained constants share their value, and several figures can stand in one string.
        if candidate.shape in ("constant", "string") or claimed.isdisjoint(claims):
            claimed.update(claims)
            if any(term.counts for term in candidate.terms):
                yield candidate


class Mark(NamedTuple):
    """A NOT_A_LIMIT comment. It covers the first of its spans that holds a figure."""

    line: int
    reason: str
    spans: tuple[tuple[Position, Position], ...]


def reason_in(comment: str) -> str | None:
    """The reason that a comment gives, or None if it is no NOT_A_LIMIT comment."""
    found = _COMMENT.search(comment)
    return _AFTER_REASON.sub("", found[1]).strip() if found else None


class Reading(NamedTuple):
    candidates: list[Candidate]
    marks: list[Mark]
    imports: dict[str, str]
    """For each imported name, its module and its name there, joined by dots."""
