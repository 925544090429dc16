"""Find what each NOT_A_LIMIT comment covers. It never reaches into a block."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.scan.readers.marks import MARKER, reason_in
from pytest_limits.scan.readers.typescript.nodes import end_of, operands, start_of
from pytest_limits.scan.sites.lines import occurrences
from pytest_limits.scan.sites.site import Mark, Position

_BLOCKS = ("statement_block", "class_body", "switch_body")

Span = tuple[Position, Position]


def marks(root: Node, source: bytes) -> Iterator[Mark]:
    offsets = occurrences(source, MARKER.encode(), 0, len(source))
    for node in dict.fromkeys(root.descendant_for_byte_range(at, at + 1) for at in offsets):
        if node and node.type == "comment":
            reason = reason_in(source[node.start_byte : node.end_byte].decode(errors="replace"))
            if reason is not None:
                yield Mark(start_of(node)[0], reason, tuple(_covered(node, source)))


def _covered(comment: Node, source: bytes) -> list[Span]:
    parent = comment.parent or comment
    if parent.type == "jsx_expression" and parent.named_child_count == 1:
        comment, parent = parent, parent.parent or parent
    code = [
        each
        for each in parent.children
        if each.type != "comment" and source[each.start_byte : each.end_byte].strip()
    ]
    before = [each for each in code if each.end_byte <= comment.start_byte]
    after = [each for each in code if each.start_byte >= comment.end_byte and each.is_named]
    is_trailing = before and end_of(before[-1])[0] == start_of(comment)[0]
    # A block comment is about what follows it on its line.
    is_leading = after and start_of(after[0])[0] == end_of(comment)[0]
    if parent.type == "member_expression":
        call = before[0] if is_trailing else parent.parent or parent
        return _spans(call.child_by_field_name("arguments") or call)
    if not is_trailing or is_leading:
        return _spans(after[0]) if after else []
    return _trailed(parent, [each for each in before if each.is_named])


def _trailed(parent: Node, before: list[Node]) -> list[Span]:
    """What a comment at the end of a line covers."""
    if not before:
        # After an opening bracket: a block's header, or else all that the bracket holds.
        return _spans(parent.parent or parent)[:1] if parent.type in _BLOCKS else _spans(parent)
    if parent.type.endswith("declaration"):
        return _spans(parent)[::-1]
    node = before[-1]
    while parent.type == node.type == "binary_expression" and node.children[1].type in ("&&", "||"):
        node = operands(node)[-1]
    return _spans(node)[::-1]


def _spans(node: Node) -> list[Span]:
    """The stretches of a node that lie outside the blocks in it."""
    edges = [start_of(node)]
    stack = [node]
    while stack:
        inner = stack.pop()
        if inner.type in _BLOCKS:
            edges += [start_of(inner), end_of(inner)]
        else:
            stack += reversed(inner.named_children)
    edges.append(end_of(node))
    return list(zip(edges[::2], edges[1::2], strict=True))
