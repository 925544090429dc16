"""What the code does when a comparison holds."""

import ast
from itertools import takewhile
from typing import NamedTuple

from pytest_limits.figures.names import says
from pytest_limits.figures.shapes import Sense
from pytest_limits.scan.sites import messages
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.subjects import names_in
from pytest_limits.scan.sites.syntax import literal_of
from pytest_limits.scan.sites.tree import Tree, start_of

_SENSES: tuple[Sense, Sense] = ("refuses", "admits")
_REPORTERS = frozenset(
    "abort deny error errors exit fail invalid raise refuse reject throw".split()
)
_COLLECTORS = frozenset({"add", "append", "push", "set"})


class GuardOutcome(NamedTuple):
    sense: Sense
    decides: ast.AST
    """The statement or expression whose course the comparison decides."""
    refusal: ast.AST | None = None
    """The statement that raises or reports an error."""
    stops: bool | None = None
    """Whether the code gives up when the comparison holds, or when it does not. None if neither."""


def outcome_of(tree: Tree, comparison: ast.AST) -> GuardOutcome:
    test, holds = _whole_test(tree, comparison)
    relation = type(comparison.ops[0]) if isinstance(comparison, ast.Compare) else None
    refuses, admits = _SENSES if holds == (relation is not ast.NotIn) else _SENSES[::-1]
    outcome = _outcome(tree, tree.parents[test], relation, refuses, admits)
    if _is_overruled(tree, comparison):
        return outcome
    if outcome.sense:
        is_idle = outcome.refusal and _goes_on_after(tree, outcome.refusal)
        return outcome if is_idle else outcome._replace(stops=outcome.sense == "refuses")
    match outcome.decides:
        case ast.If(_, [*_, ast.Return() | ast.Continue() as last], []) as branch:
            is_taken_when_it_holds = refuses == "refuses"
            is_the_way_out = not _gives_up_after(tree, branch, last)
            return outcome._replace(stops=is_taken_when_it_holds == is_the_way_out)
    return outcome


def _outcome(
    tree: Tree, statement: ast.AST, relation: object, refuses: Sense, admits: Sense
) -> GuardOutcome:
    match statement:
        case ast.If(_, [*_, last]) if _is_refusal(tree, last):
            return GuardOutcome(refuses, statement, last)
        case ast.If(_, _, [*_, last]) if _is_refusal(tree, last):
            return GuardOutcome(admits, statement, last)
        case ast.If(_, [*_, ast.Return()], []) if following := _refusal_after(tree, statement):
            return GuardOutcome(admits, statement, following)
        case ast.If(_, [*_, ast.Break()]) if relation is not ast.Eq:
            return GuardOutcome(refuses, statement)
        case ast.Assert():
            return GuardOutcome(admits, statement, statement)
        # `while len(cache) > 100` runs until the limit is met, and not while it is.
        case ast.While() if relation not in (ast.Gt, ast.GtE):
            return GuardOutcome(admits, statement)
    return GuardOutcome("", statement)


def _is_overruled(tree: Tree, comparison: ast.AST) -> bool:
    """``False and len(body) > 5000`` decides nothing."""
    joined = takewhile(lambda node: isinstance(node, ast.BoolOp), tree.ancestors(comparison))
    operands = (operand for node in joined for operand in ast.iter_child_nodes(node))
    return any(type(literal_of(operand)) is bool for operand in operands)


def _refusal_after(tree: Tree, statement: ast.If) -> ast.stmt | None:
    """The ``raise`` that follows ``if len(body) <= 5000: return body``."""
    block = _block_of(tree, statement)
    return block[-1] if block[-2:-1] == [statement] and _is_refusal(tree, block[-1]) else None


def _gives_up_after(tree: Tree, statement: ast.If, own: ast.stmt) -> bool:
    """Its branch goes on with the work, and its block ends by giving that up."""
    last = next(reversed(_block_of(tree, statement)), None)
    if isinstance(own, ast.Continue):
        return isinstance(last, ast.Break | ast.Raise)
    gives_up = isinstance(last, ast.Raise) or (isinstance(last, ast.Return) and _is_bare(last))
    return gives_up and not _is_bare(own)


def _is_bare(statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None)
    return value is None or isinstance(value, ast.Constant) or getattr(value, "elts", None) == []


def _block_of(tree: Tree, statement: ast.If) -> list[ast.stmt]:
    return getattr(tree.parents[statement], "body", [])


def _goes_on_after(tree: Tree, statement: ast.AST) -> bool:
    """An error that is only logged, counted or made stops nothing. One that is collected does."""
    match statement:
        case ast.Expr(ast.Call() as call):
            is_reported = says(tree.callee(call), _REPORTERS | _COLLECTORS)
            return messages.only_speaks(tree, call) or not is_reported
    return False


def _whole_test(tree: Tree, node: ast.AST, *, follows: bool = True) -> tuple[ast.AST, bool]:
    """The condition that a comparison is part of, and whether that holds when it does."""
    holds = True
    for parent in tree.ancestors(node):
        is_part = isinstance(parent, ast.GeneratorExp | ast.BoolOp)
        if isinstance(parent, ast.UnaryOp):
            holds = not holds
        elif not (is_part or tree.callee(parent) in ("any", "all")):
            break
        node = parent
    if follows and (read := _tested_later(tree, node)):
        test, holds_too = _whole_test(tree, read, follows=False)
        return test, holds == holds_too
    return node, holds


def _tested_later(tree: Tree, value: ast.AST) -> ast.AST | None:
    """The ``too_long`` of ``if too_long:``, for the value that this variable is given."""
    for given in bindings_of(tree, value):
        for read in tree.mentions(given.name, tree.owner(value)) if given.kind == "local" else ():
            test = _whole_test(tree, read, follows=False)[0]
            if start_of(read) > start_of(value) and isinstance(tree.parents[test], ast.If):
                return read
    return None


def _is_refusal(tree: Tree, statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call() as call) | ast.Return(ast.Call() as call):
            return any(says(name, _REPORTERS) for name in names_in(tree, call))
    return isinstance(statement, ast.Raise)
