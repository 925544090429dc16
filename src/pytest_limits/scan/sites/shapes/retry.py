"""Loops of a fixed length, and backoff: ``for attempt in range(3)``, ``0.5 * 2**attempt``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import is_time, says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination, outermost
from pytest_limits.scan.sites.calls import call_around
from pytest_limits.scan.sites.candidate import Candidate, Term, alone
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.shapes.pause import is_sleep
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value

_ATTEMPTS = words.ATTEMPTS | {"try", "failures", "poll"}


def in_range(tree: Tree, value: Value) -> Iterator[Candidate]:
    call = call_around(tree, value.node)
    loop = tree.parents[call]
    if (
        tree.callee(call) != "range"
        or not isinstance(loop, ast.For)
        or len(call.args) not in (1, 2)
    ):
        return
    *start, end = (read(tree, each) for each in call.args)
    terms = alone(end)
    if start and start[0].is_chosen and start[0].number != 0:
        terms = [Term(">=", start[0]), Term("<", end)]
    variable = last_name(tree, loop.target)
    is_named = says(variable, _ATTEMPTS)
    symbol = tree.inline(loop, variable if is_named else "attempts")
    if end.is_stated:
        traits = Trait.KNOWN_LIMIT if is_named else 0
        yield Candidate("retry", symbol, terms, [variable], traits, sense="admits")


def in_schedule(tree: Tree, value: Value) -> Iterator[Candidate]:
    """``for delay in (1, 2, 4)``."""
    loop = tree.parents[value.node]
    if isinstance(loop, ast.For) and (variable := last_name(tree, loop.target)):
        yield Candidate("retry", tree.inline(loop, variable), alone(value), [variable])


def in_power(tree: Tree, value: Value) -> Iterator[Candidate]:
    """The whole of an expression that grows with the attempt."""
    top = value.node
    while isinstance(parent := tree.parents[top], ast.BinOp) or tree.callee(parent) == "pow":
        top = parent
    if top is value.node:
        return
    exponents = [name for each in _exponents(tree, top) if (name := last_name(tree, each))]
    is_slept = is_sleep(tree, tree.parents[outermost(tree, top)])
    if exponents:
        grows = is_slept or is_time(destination(tree, top)) or says(exponents[0], _ATTEMPTS)
    else:
        is_product = isinstance(top, ast.BinOp) and isinstance(top.op, ast.Mult)
        names = read(tree, top).facts.names if is_slept and is_product else ()
        grows = any(says(name, _ATTEMPTS) for name in names)
    if grows:
        symbol = tree.inline(top, "backoff")
        yield Candidate("retry", symbol, alone(read(tree, top)), ["backoff"], Trait.KNOWN_LIMIT)


def _exponents(tree: Tree, top: ast.AST) -> list[ast.expr]:
    known = tree.once(_exponents_by_expression)
    if top not in known:
        known[top], stack = [], [top]
        while stack:
            match node := stack.pop():
                case ast.BinOp(left, operator, right):
                    known[top] += [right] if isinstance(operator, ast.Pow) else []
                    stack += [left, right]
                case ast.Call(_, [_, exponent]) if tree.callee(node) == "pow":
                    known[top].append(exponent)
    return known[top]


def _exponents_by_expression(tree: Tree) -> dict[ast.AST, list[ast.expr]]:
    return {}
