"""Translate imports, re-exports and ``require``. A relative module keeps its path: ``./units``."""

import ast
from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.scan.readers.typescript.expressions import Expressions
from pytest_limits.scan.readers.typescript.nodes import has_token, operands, placed

# The module of `export { a as b }`, whose names are the file's own.
SAME_FILE = ""
_CLAUSES = ("import_clause", "named_imports", "export_clause")


def imported(reader: Expressions, statement: Node) -> Iterator[ast.stmt]:
    source = statement.child_by_field_name("source")
    module = reader.key(source).removeprefix("node:") if source else SAME_FILE
    names: list[ast.alias] = []
    for node in _specifiers(statement):
        if node.type in ("namespace_import", "namespace_export"):
            yield placed(ast.Import([ast.alias(module, reader.key(operands(node)[0]))]), statement)
        elif node.type == "identifier":
            own = reader.text(node)
            names.append(ast.alias("default", own) if source else ast.alias(own, "default"))
        elif node.type.endswith("_specifier"):
            name, alias = map(reader.key, map(node.child_by_field_name, ("name", "alias")))
            names += [ast.alias(name, alias or name)] if source or alias else []
    if source and has_token(statement, "*"):
        names.append(ast.alias("*"))
    if names:
        yield placed(ast.ImportFrom(module, names, 0), statement)


def _specifiers(node: Node) -> Iterator[Node]:
    """Last first, the ``a``, ``b`` and ``c as d`` of ``import a, { b, c as d }``."""
    for inner in reversed(operands(node)):
        yield from _specifiers(inner) if inner.type in _CLAUSES else [inner]


def required(reader: Expressions, declarator: Node) -> ast.stmt | None:
    """``const a = require("a")`` or ``const { b } = require("a")``."""
    pattern, call = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
    if not pattern or not call or reader.text(call.child_by_field_name("function")) != "require":
        return None
    given = operands(call.child_by_field_name("arguments"))
    if [argument.type for argument in given] != ["string"]:
        return None
    module = reader.key(given[0]).removeprefix("node:")
    if pattern.type == "identifier":
        return placed(ast.Import([ast.alias(module, reader.text(pattern))]), declarator)
    names = []
    for node in operands(pattern):
        key, value = node.child_by_field_name("key"), node.child_by_field_name("value")
        if node.named_child_count and not (value and value.type == "identifier"):
            return None  # It has defaults, or more patterns inside.
        names.append(ast.alias(reader.key(key or node), reader.text(value or node)))
    return placed(ast.ImportFrom(module, names, 0), declarator)
