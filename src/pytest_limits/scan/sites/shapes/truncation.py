"""The shape ``slice``: ``text[:1500]``, ``log.slice(-8000)``, ``islice``, ``textwrap.shorten``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import bindings, formulas, subjects, syntax
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value, alone


def in_slice(tree: Tree, value: Value, window: ast.Slice) -> Iterator[Candidate]:
    match node := tree.parents[window]:
        case ast.Subscript(subject, ast.Slice(step=None), ast.Load() | ast.Del() as use):
            role, size = _kept(window, isinstance(use, ast.Del))
            for cut in _candidate(tree, node, subject, role, size):
                is_dropped = isinstance(tree.parents[node], ast.Expr)  # So it cuts nothing.
                yield cut._replace(traits=Trait.MESSAGE) if is_dropped else cut


def in_window(tree: Tree, value: Value, node: ast.BinOp) -> Iterator[Candidate]:
    """``items[start : start + 50]``, and the 4000 in ``seek(max(0, size - 4000))``."""
    parent = tree.parents[node]
    if isinstance(parent, ast.Slice):
        yield from in_slice(tree, value, parent)
    call = tree.parents[parent] if tree.callee(parent) == "max" else parent
    if isinstance(node.op, ast.Sub) and value.node is node.right and tree.callee(call) == "seek":
        yield from _candidate(tree, call, _receiver(call), "last", value.node)


def in_call(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    match tree.callee(call), call.args:
        case ("islice", [subject, size] | [subject, ast.Constant(0 | None), size]):
            yield from _candidate(tree, call, subject, "first", size)
        case ("shorten", [subject, size, *_]) | ("nlargest" | "nsmallest", [size, subject, *_]):
            yield from _candidate(tree, call, subject, "first", size)
        case ("shorten", [subject]):
            yield from _candidate(tree, call, subject, "first", syntax.keyword_of(call, "width"))
        case ("head" | "most_common" | "tail" as method, [size]):
            role = "last" if method == "tail" else "first"
            yield from _candidate(tree, call, _receiver(call), role, size)
        case ("seek", [offset, *_]):
            yield from _candidate(tree, call, _receiver(call), "last", _negated(offset))


def _candidate(
    tree: Tree, node: ast.AST, subject: ast.AST, role: str, size: ast.AST | None
) -> Iterator[Candidate]:
    if size and (value := formulas.read(tree, size)).is_stated:
        symbol = tree.inline(node, subjects.subject_of(tree, subject, "text"))
        names = [subjects.last_name(tree, subject), bindings.destination(tree, node)]
        traits = Trait.LOOPED if getattr(tree.parents[node], "iter", None) is node else 0
        yield Candidate("slice", symbol, alone(value, role), names, traits, unit="")


def _receiver(call: ast.AST) -> ast.AST:
    return getattr(getattr(call, "func", None), "value", call)


def _kept(window: ast.Slice, is_deleted: bool) -> tuple[str, ast.expr | None]:
    """Which end survives, and how much of it."""
    match window.lower, window.upper:
        case None | ast.Constant(0), end:
            keeps_first = not is_deleted
        case end, None:
            keeps_first = is_deleted
        case ast.Name(start), ast.BinOp(ast.Name(again), ast.Add(), size) if start == again:
            return "next", None if is_deleted else size
        case _:
            return "", None
    return ("first", None if _negated(end) else end) if keeps_first else ("last", _negated(end))


def _negated(node: ast.expr | None) -> ast.expr | None:
    """``-8000`` gives 8000, and ``-8 * 1024`` gives 8 * 1024."""
    factors = []
    while syntax.is_operation(node, ast.Mult):
        factors.append(node.right)
        node = node.left
    if not isinstance(node, ast.UnaryOp) or not isinstance(node.op, ast.USub):
        return None
    product = node.operand
    for factor in reversed(factors):
        product = ast.copy_location(ast.BinOp(product, ast.Mult(), factor), node)
    return product
