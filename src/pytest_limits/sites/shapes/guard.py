"""A comparison with a number: ``len(body) > 256_000``, ``8 <= n <= 2400``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.sites.calls import call_around
from pytest_limits.sites.candidate import Candidate, Term
from pytest_limits.sites.outcome import outcome_of
from pytest_limits.sites.site import Trait
from pytest_limits.sites.subjects import names_in, subject_in_time
from pytest_limits.sites.tree import Tree, dotted
from pytest_limits.sites.value import Value
from pytest_limits.sites.values import read

_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_MIRRORED = str.maketrans("<>", "><")
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_UNITS = {"st_size": "bytes", "byteLength": "bytes"}


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    node = tree.parents[value.node]
    assert isinstance(node, ast.Compare)
    operators = [_OPERATORS.get(type(each), "") for each in node.ops]
    operands = [node.left, *node.comparators]
    if not all(operators) or isinstance(value.node, ast.Tuple | ast.List):
        return
    parent = tree.parents[node]
    if isinstance(parent, ast.UnaryOp) and len(operators) == 1:
        # `not n > 5` is `n <= 5`.
        yield from _guards(tree, parent, [_NEGATED[operators[0]]], operands)
    else:
        yield from _guards(tree, node, operators, operands)


def in_range(tree: Tree, value: Value) -> Iterator[Candidate]:
    """``n in range(1, 65)`` is ``1 <= n < 65``."""
    match node := tree.parents[call_around(tree, value.node)]:
        case ast.Compare(subject, [ast.In() | ast.NotIn()], [ast.Call(ast.Name("range"), [a, b])]):
            yield from _guards(tree, node, ["<=", "<"], [a, subject, b])


def _guards(
    tree: Tree, test: ast.AST, operators: list[str], operands: list[ast.expr]
) -> Iterator[Candidate]:
    """One for each operand that is compared with a figure, which goes on the right."""
    values = [read(tree, each) for each in operands]
    variables = [at for at, each in enumerate(values) if not each.is_stated]
    for at in variables or [at for at, each in enumerate(values) if not each.is_chosen][:1]:
        sides = [Term(operators[at - 1].translate(_MIRRORED), values[at - 1])] if at else []
        sides += [Term(operators[at], values[at + 1])] if operators[at:] else []
        if terms := [each for each in sides if each.value.is_stated]:
            yield _guard(tree, test, operands[at], terms)


def _guard(tree: Tree, test: ast.AST, subject: ast.expr, terms: list[Term]) -> Candidate:
    names = names_in(tree, subject)
    is_length = names[-1:] == ["length"] and len(names) > 1
    name = next((each for each in reversed(names) if each not in ("value", "length")), "")
    bounded = subject_in_time(tree, subject)
    if name in ("days", "seconds") and not bounded.endswith(name):
        bounded = address.subject([*bounded.split("."), name])
    if _counts_attempts(tree, test) and not says(name, words.ATTEMPTS):
        bounded = name = "attempts"
    symbol = tree.inline(test, bounded)
    if all(term.value.number == 0 for term in terms):
        return Candidate("guard", symbol, terms, [name], Trait.TRIVIAL)
    unit = "" if is_length else _UNITS.get(name) or _clock_unit(subject)
    return Candidate("guard", symbol, terms, [name], unit=unit, sense=outcome_of(tree, test).sense)


def _clock_unit(subject: ast.expr) -> str | None:
    """``Date.now() - started`` is in ms, but ``Date.now() / 1000 - started`` is not."""
    match subject:
        case ast.BinOp(ast.Call(clock), ast.Sub()) | ast.BinOp(_, ast.Sub(), ast.Call(clock)):
            return "ms" if dotted(clock) in ("Date.now", "performance.now") else None
    return None


def _counts_attempts(tree: Tree, test: ast.AST) -> bool:
    """The condition of a counting loop that catches errors and can stop early."""
    loop = tree.parents[test]
    if not isinstance(loop, ast.While) or not hasattr(loop, "is_counted"):
        return False
    kinds = set(map(type, tree.inside(loop)))
    return ast.Try in kinds and not kinds.isdisjoint((ast.Return, ast.Break))
