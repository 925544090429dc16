"""A value held within a number: ``min(timeout, 600)``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures.names import unit_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import bindings, formulas, subjects
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Candidate, Term, Value

_ROLES = {"min": "ceiling", "minimum": "ceiling", "max": "floor", "maximum": "floor"}


def find(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    roles = _roles(tree, call)
    terms = formulas.terms_of(tree, zip(roles, call.args, strict=True)) if roles else []
    if not (unchosen := [term.value for term in terms if not term.value.is_chosen]):
        return
    # What is clamped: the first variable, or else the first constant.
    variable = min(unchosen, key=lambda held: held.is_stated).node
    goes_to, name = bindings.destination(tree, call), subjects.last_name(tree, variable)
    subject = f"{tree.callee(call)}({subjects.subject_in_time(tree, variable, goes_to or 'value')})"
    traits = Trait.TRIVIAL if value.number == 0 else 0
    unit = unit_of(goes_to) or (unit_of(name) if subjects.is_named_directly(variable) else "")
    symbol = bindings.symbol_of(tree, call, subject)
    yield Candidate("clamp", symbol, _figure(terms, value), [name, goes_to], traits, unit=unit)


def _figure(terms: list[Term], value: Value) -> list[Term]:
    """The 0 of ``clip(n, 0, 50)`` only keeps the sign, and is a site of its own."""
    if _is_above_one(value):
        return [term for term in terms if term.role and _is_above_one(term.value)]
    return [term for term in terms if term.role and term.value.node is value.node]


def _is_above_one(value: Value) -> bool:
    return value.is_chosen and (value.number is None or value.number > 1)


def _roles(tree: Tree, call: ast.Call) -> list[str]:
    callee = tree.callee(call)
    if callee in ("clip", "clamp") and len(call.args) == 3:
        return ["", "floor", "ceiling"]
    is_plain = isinstance(call.func, ast.Name) or dotted(call.func).startswith("Math.")
    is_clamp = callee in _ROLES and (is_plain or callee.endswith("imum")) and call.args[1:]
    return [_ROLES[callee]] * len(call.args) if is_clamp else []
