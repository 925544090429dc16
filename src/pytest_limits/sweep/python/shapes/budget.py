"""Deadlines, margins and shares of a budget: ``now + 30``, ``budget * 0.4``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import Duration
from pytest_limits.figures.names import ends_in, is_bound, is_conversion, is_limit, is_time, says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import LARGEST_ARITY, UNIT_FACTORS, is_budget
from pytest_limits.sweep.python.bindings import destination
from pytest_limits.sweep.python.evidence import is_clock
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.subjects import names_in, subject_of
from pytest_limits.sweep.python.values import Read, read


def in_arithmetic(module: Module, node: ast.BinOp) -> Iterator[Candidate]:
    is_commutative = isinstance(node.op, ast.Add | ast.Mult)
    for number, base in [(node.right, node.left), (node.left, node.right)][: 1 + is_commutative]:
        if number not in module.parents:
            continue
        value = read(module, number)
        is_unit = is_conversion(value.constant.rpartition(".")[2])
        if not (value.is_chosen or is_unit) or value.number == 0 or read(module, base).is_chosen:
            continue
        goes_to = destination(module, node)
        if role := _role(module, node, base, value, goes_to):
            is_deadline = role == "deadline"
            subject = _deadline(goes_to) if is_deadline else subject_of(base)
            term = Term("" if is_deadline else role, value)
            yield Candidate("budget", module.inline(node, subject), (term,))
        return


def _role(module: Module, node: ast.BinOp, base: ast.expr, value: Read, goes_to: str) -> str:
    name = (names_in(base) or [""])[-1]
    number = value.number
    if isinstance(node.op, ast.Add | ast.Sub):
        is_duration = isinstance(value.expression, Duration)
        if is_clock(module, base) or (is_duration and (is_budget(goes_to) or is_limit(goes_to))):
            return "deadline"
        is_timed = is_time(name) and not says(name, words.ATTEMPTS) and not is_conversion(name)
        is_margin = is_timed and (is_budget(name) or is_limit(name))
        if is_margin or (is_bound(name) and (number or 0) > LARGEST_ARITY):
            return "plus" if isinstance(node.op, ast.Add) else "minus"
        return "deadline" if says(goes_to, frozenset({"deadline"})) else ""
    if number is None or number in UNIT_FACTORS | {1, 100} or number < 0:
        return ""
    is_sized = is_bound(goes_to) and not is_conversion(name)
    if isinstance(node.op, ast.Mult):
        if number < 1:
            is_whole = ends_in(name, frozenset({"total", "available"})) or is_limit(goes_to)
            return "share" if is_budget(name) or is_whole else ""
        return "factor" if is_budget(name) or is_sized else ""
    if isinstance(node.op, ast.Div | ast.FloorDiv) and (is_budget(name) or is_sized):
        return "divisor"
    return ""


def _deadline(goes_to: str) -> str:
    return goes_to if is_budget(goes_to) or is_limit(goes_to) else "deadline"
