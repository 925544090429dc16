"""Recognise an expression that reads an environment variable."""

from __future__ import annotations

import ast

from pytest_limits.figures.names import words_of
from pytest_limits.scan.sites import calls
from pytest_limits.scan.sites.subjects import key_of, last_name, names_in
from pytest_limits.scan.sites.tree import Tree, keyword_of

_WRITES = {"setenv", "putenv", "delenv", "unsetenv", "pop", "set"}
_TABLES = ("env", "environ")


def variable_of(tree: Tree, node: ast.AST) -> str:
    """The variable that an expression reads, or ""."""
    if isinstance(node, ast.Attribute):
        return node.attr if last_name(tree, node.value) == "env" else ""
    return key_of(name_argument(tree, node))


def name_argument(tree: Tree, node: ast.AST) -> ast.expr | None:
    """What names the variable for ``os.getenv``, ``environ[...]`` or a helper called "env"."""
    if isinstance(node, ast.Subscript):
        return node.slice if last_name(tree, node.value) in _TABLES else None
    if not isinstance(node, ast.Call):
        return None
    if (row := calls.known(tree, node)) and row.variable:
        return calls.argument_for(node, row, row.variable)
    if not node.args:
        return None
    names = [*names_in(tree, node.func)[-2:-1], tree.callee(node)]
    found = {word for name in names for word in words_of(name)}
    is_reader = found & {"getenv", "environ"} or ("env" in found and key_of(node.args[0]).isupper())
    return node.args[0] if is_reader and not found & _WRITES else None


def default_of(tree: Tree, call: ast.Call) -> ast.expr | None:
    if (row := calls.known(tree, call)) and row.variable:
        return calls.argument_for(call, row, row.default)
    return keyword_of(call, "default", "default_value") or next(iter(call.args[1:]), None)


def raises_if_unset(tree: Tree, node: ast.AST) -> bool:
    """``os.environ["A"]`` and django-environ's ``env("A")`` do. ``os.getenv("A")`` gives None."""
    if not isinstance(node, ast.Call):
        return tree.dialect.has_keywords
    row = calls.known(tree, node)
    is_converted = tree.callee(tree.parents[node]) in ("int", "float")
    return is_converted or bool(row and row.variable and row.library != "python")
