"""The shape ``slice``: ``text[:1500]``, ``log[-8000:]``, ``islice``, ``textwrap.shorten``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import (
    LARGEST_HEADER,
    LARGEST_IDENTIFIER,
    is_plural,
    is_truncation,
)
from pytest_limits.sweep.python.bindings import destination
from pytest_limits.sweep.python.module import Module, keyword_of
from pytest_limits.sweep.python.subjects import names_in, subject_of
from pytest_limits.sweep.python.values import Read, read

_DECODERS = {"unpack", "unpack_from", "from_bytes", "int", "float", "startswith", "fromisoformat"}
_LISTERS = {"join", "enumerate", "extend"}


def in_subscript(module: Module, node: ast.Subscript) -> Iterator[Candidate]:
    window = node.slice
    if not isinstance(window, ast.Slice) or window.step or isinstance(node.ctx, ast.Store):
        return
    role, size = _kept(window, is_deleted=isinstance(node.ctx, ast.Del))
    if size is None:
        return
    value = read(module, size)
    if not (value.is_chosen or value.constant) or _is_field(module, node, value):
        return
    if is_truncation(names_in(node.value), value, is_listed=_is_listed(module, node)):
        symbol = module.inline(node, subject_of(node.value, "text"))
        yield Candidate("slice", symbol, (Term(role, value),))


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    subject: ast.expr | None
    match module.callee(call), call.args:
        case ("islice", [subject, size] | [subject, ast.Constant(0 | None), size]):
            role = "first"
        case ("shorten", [subject, size, *_]) | ("nlargest" | "nsmallest", [size, subject, *_]):
            role = "first"
        case ("shorten", [subject]) if width := keyword_of(call, "width"):
            role, size = "first", width
        case ("head" | "most_common" | "tail" as method, [size]):
            role, subject = (
                "last" if method == "tail" else "first",
                getattr(call.func, "value", None),
            )
        case ("seek", [offset, *_]) if back := _distance_from_end(module, offset):
            role, size, subject = "last", back, getattr(call.func, "value", None)
        case _:
            return
    value = read(module, size)
    if (value.is_chosen or value.constant) and is_truncation([], value, is_listed=True):
        symbol = module.inline(call, subject_of(subject or call, "text"))
        yield Candidate("slice", symbol, (Term(role, value),))


def _kept(window: ast.Slice, *, is_deleted: bool) -> tuple[str, ast.expr | None]:
    """Which end survives, and how much of it."""
    lower, upper = window.lower, window.upper
    if isinstance(lower, ast.Constant) and lower.value == 0:
        lower = None
    if is_deleted:
        if lower is None:
            return "last", _negated(upper)
        return "first", None if upper or _negated(lower) else lower
    if lower is None:
        return "first", None if _negated(upper) else upper
    if upper is None:
        return "last", _negated(lower)
    match lower, upper:
        case ast.Name(start), ast.BinOp(ast.Name(again), ast.Add(), size) if start == again:
            return "next", size
    return "", None


def _negated(node: ast.expr | None) -> ast.expr | None:
    """``-8000`` gives 8000, and ``-8 * 1024`` gives 8 * 1024."""
    factors = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        factors.append(node.right)
        node = node.left
    if not isinstance(node, ast.UnaryOp) or not isinstance(node.op, ast.USub):
        return None
    product = node.operand
    for factor in reversed(factors):
        product = ast.copy_location(ast.BinOp(product, ast.Mult(), factor), node)
    return product


def _distance_from_end(module: Module, offset: ast.expr) -> ast.expr | None:
    """The 4000 in ``seek(-4000, 2)`` or ``seek(max(0, size - 4000))``."""
    if isinstance(offset, ast.Call) and module.callee(offset) == "max":
        offset = next((each for each in offset.args if isinstance(each, ast.BinOp)), offset)
    is_difference = isinstance(offset, ast.BinOp) and isinstance(offset.op, ast.Sub)
    distance = offset.right if is_difference else _negated(offset)  # type: ignore[attr-defined]
    return distance if distance and (read(module, distance).number or 0) > LARGEST_HEADER else None


def _is_field(module: Module, node: ast.Subscript, size: Read) -> bool:
    """Whether the slice is compared, decoded or unpacked, or becomes an identifier."""
    parent = module.parents[node]
    if module.callee(module.parents[parent]) in ("lower", "upper"):
        parent = module.parents[module.parents[parent]]
    elif module.callee(parent) == "join" and isinstance(module.parents[parent], ast.Compare):
        return True
    is_searched = isinstance(parent, ast.Compare) and node is parent.comparators[-1]
    if isinstance(parent, ast.Compare) and not (
        is_searched and (size.number or 0) > LARGEST_HEADER
    ):
        return True
    is_key = (isinstance(parent, ast.DictComp) and node is parent.key) or (
        isinstance(parent, ast.Subscript) and node is parent.slice
    )
    if is_key or module.callee(parent) in _DECODERS:
        return True
    if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple | ast.List):
        return True
    if (size.number or 0) > LARGEST_IDENTIFIER:
        return False
    is_window = isinstance(node.slice, ast.Slice) and node.slice.lower and node.slice.upper
    if is_window and isinstance(node.slice.lower, ast.Name):  # type: ignore[attr-defined]
        is_round = (size.number or 0) % 25 == 0 and not says(subject_of(node.value), words.WIRE)
        return not is_round and not ends_in(destination(module, node), frozenset({"batch", "page"}))
    return ends_in(destination(module, node), words.IDENTIFIERS | words.FORMATS)


def _is_listed(module: Module, node: ast.Subscript) -> bool:
    parent = module.parents[node]
    is_looped = isinstance(parent, ast.For | ast.AsyncFor | ast.comprehension)
    is_built = isinstance(node.value, ast.ListComp) or module.callee(node.value) == "sorted"
    return (
        is_looped
        or is_built
        or is_plural(destination(module, node))
        or module.callee(parent) in _LISTERS
    )
