"""A comparison with a number: ``len(body) > 256_000``, ``8 <= n <= 2400``."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from fractions import Fraction

from pytest_limits.figures import address
from pytest_limits.figures.names import says
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Candidate
from pytest_limits.sweep.guards import MIRRORED, NEGATED, Compared, guard_terms
from pytest_limits.sweep.python.evidence import (
    consequence,
    is_elapsed,
    is_indexed,
    is_reached,
    measured_by,
    subject_in_time,
)
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.subjects import names_in
from pytest_limits.sweep.python.values import Read, read

_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


def in_comparison(module: Module, node: ast.Compare) -> Iterator[Candidate]:
    operators, operands = _spelled_out(module, node)
    if not all(operators) or any(isinstance(each, ast.Tuple | ast.List) for each in operands):
        return
    values = [read(module, each) for each in operands]
    for index, subject in enumerate(operands):
        if values[index].is_chosen:
            continue
        sides = []
        if index > 0:
            sides.append((operators[index - 1].translate(MIRRORED), values[index - 1]))
        if index < len(operators):
            sides.append((operators[index], values[index + 1]))
        sides = [(role, value) for role, value in sides if value.is_chosen or value.constant]
        if sides:
            yield from _guard(module, node, subject, sides)


def _spelled_out(module: Module, node: ast.Compare) -> tuple[list[str], list[ast.expr]]:
    """``n in range(1, 65)`` is ``1 <= n < 65``, and ``not n > 5`` is ``n <= 5``."""
    match node:
        case ast.Compare(subject, [ast.In() | ast.NotIn()], [ast.Call(ast.Name("range"), ends)]):
            if len(ends) == 2:
                return ["<=", "<"], [ends[0], subject, ends[1]]
    operators = [_OPERATORS.get(type(each), "") for each in node.ops]
    if _is_negated(module, node):
        operators = [NEGATED.get(each, "") for each in operators]
    return operators, [node.left, *node.comparators]


def _is_negated(module: Module, node: ast.Compare) -> bool:
    parent = module.parents[node]
    return (
        isinstance(parent, ast.UnaryOp) and len(node.ops) == 1 and type(node.ops[0]) in _OPERATORS
    )


def _guard(
    module: Module, node: ast.Compare, subject: ast.expr, sides: list[tuple[str, Read]]
) -> Iterator[Candidate]:
    names = names_in(subject)
    name = next((each for each in reversed(names) if each != "value"), "")
    if sides[0][0] in ("==", "!=") and not is_reached(module, subject, sides[0][1].number):
        return
    if all(value.number == 0 for _, value in sides) or module.callee(subject) == "ord":
        return
    outcome = consequence(module, module.parents[node] if _is_negated(module, node) else node)
    # A length is kept in a local mostly to be encoded or walked, so there it takes a refusal.
    is_kept = isinstance(subject, ast.Name) and not outcome.is_refusal
    measured = None if is_kept else measured_by(module, subject)
    if not measured and any(says(each, frozenset({"version"})) for each in names):
        return
    compared = Compared(
        name=(names_in(measured) or [""])[-1] if measured else name,
        is_length=measured is not None,
        is_elapsed=is_elapsed(module, subject),
        is_indexed=measured is not None and is_indexed(module, node, measured),
        outcome=outcome,
    )
    terms = guard_terms(compared, sides)
    if not any(term.counts for term in terms):
        return
    if outcome.is_refusal or not _picks_a_unit(module, node, sides[-1][1].number):
        bounded = subject_in_time(module, subject)
        if name in ("days", "seconds") and not bounded.endswith(name):
            bounded = address.subject([*bounded.split("."), name])
        unit = "bytes" if name == "st_size" else None
        yield Candidate(
            "guard", module.inline(node, bounded), terms, sense=outcome.sense, unit=unit
        )


def _picks_a_unit(module: Module, node: ast.Compare, number: Fraction | None) -> bool:
    """``if seconds < 60`` chooses a wording, in a function that goes on to divide by 60."""
    if number not in UNIT_FACTORS:
        return False
    for each in module.contents(node):
        divisor = None
        if isinstance(each, ast.BinOp | ast.AugAssign) and isinstance(
            each.op, ast.Div | ast.FloorDiv
        ):
            divisor = each.right if isinstance(each, ast.BinOp) else each.value
        elif isinstance(each, ast.Call) and module.callee(each) == "divmod":
            divisor = each.args[-1] if each.args else None
        if divisor and read(module, divisor).number == number:
            return True
    return False
