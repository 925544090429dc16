"""A comparison with a number: ``body.length > 256_000``."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Candidate
from pytest_limits.sweep.guards import MIRRORED, NEGATED, Compared, Consequence, guard_terms
from pytest_limits.sweep.typescript.module import Module, operands, sides, unwrapped
from pytest_limits.sweep.typescript.shapes.budget import is_clock
from pytest_limits.sweep.typescript.subjects import names_in
from pytest_limits.sweep.typescript.values import read

_LENGTHS = ("length", "byteLength")


def in_comparison(module: Module, node: Node) -> Iterator[Candidate]:
    operator = module.operator(node)
    if operator not in ("<", "<=", ">", ">="):
        return
    subject, written = sides(node)
    if read(module, subject).is_chosen:
        subject, written, operator = written, subject, operator.translate(MIRRORED)
    value = read(module, written)
    if not (value.is_chosen or value.constant) or read(module, subject).is_chosen:
        return
    subject = unwrapped(subject)
    negation = _negation_of(module, node)
    operator = NEGATED[operator] if negation else operator
    is_elapsed = module.operator(subject) == "-" and any(
        is_clock(module, each) for each in sides(subject)
    )
    if is_elapsed:
        subject = next((each for each in sides(subject) if not is_clock(module, each)), subject)
    names = names_in(module, subject) or ["value"]
    if _counts_attempts(module, node):
        names = ["attempts"] if not says(names[-1], words.ATTEMPTS) else names
    is_length = names[-1] in _LENGTHS and len(names) > 1
    around = module.text(module.function_around(node) or module.parents[node])
    outcome = _consequence(module, negation or node, operator)
    compared = Compared(
        name=names[-2] if is_length else names[-1],
        is_length=is_length,
        is_elapsed=is_elapsed,
        is_indexed=is_length and bool(re.search(rf"\b{re.escape(names[-2])}\s*\[\s*[1-9]", around)),
        outcome=outcome,
    )
    factor = re.escape(module.text(written).split()[0])
    divides = re.search(rf"/=?[\s(]*{factor}(?![\w.])", around)
    is_wording = value.number in UNIT_FACTORS and divides and not outcome.is_refusal
    if not is_wording and not any(says(name, frozenset({"version", "versions"})) for name in names):
        terms = guard_terms(compared, [(operator, value)])
        symbol = module.inline(node, address.subject(names))
        unit = "ms" if is_elapsed else "bytes" if names[-1] == "byteLength" else None
        yield Candidate("guard", symbol, terms, sense=outcome.sense, unit=unit)


def _counts_attempts(module: Module, comparison: Node) -> bool:
    """The condition of a loop that catches errors and can stop early."""
    loop = module.parents[comparison]
    body = module.text(loop.child_by_field_name("body")) if loop.type == "for_statement" else ""
    return bool(re.search(r"\btry\b", body) and re.search(r"\b(?:return|break)\b", body))


def _negation_of(module: Module, comparison: Node) -> Node | None:
    around = (
        each for each in module.ancestors(comparison) if each.type != "parenthesized_expression"
    )
    return parent if module.operator(parent := next(around)) == "!" else None


def _consequence(module: Module, comparison: Node, operator: str) -> Consequence:
    holds = True
    for parent in module.ancestors(comparison):
        if parent.type == "unary_expression":
            holds = not holds
        elif parent.type not in ("parenthesized_expression", "binary_expression"):
            break
    if parent.type in ("for_statement", "while_statement", "do_statement"):
        return Consequence("admits" if holds and operator[0] == "<" else "")
    branch = parent.child_by_field_name("consequence") if parent.type == "if_statement" else None
    last = (
        (operands(branch) or [branch])[-1]
        if branch and branch.type == "statement_block"
        else branch
    )
    if not last or last.type not in ("throw_statement", "break_statement"):
        return Consequence()
    message = module.text(last).lower()
    names_a_limit = any(phrase in message for phrase in words.REFUSALS)
    return Consequence(
        "refuses" if holds else "admits", last.type == "throw_statement", names_a_limit
    )
