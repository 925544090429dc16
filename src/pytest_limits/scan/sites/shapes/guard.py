"""A comparison with a number: ``len(body) > 256_000``, ``8 <= n <= 2400``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import calls
from pytest_limits.scan.sites.calls import call_around
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.notes import notes_of
from pytest_limits.scan.sites.outcome import GuardOutcome, outcome_of
from pytest_limits.scan.sites.subjects import is_clock, is_named_directly, names_in, subject_in_time
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Value

_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_MIRRORED = str.maketrans("<>", "><")
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_VALIDATORS = frozenset({"refine", "validate", "validator", "validators"})
# NOT_A_LIMIT: the ends of a byte, a port and an angle
_NATURAL_ENDS = (90, 180, 255, 360, 65535)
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
    if unit is None and not is_named_directly(subject):
        unit = ""  # In `sum(each.size for each in files)`, "files" is not what is counted.
    outcome = outcome_of(tree, test)
    traits = _traits(tree, subject, terms, outcome) if terms[0].role[0] in "<>" else 0
    return Candidate("guard", symbol, terms, [name], traits, unit=unit, sense=outcome.sense)


def _traits(tree: Tree, subject: ast.expr, terms: list[Term], outcome: GuardOutcome) -> int:
    number = max(term.value.number or 0 for term in terms)
    is_round = number > 0 and number % 5 == 0 and number not in _NATURAL_ENDS
    counted = subject.value if isinstance(subject, ast.Await) else subject
    row = calls.known(tree, counted) if isinstance(counted, ast.Call) else None
    is_elapsed = (
        isinstance(subject, ast.BinOp)
        and isinstance(subject.op, ast.Sub)
        and (is_clock(tree, subject.left) or is_clock(tree, subject.right))
    )
    return (
        Trait.ELAPSED * bool(is_elapsed or (row and row.counts and number > 1))
        | Trait.RAISES * (is_round and isinstance(outcome.refusal, ast.Raise))
        | Trait.BOUNDED * (number > 1 and _is_validator(tree, outcome.decides))
    )


def _is_validator(tree: Tree, node: ast.AST) -> bool:
    """``validate=lambda n: n <= 30``, or zod's ``.refine((n) => n <= 30)``."""
    function = tree.parents[node] if isinstance(node, ast.Return) else node
    if not isinstance(function, ast.Lambda) and not notes_of(function).is_lambda:
        return False
    holder = tree.parents[function]
    holder = tree.parents[holder] if isinstance(holder, ast.List) else holder
    return says(getattr(holder, "arg", None) or tree.callee(holder), _VALIDATORS)


def _clock_unit(subject: ast.expr) -> str | None:
    """``Date.now() - started`` is in ms, but ``Date.now() / 1000 - started`` is not."""
    match subject:
        case ast.BinOp(ast.Call(clock), ast.Sub()) | ast.BinOp(_, ast.Sub(), ast.Call(clock)):
            return "ms" if dotted(clock) in ("Date.now", "performance.now") else None
    return None


def _counts_attempts(tree: Tree, test: ast.AST) -> bool:
    """The condition of a counting loop that catches errors and can stop early."""
    loop = tree.parents[test]
    if not notes_of(loop).is_counting_loop:
        return False
    kinds = set(map(type, tree.inside(loop)))
    return ast.Try in kinds and not kinds.isdisjoint((ast.Return, ast.Break))
