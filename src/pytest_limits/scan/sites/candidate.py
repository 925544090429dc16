"""What a shape makes of a number, before comments and spelling turn it into a site."""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pytest_limits.figures.expression import Part
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.shapes import Sense, Shape
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.site import Call
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value


class Term(NamedTuple):
    """One part of a figure: the ``le=10`` of ``default=3, le=10``."""

    role: str
    value: Value

    @property
    def part(self) -> Part:
        return Part(self.role, self.value.expression)

    @property
    def is_sign_check(self) -> bool:
        return bool(self.role) and self.value.number in (0, 1) and is_sign_check(self.part)


class Candidate(NamedTuple):
    """``Site`` explains the fields that the two share."""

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


def alone(value: Value, role: str = "") -> list[Term]:
    return [Term(role, value)]


def nodes_of(terms: Iterable[Term]) -> list[ast.AST]:
    return [node for term in terms for node in term.value.nodes]


def terms_of(tree: Tree, parts: Iterable[tuple[str, ast.expr | None]]) -> list[Term]:
    """Read the node of each role that has one."""
    return [Term(role, read(tree, node)) for role, node in parts if node]


def written_terms(tree: Tree, parts: Iterable[tuple[str, ast.expr | None]]) -> list[Term]:
    """Those with a number or a constant in them: ``le=10``, but not ``le=size``."""
    return [term for term in terms_of(tree, parts) if term.value.claims]
