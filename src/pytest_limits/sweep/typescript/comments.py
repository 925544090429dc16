"""Find what each NOT_A_LIMIT comment covers. It never reaches into a block."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.sweep.candidate import Mark, Position, reason_in
from pytest_limits.sweep.typescript.module import Module, sides
from pytest_limits.sweep.typescript.values import start_of

_BLOCKS = ("statement_block", "class_body", "switch_body")

Span = tuple[Position, Position]


def marks(module: Module) -> Iterator[Mark]:
    for node, parent in module.parents.items():
        if node.type == "comment" and (reason := reason_in(module.text(node))) is not None:
            yield Mark(node.start_point.row + 1, reason, tuple(_covered(module, node, parent)))


def _covered(module: Module, comment: Node, parent: Node) -> list[Span]:
    if parent.type == "jsx_expression" and parent.named_child_count == 1:
        comment, parent = parent, module.parents[parent]
    code = [
        each for each in parent.children if each.type != "comment" and module.text(each).strip()
    ]
    before = [each for each in code if each.end_byte <= comment.start_byte]
    after = [each for each in code if each.start_byte >= comment.end_byte and each.is_named]
    is_trailing = before and before[-1].end_point.row == comment.start_point.row
    # A block comment is about what follows it on its line.
    is_leading = after and after[0].start_point.row == comment.end_point.row
    if parent.type == "member_expression":
        call = before[0] if is_trailing else module.parents[parent]
        return _spans(call.child_by_field_name("arguments") or call)
    if not is_trailing or is_leading:
        return _spans(after[0]) if after else []
    named = [each for each in before if each.is_named]
    if not named:
        # After an opening bracket: a block's header, or else all that the bracket holds.
        return _spans(module.parents[parent])[:1] if parent.type in _BLOCKS else _spans(parent)
    if parent.type.endswith("declaration"):
        return _spans(parent)[::-1]
    node = named[-1]
    while parent.type == node.type == "binary_expression" and module.operator(node) in ("&&", "||"):
        node = sides(node)[1]
    return _spans(node)[::-1]


def _spans(node: Node) -> list[Span]:
    """The stretches of a node that lie outside the blocks in it."""
    edges = [start_of(node)]
    stack = [node]
    while stack:
        inner = stack.pop()
        if inner.type in _BLOCKS:
            edges += [start_of(inner), _end_of(inner)]
        else:
            stack += reversed(inner.named_children)
    edges.append(_end_of(node))
    return list(zip(edges[::2], edges[1::2], strict=True))


def _end_of(node: Node) -> Position:
    return node.end_point.row + 1, node.end_point.column
