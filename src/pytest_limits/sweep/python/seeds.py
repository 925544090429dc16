"""Choose the nodes that shapes are asked about: those around something that could be a figure.

A constant's name counts where it is a unit, or is given straight to a limit's name.
"""

from __future__ import annotations

import ast
import re
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import (
    ends_in,
    is_conversion,
    is_limit,
    is_switched_off_limit,
    looks_constant,
    says,
)
from pytest_limits.figures.roles import side_of
from pytest_limits.sweep.python.evidence import is_reached
from pytest_limits.sweep.python.module import Module, assigned_name
from pytest_limits.sweep.python.subjects import key_of, subject_of
from pytest_limits.sweep.strings import may_hold_figure

_BOUND_WORD = re.compile("|".join(words.BOUNDS))
# No shape looks into these from outside.
_SELF_CONTAINED = frozenset({ast.Compare, ast.Dict, ast.JoinedStr, ast.Await, ast.comprehension})
_NEVER_TAKE_LIMITS = frozenset("""
    HTTPException debug endswith error exception format group info isinstance startswith warning
""".split())  # fmt: skip


def sites(module: Module) -> list[ast.AST]:
    """Outer nodes come first."""
    found, parents = module.sites, module.parents
    for node in module.atoms:
        if _is_seed(module, node, parents[node]):
            while node not in found:
                found.add(node)
                if type(node) in _SELF_CONTAINED or isinstance(node, ast.stmt):
                    break
                node = parents[node]
    # A limit that is None has no digit to give it away.
    for statement in module.statements:
        if type(statement) is ast.AnnAssign or type(statement) is ast.Assign:
            name = assigned_name(statement)
            if statement.value and _BOUND_WORD.search(name.lower()) and is_switched_off_limit(name):
                found.add(statement)
    return [node for node in parents if node in found] if found else []


def _is_seed(module: Module, node: ast.AST, parent: ast.AST) -> bool:
    if type(node) is ast.Constant:
        value = node.value
        if type(value) is str:
            return _is_telling(value, parent)
        if type(value) is int or type(value) is float:
            return not _is_plainly_harmless(module, value, parent)
        return False
    name = node.id if type(node) is ast.Name else getattr(node, "attr", "")
    if not looks_constant(name) or type(getattr(node, "ctx", None)) is not ast.Load:
        return name == "maxsize"
    if type(parent) is ast.keyword:
        return _takes_a_limit(parent.arg or "")
    if type(parent) is ast.Dict:
        return is_limit(key_of(module.key_for(parent, node))) or is_conversion(name)
    return type(parent) in (ast.Assign, ast.AnnAssign, ast.arguments) or is_conversion(name)


def _is_plainly_harmless(module: Module, number: float, parent: ast.AST) -> bool:
    if number == 0 and _is_empty_start(module, parent):
        return True
    if type(parent) is ast.keyword:
        return ends_in(parent.arg or "", words.NEVER_LIMITS | {"code"})
    if type(parent) is ast.Compare and len(parent.ops) == 1:
        if isinstance(parent.ops[0], ast.Eq | ast.NotEq):
            return not is_reached(module, parent.left, number)
        return number == 0
    if type(parent) is ast.Call:
        return module.callee(parent) in _NEVER_TAKE_LIMITS
    if type(parent) is ast.AugAssign:
        return number == 1
    if type(parent) is ast.Slice:
        return number in (0, 1)
    if type(parent) is ast.UnaryOp:
        return type(module.parents[parent]) is ast.Subscript
    return type(parent) is ast.Subscript


def _is_empty_start(module: Module, parent: ast.AST) -> bool:
    """Most zeros start a count or stand in for what is missing. One under a limit's name stays."""
    if type(parent) is ast.keyword:
        return not _takes_a_limit(parent.arg or "")
    if type(parent) is ast.Call and module.callee(parent) in ("get", "getattr", "max", "range"):
        return not any(says(key_of(each), words.ATTEMPTS) for each in parent.args)
    if type(parent) is ast.BoolOp:
        return not says(subject_of(parent), words.ATTEMPTS)
    is_local = type(parent) in (ast.Assign, ast.AnnAssign) and assigned_name(parent)
    return type(parent) is ast.Return or bool(is_local and not module.is_named(parent))


@cache
def _takes_a_limit(keyword: str) -> bool:
    is_default = "default" in keyword or keyword in ("fallback", "missing")
    return is_default or is_limit(keyword) or side_of(keyword) is not None


def _is_telling(text: str, parent: ast.AST) -> bool:
    if type(parent) is ast.Call and text.isupper() and is_switched_off_limit(text):
        return True  # Perhaps an environment variable with no default.
    return type(parent) is not ast.Expr and may_hold_figure(text)
