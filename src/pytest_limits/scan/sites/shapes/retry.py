"""Loops of a fixed length, and backoff: ``for attempt in range(3)``, ``0.5 * 2**attempt``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import is_time, says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination, outermost
from pytest_limits.scan.sites.candidate import Candidate, Term, alone
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.shapes.pause import is_sleep
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.syntax import is_operation
from pytest_limits.scan.sites.tree import Tree, remembered
from pytest_limits.scan.sites.value import Value

_ATTEMPTS = words.ATTEMPTS | {"try", "failures", "poll"}


def in_range(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    """``range(1, 4)`` is ``>= 1, < 4``, and ``range(0, 4)`` is just 4."""
    match loop := tree.parents[call], call.args:
        case ast.For(target), [_] | [_, _] if tree.callee(call) == "range":
            *start, end = (read(tree, argument) for argument in call.args)
            has_start = start and start[0].is_chosen and start[0].number != 0
            terms = [Term(">=", start[0]), Term("<", end)] if has_start else alone(end)
            is_named = says(variable := last_name(tree, target), _ATTEMPTS)
            symbol = tree.inline(loop, variable if is_named else "attempts")
            if end.is_stated:
                traits = Trait.KNOWN_LIMIT if is_named else 0
                yield Candidate("retry", symbol, terms, [variable], traits, sense="admits")


def in_schedule(tree: Tree, value: Value, loop: ast.For) -> Iterator[Candidate]:
    """``for delay in (1, 2, 4)``."""
    if variable := last_name(tree, loop.target):
        yield Candidate("retry", tree.inline(loop, variable), alone(value), [variable])


def in_power(tree: Tree, value: Value, _: ast.AST) -> Iterator[Candidate]:
    """The whole of an expression that grows with the attempt."""
    top = value.node
    while isinstance(parent := tree.parents[top], ast.BinOp) or tree.callee(parent) == "pow":
        top = parent
    if top is not value.node and _grows(tree, top):
        symbol = tree.inline(top, "backoff")
        yield Candidate("retry", symbol, alone(read(tree, top)), ["backoff"], Trait.KNOWN_LIMIT)


@remembered
def _grows(tree: Tree, top: ast.AST) -> bool:
    """``delay = 2**n``, ``2**attempt`` and ``sleep(2 * attempt)`` do."""
    is_slept = is_sleep(tree, tree.parents[outermost(tree, top)])
    if exponent := next(filter(None, _exponents(tree, top)), ""):
        return is_slept or is_time(destination(tree, top)) or says(exponent, _ATTEMPTS)
    names = read(tree, top).facts.names if is_slept and is_operation(top, ast.Mult) else ()
    return any(says(name, _ATTEMPTS) for name in names)


def _exponents(tree: Tree, top: ast.AST) -> Iterator[str]:
    stack = [top]
    while stack:
        match node := stack.pop():
            case ast.BinOp(left, operator, right):
                stack += [left, right]
                if isinstance(operator, ast.Pow):
                    yield last_name(tree, right)
            case ast.Call(_, [_, exponent]) if tree.callee(node) == "pow":
                yield last_name(tree, exponent)
