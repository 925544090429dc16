"""A comparison with a number: ``len(body) > 256_000``, ``8 <= n <= 2400``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.expression import NEGATED, OPAQUE, Binary, Expression, spell_expression
from pytest_limits.figures.names import says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import calls, formulas, subjects, syntax
from pytest_limits.scan.sites.origins import stated
from pytest_limits.scan.sites.outcome import GuardOutcome, outcome_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Candidate, Term, Value
from pytest_limits.scan.sites.variables import reaching

_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_MIRRORED = str.maketrans("<>", "><")
_VALIDATORS = frozenset({"refine", "validate", "validator", "validators"})
# NOT_A_LIMIT: the ends of a byte, a port and an angle
_NATURAL_ENDS = (90, 180, 255, 360, 65535)
_SIDES = {True: "above", False: "below"}
_SCALING = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv)
_CLOCKS_IN_MS = ("Date.now", "performance.now")
_UNITS = {"st_size": "bytes", "byteLength": "bytes"}


def find(tree: Tree, value: Value, node: ast.Compare) -> Iterator[Candidate]:
    operators = [_OPERATORS.get(type(operator), "") for operator in node.ops]
    if not all(operators) or isinstance(value.node, syntax.TupleOrList):
        return
    test: ast.AST = node
    if isinstance(tree.parents[node], ast.UnaryOp) and len(operators) == 1:
        test, operators = tree.parents[node], [NEGATED[operators[0]]]  # `not n > 5` is `n <= 5`.
    yield from _guards(tree, test, operators, [node.left, *node.comparators])


def in_range(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    """``n in range(1, 65)`` is ``1 <= n < 65``."""
    match node := tree.parents[call]:
        case ast.Compare(subject, [ast.In() | ast.NotIn()], [ast.Call(ast.Name("range"), [a, b])]):
            yield from _guards(tree, node, ["<=", "<"], [a, subject, b])


def _guards(
    tree: Tree, test: ast.AST, operators: list[str], operands: list[ast.expr]
) -> Iterator[Candidate]:
    """One for each operand that is compared with a figure, which goes on the right."""
    values = [formulas.read(tree, operand) for operand in operands]
    unchosen = [place for place, value in enumerate(values) if not value.is_chosen]
    # The subjects are the variables. `MAX_ROWS > 500` has none, so it is about its first constant.
    for place in [place for place in unchosen if not values[place].is_stated] or unchosen[:1]:
        left = [Term(operators[place - 1].translate(_MIRRORED), values[place - 1])] if place else []
        right = [Term(operators[place], values[place + 1])] if operators[place:] else []
        if terms := [term for term in left + right if term.value.is_stated]:
            yield _guard(tree, test, operands[place], terms)


def _guard(tree: Tree, test: ast.AST, subject: ast.expr, terms: list[Term]) -> Candidate:
    bounded, name = _bounded(tree, subject)
    if _counts_attempts(tree, test) and not says(name, words.ATTEMPTS):
        bounded = name = "attempts"
    symbol = tree.inline(test, bounded)
    if all(term.value.number == 0 for term in terms):
        return Candidate("guard", symbol, terms, [name], Trait.TRIVIAL)
    unit, outcome = _unit(tree, subject, name), outcome_of(tree, test)
    guard = Candidate("guard", symbol, terms, [name], unit=unit, sense=outcome.sense)
    if terms[0].role[0] not in "<>":
        return guard
    is_above = terms[0].role[0] == ">"
    stops = "" if terms[1:] or outcome.stops is None else _SIDES[outcome.stops == is_above]
    worked_out = _arithmetic_on(tree, subject, set())
    traits, spelled = _traits(tree, subject, terms, outcome), spell_expression(worked_out)
    return guard._replace(
        traits=traits, stops=stops, subject="" if worked_out is OPAQUE else spelled
    )


def _arithmetic_on(tree: Tree, node: ast.AST, seen: set[str]) -> Expression:
    """``... / 1024`` for ``size / 1024``, and for a variable that has just been given that.

    The time since some moment is one amount, however it is worked out."""
    match node:
        case ast.BinOp(left, operator, right) if type(operator) in _SCALING:
            sides = [stated(tree, side) for side in (left, right)]
            if OPAQUE in sides and not (set(sides) == {OPAQUE} and subjects.has_clock(tree, node)):
                first, second = (
                    _arithmetic_on(tree, part, seen) if side == OPAQUE else side
                    for part, side in zip((left, right), sides, strict=True)
                )
                return Binary(formulas.BINARY[type(operator)], first, second)
        case ast.Name(name) if name not in seen and len(found := reaching(tree, name, node)) == 1:
            value = found[0].value if found[0].kind == "local" else None
            if value and name not in (getattr(inner, "id", "") for inner in tree.inside(value)):
                return _arithmetic_on(tree, value, {*seen, name})
        case ast.Call() if inner := formulas.converted(tree, node):
            return _arithmetic_on(tree, inner, seen)
    return OPAQUE


def _bounded(tree: Tree, subject: ast.expr) -> tuple[str, str]:
    """The subject as the address spells it, and the one name that says most about it."""
    names = reversed(subjects.names_in(tree, subject))
    name = next((name for name in names if name not in ("value", "length")), "")
    bounded = subjects.subject_in_time(tree, subject)
    if name in ("days", "seconds") and not bounded.endswith(name):
        return address.subject([*bounded.split("."), name]), name
    return bounded, name


def _unit(tree: Tree, subject: ast.expr, name: str) -> str | None:
    if subjects.names_in(tree, subject)[1:][-1:] == ["length"]:
        return ""
    match subject:
        # `Date.now() - started` is in ms, but `Date.now() / 1000 - started` is not.
        case ast.BinOp(ast.Call(clock), ast.Sub()) | ast.BinOp(_, ast.Sub(), ast.Call(clock)):
            return _UNITS.get(name, "ms" if dotted(clock) in _CLOCKS_IN_MS else "")
    # In `sum(file.size for file in files)`, "files" is not what is counted.
    return _UNITS.get(name, None if subjects.is_named_directly(subject) else "")


def _traits(tree: Tree, subject: ast.expr, terms: list[Term], outcome: GuardOutcome) -> int:
    number = max(term.value.number_or_zero for term in terms)
    is_elapsed = syntax.is_operation(subject, ast.Sub) and subjects.has_clock(tree, subject)
    is_round = number > 0 and number % 5 == 0 and number not in _NATURAL_ENDS
    holds = {
        Trait.ELAPSED: is_elapsed or (number > 1 and _is_counter(tree, subject)),
        Trait.RAISES: is_round and isinstance(outcome.refusal, ast.Raise),
        Trait.BOUNDED: number > 1 and _is_validator(tree, outcome.decides),
        Trait.DEFERRED: isinstance(outcome.decides, ast.Return | ast.Lambda),
    }
    return sum(filter(holds.get, holds))


def _is_counter(tree: Tree, subject: ast.expr) -> bool:
    """``await redis.incr(key)``."""
    match subject:
        case ast.Await(ast.Call() as call) | (ast.Call() as call) if row := calls.known(tree, call):
            return row.counts
    return False


def _is_validator(tree: Tree, node: ast.AST) -> bool:
    """``validate=lambda n: n <= 30``, or zod's ``.refine((n) => n <= 30)``."""
    function = tree.parents[node] if isinstance(node, ast.Return) else node
    if not isinstance(function, ast.Lambda) and not syntax.notes_of(function).is_lambda:
        return False
    holder = tree.parents[function]
    holder = tree.parents[holder] if isinstance(holder, ast.List) else holder
    return says(syntax.keyword_name(holder) or tree.callee(holder), _VALIDATORS)


def _counts_attempts(tree: Tree, test: ast.AST) -> bool:
    """The condition of a counting loop that catches errors and can stop early."""
    loop = tree.parents[test]
    if not syntax.notes_of(loop).is_counting_loop:
        return False
    kinds = set(map(type, tree.inside(loop)))
    return ast.Try in kinds and not kinds.isdisjoint((ast.Return, ast.Break))
