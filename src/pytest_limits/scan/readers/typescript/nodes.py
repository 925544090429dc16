"""Small questions about tree-sitter's nodes."""

import ast
from typing import TypeVar

from tree_sitter import Node

from pytest_limits.scan.sites.site import Position

_Any = TypeVar("_Any", bound=ast.AST)

# Syntax that leaves a value as it is.
_WRAPPERS = frozenset("""
    as_expression jsx_expression non_null_expression parenthesized_expression satisfies_expression
    type_assertion
""".split())  # fmt: skip
_NOT_CODE = frozenset("""
    comment html_comment jsx_text type_annotation type_arguments type_parameters
""".split())  # fmt: skip


def operands(node: Node | None) -> list[Node]:
    return [part for part in node.named_children if part.type not in _NOT_CODE] if node else []


def has_token(node: Node, token: str) -> bool:
    """Such as the ``static`` of a field."""
    return any(child.type == token for child in node.children)


def unwrapped(node: Node) -> Node:
    while node.type in _WRAPPERS and (inner := operands(node)):
        node = inner[0]
    return node


def start_of(node: Node) -> Position:
    # Points are indexed, since tree-sitter 0.26.0 crashes on their .row and .column.
    return node.start_point[0] + 1, node.start_point[1]


def end_of(node: Node) -> Position:
    return node.end_point[0] + 1, node.end_point[1]


def placed(made: _Any, node: Node) -> _Any:
    """Give an ``ast`` node the place of the syntax that it stands for."""
    start, end, fields = node.start_point, node.end_point, vars(made)
    fields["lineno"], fields["col_offset"] = start[0] + 1, start[1]
    fields["end_lineno"], fields["end_col_offset"] = end[0] + 1, end[1]
    return made
