"""Recognise an expression that reads an environment variable."""

import ast

from pytest_limits.figures.names import words_of
from pytest_limits.scan.sites import calls
from pytest_limits.scan.sites.subjects import callee_names, key_of, last_name
from pytest_limits.scan.sites.syntax import keyword_of
from pytest_limits.scan.sites.tree import Tree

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
    return node.args[0] if node.args and _is_named_like_a_reader(tree, node) else None


def _is_named_like_a_reader(tree: Tree, call: ast.Call) -> bool:
    """``environ.get(name)`` and ``env_int("PORT")``, but not ``make_env(name)``."""
    said = set().union(*map(words_of, callee_names(tree, call)))
    reads = said & {"getenv", "environ"} or ("env" in said and key_of(call.args[0]).isupper())
    return bool(reads) and said.isdisjoint(_WRITES)


def default_of(tree: Tree, call: ast.AST) -> ast.expr | None:
    if not isinstance(call, ast.Call):
        return None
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
