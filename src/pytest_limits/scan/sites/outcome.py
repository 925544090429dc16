"""What the code does when a comparison holds."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import NamedTuple

from pytest_limits.figures.names import says
from pytest_limits.figures.shapes import Sense
from pytest_limits.scan.sites.subjects import names_in
from pytest_limits.scan.sites.tree import Tree

_REPORTERS = frozenset({"error", "errors", "abort", "fail", "exit", "reject", "deny", "invalid"})


class GuardOutcome(NamedTuple):
    sense: Sense
    decides: ast.AST
    """The statement or expression whose course the comparison decides."""
    refusal: ast.AST | None = None
    """The statement that raises or reports an error."""


def outcome_of(tree: Tree, comparison: ast.AST) -> GuardOutcome:
    test, holds = _whole_test(tree, comparison)
    refuses: Sense = "refuses" if holds else "admits"
    admits: Sense = "admits" if holds else "refuses"
    match statement := tree.parents[test]:
        case ast.If(_, body, otherwise):
            for branch, sense in ((body, refuses), (otherwise, admits)):
                if _ends_in_refusal(tree, branch):
                    return GuardOutcome(sense, statement, branch[-1])
            if body and isinstance(body[-1], ast.Break) and not _compares_by(comparison, ast.Eq):
                return GuardOutcome(refuses, statement)
        case ast.Assert():
            return GuardOutcome(admits, statement, statement)
        # `while len(cache) > 100` runs until the limit is met, and not while it is.
        case ast.While() if not _compares_by(comparison, ast.Gt, ast.GtE):
            return GuardOutcome(admits, statement)
    return GuardOutcome("", statement)


def _whole_test(tree: Tree, node: ast.AST) -> tuple[ast.AST, bool]:
    """The condition that a comparison is part of, and whether that holds when it does."""
    holds = True
    for parent in tree.ancestors(node):
        if isinstance(parent, ast.UnaryOp):
            holds = not holds
        elif not (
            isinstance(parent, ast.BoolOp)
            or tree.callee(parent) in ("any", "all")
            or (isinstance(parent, ast.GeneratorExp) and node is parent.elt)
        ):
            break
        node = parent
    return node, holds


def _compares_by(comparison: ast.AST, *operators: type[ast.cmpop]) -> bool:
    return isinstance(comparison, ast.Compare) and isinstance(comparison.ops[0], operators)


def _ends_in_refusal(tree: Tree, branch: Sequence[ast.stmt]) -> bool:
    last = branch[-1] if branch else None
    if isinstance(last, ast.Expr | ast.Return) and isinstance(last.value, ast.Call):
        return any(says(name, _REPORTERS) for name in names_in(tree, last.value))
    return isinstance(last, ast.Raise)
