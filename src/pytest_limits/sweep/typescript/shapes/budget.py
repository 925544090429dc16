"""Deadlines, backoff and shares of a budget: ``Date.now() + 30_000``, ``2 ** attempt``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.expression import Binary
from pytest_limits.figures.names import says
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Candidate, Term, Value
from pytest_limits.sweep.judgement import adjustment, is_budget
from pytest_limits.sweep.typescript.module import Module, sides, unwrapped
from pytest_limits.sweep.typescript.subjects import names_in
from pytest_limits.sweep.typescript.values import read


def in_arithmetic(module: Module, node: Node) -> Iterator[Candidate]:
    operator = module.operator(node)
    if operator not in ("+", "-", "*", "**"):
        return
    base, written = sides(node)
    value = read(module, written)
    if _grows_with_attempts(whole := read(module, node)):
        yield Candidate("retry", module.inline(node, "backoff"), (Term("", whole),))
    elif not value.is_chosen or value.number == 0:
        return
    elif operator in "+-" and is_clock(module, base):
        yield Candidate("budget", module.inline(node, "deadline"), (Term("", value),))
    elif operator == "*" and 0 < (value.number or 0) < 1 and value.number not in UNIT_FACTORS:
        names = names_in(module, base)
        if any(map(is_budget, names[-1:])):
            symbol = module.inline(node, address.subject(names))
            yield Candidate("budget", symbol, (Term("share", value),))


def in_adjustment(module: Module, node: Node) -> Iterator[Candidate]:
    target, written = sides(node)
    names, value = names_in(module, target), read(module, written)
    if names and (role := adjustment(names[-1], module.operator(node), value)):
        yield Candidate("budget", module.inline(node, address.subject(names)), (Term(role, value),))


def is_clock(module: Module, node: Node) -> bool:
    return (
        names_in(module, node)[-1:] in (["now"], ["nowMs"])
        and unwrapped(node).type != "binary_expression"
    )


def _grows_with_attempts(value: Value) -> bool:
    stack = [value.expression]
    while stack:
        if isinstance(expression := stack.pop(), Binary):
            exponent = Value(expression.right, ()).names if expression.operator == "**" else ()
            if any(says(name, words.ATTEMPTS) for name in exponent):
                return value.has_number
            stack += [expression.left, expression.right]
    return False
