"""Retry loops and their backoff: ``for attempt in range(3)``, ``delay *= 2``, ``2**attempt``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import is_limit, is_time, says
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.python.bindings import destination, outermost
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.shapes.pause import is_sleep
from pytest_limits.sweep.python.subjects import names_in, subject_of
from pytest_limits.sweep.python.values import read
from pytest_limits.sweep.python.walk import descendants

_ATTEMPTS = words.ATTEMPTS | {"try", "failures", "poll"}


def in_loop(module: Module, loop: ast.For) -> Iterator[Candidate]:
    variable = loop.target.id if isinstance(loop.target, ast.Name) else ""
    if isinstance(loop.iter, ast.Tuple | ast.List):
        schedule = read(module, loop.iter)
        if is_time(variable) and schedule.is_limit_under(variable):
            yield Candidate("retry", module.inline(loop, variable), (Term("", schedule),))
    if not isinstance(loop.iter, ast.Call) or module.callee(loop.iter) != "range":
        return
    ends = [read(module, each) for each in loop.iter.args]
    if len(ends) not in (1, 2) or not ends[-1].is_chosen or not _retries(module, loop, variable):
        return
    terms = [Term("", ends[-1])]
    if len(ends) == 2 and ends[0].is_chosen and ends[0].number != 0:
        terms = [bound(">=", ends[0]), Term("<", ends[1])]
    subject = variable if says(variable, _ATTEMPTS) else "attempts"
    yield Candidate("retry", module.inline(loop, subject), tuple(terms), sense="admits")


def _retries(module: Module, loop: ast.For, variable: str) -> bool:
    """It says so, or it can stop early and either waits, catches errors or ignores its counter."""
    if says(variable, _ATTEMPTS):
        return True
    body = [node for statement in loop.body for node in descendants(statement)]
    if not any(isinstance(node, ast.Break | ast.Return) for node in body):
        return False
    is_counted = any(isinstance(node, ast.Name) and node.id == variable for node in body)
    return not is_counted or any(
        isinstance(node, ast.Try) or is_sleep(module, node) for node in body
    )


def in_growth(module: Module, node: ast.AugAssign) -> Iterator[Candidate]:
    names = names_in(node.target)[-1:]
    if isinstance(node.op, ast.Mult) and any(is_time(each) and is_limit(each) for each in names):
        factor = read(module, node.value)
        if factor.is_chosen and factor.number not in UNIT_FACTORS | {-1}:
            symbol = module.inline(node, subject_of(node.target))
            yield Candidate("retry", symbol, (Term("factor", factor),))


def in_power(module: Module, node: ast.BinOp) -> Iterator[Candidate]:
    """The whole of an expression that grows with the attempt, such as ``0.5 * 2**attempt``."""
    if isinstance(module.parents[node], ast.BinOp):
        return
    powers = [each for each in _operations(node) if isinstance(each.op, ast.Pow)]
    exponents = [names_in(each.right)[-1:] for each in powers]
    goes_to = destination(module, node)
    is_waited = is_time(goes_to) or is_sleep(module, module.parents[outermost(module, node)])
    grows = any(names and (is_waited or says(names[0], _ATTEMPTS)) for names in exponents)
    is_linear = is_sleep(module, module.parents[node]) and isinstance(node.op, ast.Mult)
    if grows or (is_linear and any(says(each, _ATTEMPTS) for each in read(module, node).names)):
        value = read(module, node)
        if value.has_number:
            yield Candidate("retry", module.inline(node, "backoff"), (Term("", value),))


def _operations(root: ast.BinOp) -> Iterator[ast.BinOp]:
    stack: list[ast.expr] = [root]
    while stack:
        if isinstance(node := stack.pop(), ast.BinOp):
            yield node
            stack += [node.left, node.right]
