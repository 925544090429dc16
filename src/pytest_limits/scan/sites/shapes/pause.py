"""Sleeps: ``time.sleep(0.5)``, ``setTimeout(resolve, 100)``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures.names import is_time, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import calls
from pytest_limits.scan.sites.bindings import destination
from pytest_limits.scan.sites.candidate import Candidate, Term, alone, terms_of
from pytest_limits.scan.sites.subjects import callee_subject, last_name
from pytest_limits.scan.sites.syntax import Function, first_argument
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value

_RANDOM = ("uniform", "randint")
_RESOLVERS = ("resolve", "res", "r", "done")


def find(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    lengths = (0, 1) if tree.callee(call) == "setTimeout" else (0, "delay", "seconds", "secs")
    if tree.callee(call) in _RANDOM:
        yield from _random(tree, call)
    elif is_sleep(tree, call) and calls.slot_of(call, value.node) in lengths:
        yield _sleep(tree, call, value.node, alone(value))


def is_sleep(tree: Tree, node: ast.AST) -> bool:
    name = tree.callee(node)
    if name == "setTimeout" and (callback := first_argument(node)):
        return isinstance(tree.parents[node], ast.Await) or _only_resolves(tree, callback)
    return words_of(name)[-1:] == ("sleep",) or (name == "delay" and not tree.dialect.has_keywords)


def _only_resolves(tree: Tree, callback: ast.AST) -> bool:
    if isinstance(callback, Function) and len(callback.body) == 1:
        callback = getattr(callback.body[0], "value", None) or callback
    return last_name(tree, callback) in _RESOLVERS and not getattr(callback, "args", None)


def _sleep(tree: Tree, call: ast.Call, length: ast.AST, terms: list[Term]) -> Candidate:
    unit = calls.known_parameter(tree, call, calls.slot_of(call, length))[2]
    symbol = tree.inline(call, callee_subject(tree, call))
    # A sleep of zero only lets other tasks run.
    traits = Trait.TRIVIAL if all(term.value.number == 0 for term in terms) else Trait.KNOWN_LIMIT
    return Candidate("pause", symbol, terms, [], traits, unit=unit or None)


def _random(tree: Tree, call: ast.Call) -> Iterator[Candidate]:
    """``sleep(uniform(1, 3))``, or ``delay = uniform(1, 3)``."""
    ends = terms_of(tree, zip(("min", "max"), call.args, strict=False))
    terms = [end for end in ends if end.value.is_stated]
    parent, name = tree.parents[call], destination(tree, call)
    if isinstance(parent, ast.Call) and is_sleep(tree, parent):
        yield _sleep(tree, parent, call, terms)
    elif is_time(name):
        yield Candidate("pause", tree.inline(call, name), terms, [name])
