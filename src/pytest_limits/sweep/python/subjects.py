"""Say in a few names what an expression is about. The result is part of the stored format."""

from __future__ import annotations

import ast

from pytest_limits.figures import address
from pytest_limits.sweep.python.module import text_of

# Calls that hand on their argument, and methods that hand on their receiver, much as it was.
_WRAPPERS = frozenset("""
    abs bytes ceil dict dumps enumerate float floor fromkeys int iter join len list max min repr
    reversed round set sorted str sum tuple
""".split())  # fmt: skip
_TIDIERS = frozenset("""
    copy decode encode format items keys lower lstrip replace rstrip split splitlines strip
    total_seconds upper values
""".split())  # fmt: skip


def subject_of(node: ast.AST, otherwise: str = "value") -> str:
    match node:
        case ast.Call(ast.Name("len"), [measured]):
            return f"len({address.subject(names_in(measured))})"
    return address.subject(names_in(node), otherwise)


def callee_subject(call: ast.Call, *more: str) -> str:
    return address.subject([*names_in(call.func), *more], "call")


def names_in(node: ast.AST | None) -> list[str]:
    """``self.rows[i].cells()`` gives rows and cells. Arguments and operators are left out."""
    names: list[str] = []
    while node is not None:
        name, node = _step(node)
        if name and not (name in ("self", "cls") and names):
            names.append(name)
    return names[::-1]


def _step(node: ast.AST) -> tuple[str, ast.AST | None]:
    """The name that a node adds, and the node that it is about."""
    match node:
        case ast.Name(name):
            return name, None
        case ast.Attribute(value, name):
            return name, value
        case ast.Subscript(value, index):
            return key_of(index), value
        case ast.Call(ast.Attribute(receiver, "get" | "pop"), [key, *_]) if key_of(key):
            return key_of(key), receiver
        case ast.Call(ast.Name("getattr"), [receiver, key, *_]):
            return key_of(key), receiver
        case ast.Call(ast.Attribute(receiver, name)) if name in _TIDIERS:
            return "", receiver
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [_, *_]) if name in _WRAPPERS:
            return "", _first_named(node.args)
        case ast.Call(inner) | ast.NamedExpr(inner) | ast.UnaryOp(_, inner):
            return "", inner
        case ast.Await(inner) | ast.Starred(inner) | ast.FormattedValue(inner):
            return "", inner
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
            return "", node.generators[0].iter
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return "", _first_named([left, right])
        case ast.BoolOp(_, items) | ast.List(items) | ast.Tuple(items):
            return "", _first_named(items)
        case ast.JoinedStr(items):
            # A message ends with what makes it long.
            return "", _first_named(items[::-1])
    return "", None


def _first_named(nodes: list[ast.expr]) -> ast.expr | None:
    return next((node for node in nodes if not isinstance(node, ast.Constant)), None)


def key_of(node: ast.AST | None) -> str:
    """A string that can stand in an address, or the fixed end of one that is put together."""
    if isinstance(node, ast.BinOp):
        node = node.right
    elif isinstance(node, ast.JoinedStr) and node.values:
        node = node.values[-1]
    text = text_of(node) or ""
    return text if address.KEY.fullmatch(text) else ""
