"""A value held within a number: ``min(timeout, 600)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures.names import unit_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination, symbol_of
from pytest_limits.scan.sites.calls import call_around
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.subjects import is_named_directly, last_name, subject_in_time
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Value

_ROLES = {"min": "ceiling", "minimum": "ceiling", "max": "floor", "maximum": "floor"}


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    call = call_around(tree, value.node)
    if not (roles := _roles(tree, call)):
        return
    terms = [Term(role, read(tree, each)) for role, each in zip(roles, call.args, strict=True)]
    held = [term.value for term in terms if not term.value.is_chosen]
    if not held:
        return
    variable = next((each for each in held if not each.is_stated), held[0]).node
    # The 0 of clip(n, 0, 50) only keeps the sign, and is a site of its own.
    chosen = [term for term in terms if term.role and _is_above_one(term.value)]
    own = [term for term in terms if term.role and term.value.node is value.node]
    goes_to, name = destination(tree, call), last_name(tree, variable)
    subject = f"{tree.callee(call)}({subject_in_time(tree, variable, goes_to or 'value')})"
    yield Candidate(
        "clamp",
        symbol_of(tree, call, subject),
        chosen if _is_above_one(value) else own,
        [name, goes_to],
        Trait.TRIVIAL if value.number == 0 else 0,
        unit=unit_of(goes_to) or (unit_of(name) if is_named_directly(variable) else ""),
    )


def _is_above_one(value: Value) -> bool:
    return value.is_chosen and (value.number is None or value.number > 1)


def _roles(tree: Tree, call: ast.Call) -> list[str]:
    callee = tree.callee(call)
    if callee in ("clip", "clamp") and len(call.args) == 3:
        return ["", "floor", "ceiling"]
    is_plain = isinstance(call.func, ast.Name) or dotted(call.func).startswith("Math.")
    if callee in _ROLES and (is_plain or callee.endswith("imum")) and call.args[1:]:
        return [_ROLES[callee]] * len(call.args)
    return []
