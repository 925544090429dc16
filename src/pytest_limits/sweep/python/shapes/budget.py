"""Deadlines, margins and shares of a budget: ``now + 30``, ``budget * 0.4``."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from fractions import Fraction

from pytest_limits.figures import words
from pytest_limits.figures.expression import Duration
from pytest_limits.figures.names import (
    ends_in,
    is_bound,
    is_conversion,
    is_limit,
    is_time,
    looks_constant,
    says,
)
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import LARGEST_ARITY, adjustment, is_budget
from pytest_limits.sweep.python.bindings import binding_of, destination
from pytest_limits.sweep.python.evidence import is_clock, subject_in_time, summands
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.subjects import names_in, subject_of
from pytest_limits.sweep.python.values import BINARY, Read, is_written_out, read


def in_arithmetic(module: Module, node: ast.BinOp) -> Iterator[Candidate]:
    if isinstance(node.op, ast.Pow | ast.Mod):
        return
    is_commutative = isinstance(node.op, ast.Add | ast.Mult)
    for number, base in [(node.right, node.left), (node.left, node.right)][: 1 + is_commutative]:
        if (
            number not in module.sites
            or not is_written_out(number)
            or (is_written_out(base) and read(module, base).is_chosen)
        ):
            continue
        value = read(module, number)
        if not (value.is_chosen or value.is_unit) or value.number == 0:
            continue
        goes_to = destination(module, node)
        if role := _role(module, node, base, value, goes_to):
            is_deadline = role == "deadline"
            subject = (
                _deadline(module, node, goes_to) if is_deadline else subject_in_time(module, base)
            )
            term = Term("" if is_deadline else role, value)
            yield Candidate("budget", module.inline(node, subject), (term,))
        return


def in_adjustment(module: Module, node: ast.AugAssign) -> Iterator[Candidate]:
    name, value = (names_in(node.target) or [""])[-1], read(module, node.value)
    if role := adjustment(name, BINARY.get(type(node.op), "") + "=", value):
        yield Candidate(
            "budget", module.inline(node, subject_of(node.target)), (Term(role, value),)
        )


def _role(module: Module, node: ast.BinOp, base: ast.expr, value: Read, goes_to: str) -> str:
    name = (names_in(base) or [""])[-1]
    if not isinstance(node.op, ast.Add | ast.Sub):
        return _share(module, node, name, value.number, goes_to)
    is_duration = isinstance(value.expression, Duration)
    if is_clock(module, base) or (is_duration and (is_budget(goes_to) or is_limit(goes_to))):
        return "deadline"
    is_reserve = (is_bound(name) and not looks_constant(name)) or is_bound(goes_to)
    if _is_timed(module, node, base, goes_to) or (
        is_reserve and (value.number or 0) > LARGEST_ARITY
    ):
        return "plus" if isinstance(node.op, ast.Add) else "minus"
    return "deadline" if says(goes_to, frozenset({"deadline"})) else ""


def _is_timed(module: Module, node: ast.BinOp, base: ast.expr, goes_to: str) -> bool:
    """Whether what is added to is a time, by its terms, its use or where the sum goes."""
    terms = summands(base)
    names = [name for term in terms for name in names_in(term)[-1:]]
    is_compared = isinstance(module.parents[node], ast.Compare)
    return (
        any(is_clock(module, term) for term in terms)
        or any(
            _is_allowed_time(name) or (is_compared and ends_in(name, words.MOMENTS))
            for name in names
        )
        or (is_bound(goes_to) and is_time(goes_to))
    )


def _share(
    module: Module, node: ast.BinOp, name: str, number: Fraction | None, goes_to: str
) -> str:
    if number is None or number in UNIT_FACTORS | {1, 100} or number < 0:
        return ""
    if isinstance(node.op, ast.Mult) and number < 1:
        is_whole = ends_in(name, frozenset({"total", "available"})) or is_limit(goes_to)
        return "share" if is_budget(name) or is_whole else ""
    # A multiple of a limit is another limit only where it is used as one.
    is_used = is_time(name) or is_limit(goes_to) or isinstance(module.parents[node], ast.Compare)
    if not (is_budget(name) and is_used) and not (is_bound(goes_to) and not is_conversion(name)):
        return ""
    if isinstance(node.op, ast.Mult):
        return "factor"
    is_mean = len(summands(node.left)) == number
    return "divisor" if isinstance(node.op, ast.Div | ast.FloorDiv) and not is_mean else ""


def _is_allowed_time(name: str) -> bool:
    is_timed = is_time(name) and not says(name, words.ATTEMPTS) and not is_conversion(name)
    return is_timed and (is_budget(name) or is_limit(name))


def _deadline(module: Module, node: ast.BinOp, goes_to: str) -> str:
    is_named = binding_of(module, node) or is_budget(goes_to) or is_limit(goes_to)
    return goes_to if is_named else "deadline"
