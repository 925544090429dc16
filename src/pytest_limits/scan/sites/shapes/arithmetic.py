"""A number in arithmetic with a run-time value: ``now + 30``, ``budget * 0.4``, ``i + 1``.

It has the shape ``budget`` where that value is a time or an allowance, and else ``number``.
"""

import ast
from collections.abc import Iterator

from pytest_limits.figures import names, units
from pytest_limits.figures.expression import Duration
from pytest_limits.figures.names import ends_in, has_limit_word, is_time, says
from pytest_limits.figures.shapes import Shape
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import bindings, formulas, subjects
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value, alone

_ROLES = {
    ast.Add: "plus", ast.Sub: "minus", ast.Mult: "factor", ast.Div: "divisor",
    ast.FloorDiv: "divisor",
}  # fmt: skip
_MOMENTS = frozenset({"at", "mtime", "time", "timestamp"})
_DEADLINE = frozenset({"deadline"})


def find(tree: Tree, value: Value, node: ast.BinOp) -> Iterator[Candidate]:
    base = node.left if value.node is node.right else node.right
    goes_to, name = bindings.destination(tree, node), subjects.last_name(tree, base)
    role = "" if formulas.is_collection(base) else _role(node, value)
    if role in ("plus", "minus") and _is_deadline(tree, base, value, goes_to):
        is_named = bindings.binding_of(tree, node) or has_limit_word(goes_to)
        subject = goes_to if is_named and tree.dialect.names_deadlines else "deadline"
        yield Candidate("budget", tree.inline(node, subject), alone(value), [goes_to, name])
        return
    symbol = tree.inline(node, subjects.subject_in_time(tree, base))
    is_allowance = has_limit_word(name) or has_limit_word(goes_to) or ends_in(name, _MOMENTS)
    shape: Shape = "budget" if role and is_allowance else "number"
    traits = _trivial(value, role, is_margin=is_time(name))
    yield Candidate(shape, symbol, alone(value, role), [name, goes_to], traits)


def in_adjustment(tree: Tree, value: Value, node: ast.AugAssign) -> Iterator[Candidate]:
    """``timeout += 30`` and ``delay *= 2``."""
    name, role = subjects.last_name(tree, node.target), _ROLES.get(type(node.op), "")
    shape: Shape = "budget" if role and has_limit_word(name) else "number"
    shape = "retry" if role == "factor" and is_time(name) else shape
    symbol = tree.inline(node, subjects.subject_of(tree, node.target))
    # `MAX_ROWS *= 10` changes a constant wherever it is then used.
    is_rebound = names.looks_constant(name) and names.is_bound(name)
    traits = Trait.KNOWN_LIMIT if is_rebound else _trivial(value, role, is_margin=False)
    yield Candidate(shape, symbol, alone(value, role), [name], traits)


def _role(node: ast.BinOp, value: Value) -> str:
    """The 2 in ``n / 2`` is a divisor, but in ``2 / n`` it has no role."""
    role = _ROLES.get(type(node.op), "")
    if role == "factor":
        return "share" if 0 < value.number_or_zero < 1 else role
    return role if role == "plus" or value.node is not node.left else ""


def _trivial(value: Value, role: str, *, is_margin: bool) -> int:
    """One more or less is a step, except that a second more is a margin."""
    is_step = value.number in (0, 1, -1) and not is_margin
    converts = role in ("factor", "share", "divisor") and value.number in units.CONVERSIONS
    return Trait.TRIVIAL if is_step or converts else 0


def _is_deadline(tree: Tree, base: ast.expr, value: Value, goes_to: str) -> bool:
    if subjects.is_clock(tree, base):
        return True
    if isinstance(value.expression, Duration):
        return has_limit_word(goes_to)
    is_margin = isinstance(base, ast.BinOp) or is_time(subjects.last_name(tree, base))
    return says(goes_to, _DEADLINE) and not is_margin
