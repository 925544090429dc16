"""Waiting and trying again: the shapes ``pause`` and ``retry``.

``sleep(0.5)``, ``setTimeout(resolve, 100)``, ``for attempt in range(3)``, ``0.5 * 2**attempt``.
"""

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import is_time, says, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import CONVERSIONS
from pytest_limits.scan.sites import bindings, calls, formulas, subjects, syntax
from pytest_limits.scan.sites.tree import Tree, remembered
from pytest_limits.scan.sites.value import Candidate, Term, Value, alone

_RANDOM = ("uniform", "randint")
_RESOLVERS = ("resolve", "res", "r", "done")
_ATTEMPTS = words.ATTEMPTS | {"try", "failures", "poll"}


def in_pause(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    lengths = (0, 1) if tree.callee(call) == "setTimeout" else (0, "delay", "seconds", "secs")
    if tree.callee(call) in _RANDOM:
        yield from _random(tree, call)
    elif _is_sleep(tree, call) and calls.slot_of(tree, call, value.node) in lengths:
        yield _sleep(tree, call, value.node, alone(value))


def _is_sleep(tree: Tree, node: ast.AST) -> bool:
    name = tree.callee(node)
    if name == "setTimeout" and (callback := syntax.first_argument(node)):
        return isinstance(tree.parents[node], ast.Await) or _only_resolves(tree, callback)
    return words_of(name)[-1:] == ("sleep",) or (name == "delay" and not tree.dialect.is_python)


def _only_resolves(tree: Tree, callback: ast.AST) -> bool:
    if isinstance(callback, syntax.Function) and len(callback.body) == 1:
        callback = getattr(callback.body[0], "value", None) or callback
    return subjects.last_name(tree, callback) in _RESOLVERS and not getattr(callback, "args", None)


def _sleep(tree: Tree, call: ast.Call, length: ast.AST, terms: list[Term]) -> Candidate:
    unit = calls.known_parameter(tree, call, calls.slot_of(tree, call, length))[2]
    symbol = tree.inline(call, subjects.callee_subject(tree, call))
    # A sleep of zero only lets other tasks run.
    traits = Trait.TRIVIAL if all(term.value.number == 0 for term in terms) else Trait.KNOWN_LIMIT
    return Candidate("pause", symbol, terms, [], traits, unit=unit or None)


def _random(tree: Tree, call: ast.Call) -> Iterator[Candidate]:
    """``sleep(uniform(1, 3))``, or ``delay = uniform(1, 3)``."""
    ends = formulas.terms_of(tree, zip(("min", "max"), call.args, strict=False))
    terms = [end for end in ends if end.value.is_stated]
    parent, name = tree.parents[call], bindings.destination(tree, call)
    if isinstance(parent, ast.Call) and _is_sleep(tree, parent):
        yield _sleep(tree, parent, call, terms)
    elif is_time(name):
        yield Candidate("pause", tree.inline(call, name), terms, [name])


def in_range(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    """``range(1, 4)`` is ``>= 1, < 4``, and ``range(0, 4)`` is just 4."""
    match loop := tree.parents[call], call.args:
        case ast.For(target), [_] | [_, _] if tree.callee(call) == "range":
            *start, end = (formulas.read(tree, argument) for argument in call.args)
            has_start = start and start[0].is_chosen and start[0].number != 0
            terms = [Term(">=", start[0]), Term("<", end)] if has_start else alone(end)
            is_named = says(variable := subjects.last_name(tree, target), _ATTEMPTS)
            symbol = tree.inline(loop, variable if is_named else "attempts")
            if end.is_stated:
                traits = Trait.KNOWN_LIMIT if is_named else 0
                yield Candidate("retry", symbol, terms, [variable], traits, sense="admits")


def in_schedule(tree: Tree, value: Value, loop: ast.For) -> Iterator[Candidate]:
    """``for delay in (1, 2, 4)``."""
    if variable := subjects.last_name(tree, loop.target):
        yield Candidate("retry", tree.inline(loop, variable), alone(value), [variable])


def in_power(tree: Tree, value: Value, _: ast.AST) -> Iterator[Candidate]:
    """The whole of an expression that grows with the attempt."""
    top = value.node
    while isinstance(parent := tree.parents[top], ast.BinOp) or tree.callee(parent) == "pow":
        top = parent
    if top is not value.node and _grows(tree, top):
        symbol, terms = tree.inline(top, "backoff"), alone(formulas.read(tree, top))
        # `sleep(retry_after * 1000)` only changes the unit of a time.
        is_converted = value.number in CONVERSIONS and all(
            map(_is_a_time, terms[0].value.facts.names)
        )
        traits = Trait.TRIVIAL if is_converted else Trait.KNOWN_LIMIT
        yield Candidate("retry", symbol, terms, ["backoff"], traits)


def _is_a_time(name: str) -> bool:
    return is_time(name) or words_of(name)[-1:] == ("after",)


@remembered
def _grows(tree: Tree, top: ast.AST) -> bool:
    """``delay = 2**n``, ``2**attempt`` and ``sleep(2 * attempt)`` do."""
    is_slept = _is_sleep(tree, tree.parents[bindings.outermost(tree, top)])
    if exponent := next(filter(None, _exponents(tree, top)), ""):
        return is_time(bindings.destination(tree, top)) or says(exponent, _ATTEMPTS)
    is_scaled = is_slept and syntax.is_operation(top, ast.Mult)
    return is_scaled and any(says(name, _ATTEMPTS) for name in formulas.read(tree, top).facts.names)


def _exponents(tree: Tree, top: ast.AST) -> Iterator[str]:
    stack = [top]
    while stack:
        match node := stack.pop():
            case ast.BinOp(left, operator, right):
                stack += [left, right]
                if isinstance(operator, ast.Pow):
                    yield subjects.last_name(tree, right)
            case ast.Call(_, [_, exponent]) if tree.callee(node) == "pow":
                yield subjects.last_name(tree, exponent)
