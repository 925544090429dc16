"""Read a TypeScript or JavaScript file: its sites, and what each NOT_A_LIMIT comment covers."""

import ast
import codecs
import re
from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import NeedsIsolationError
from pytest_limits.scan.readers.marks import MARKER, reason_in
from pytest_limits.scan.readers.typescript.nodes import end_of, operands, start_of
from pytest_limits.scan.readers.typescript.parsing import parse
from pytest_limits.scan.readers.typescript.statements import Statements
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.run import contents_of
from pytest_limits.scan.sites.site import Contents, Mark, Position
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.walk import TOO_DEEP

_CONVERSIONS = "BigInt Number ceil floor parseFloat parseInt round trunc".split()
_WRAPPERS = "String abs entries from keys max min stringify values".split()
DIALECT = Dialect(
    "typescript",
    receivers=frozenset({"this"}),
    conversions=frozenset([*_CONVERSIONS, "ms"]),
    wrappers=frozenset([*_CONVERSIONS, *_WRAPPERS]),
    tidiers=frozenset("""
        concat filter join map replace replaceAll reverse slice sort split toLowerCase toReversed
        toSorted toString toUpperCase trim trimEnd trimStart
    """.split()),
    is_python=False,
    wraps_at_32_bits=True,
    names_deadlines=False,
)  # fmt: skip
_BLOCKS = ("statement_block", "class_body", "switch_body")
_NodeStretch = tuple[Position, Position]


def read(source: bytes, suffix: str, isolated: bool) -> Contents:
    source = source.removeprefix(codecs.BOM_UTF8)
    root = parse(source, suffix)
    try:
        module = Statements(source).module(root)
    except RecursionError:
        # A worker allows deeper recursion than pytest's process should.
        raise SourceError(TOO_DEEP) if isolated else NeedsIsolationError from None
    return contents_of(Tree(module, source, DIALECT), list(_marks(root, source)))


def syntax_of(source: bytes, suffix: str) -> ast.Module:
    source = source.removeprefix(codecs.BOM_UTF8)
    return Statements(source).module(parse(source, suffix))


def _marks(root: Node, source: bytes) -> Iterator[Mark]:
    """A comment never reaches into a block."""
    offsets = (found.start() for found in re.finditer(MARKER.encode(), source))
    nodes = (root.descendant_for_byte_range(offset, offset + 1) for offset in offsets)
    for node in dict.fromkeys(nodes):
        if node and node.type == "comment":
            reason = reason_in(source[node.start_byte : node.end_byte].decode(errors="replace"))
            if reason is not None:
                yield Mark(start_of(node)[0], reason, tuple(_covered(node, source)))


def _covered(comment: Node, source: bytes) -> list[_NodeStretch]:
    # In JSX, a comment needs braces of its own.
    if _parent(comment).type == "jsx_expression" and _parent(comment).named_child_count == 1:
        comment = _parent(comment)
    parent = _parent(comment)
    before, following = _code_around(comment, source)
    is_trailing = before and end_of(before[-1])[0] == start_of(comment)[0]
    if parent.type == "member_expression":
        call = before[0] if is_trailing else _parent(parent)
        return _spans(call.child_by_field_name("arguments") or call)
    # A block comment is about what follows it on its line.
    if following and (not is_trailing or end_of(comment)[0] == start_of(following)[0]):
        return _spans(following)
    return _trailed(parent, before) if is_trailing else []


def _parent(node: Node) -> Node:
    return node.parent or node


def _code_around(comment: Node, source: bytes) -> tuple[list[Node], Node | None]:
    """The siblings before it, and the first after it that is more than punctuation."""
    before = []
    for node in _parent(comment).children:
        if node.type != "comment" and source[node.start_byte : node.end_byte].strip():
            if node.end_byte <= comment.start_byte:
                before.append(node)
            elif node.start_byte >= comment.end_byte and node.is_named:
                return before, node
    return before, None


def _trailed(parent: Node, before: list[Node]) -> list[_NodeStretch]:
    """What a comment at the end of a line covers."""
    node = next((node for node in reversed(before) if node.is_named), None)
    if not node:
        # After an opening bracket: a block's header, or else all that the bracket holds.
        return _spans(_parent(parent))[:1] if parent.type in _BLOCKS else _spans(parent)
    if parent.type.endswith("declaration"):
        return _spans(parent)[::-1]
    while parent.type == node.type == "binary_expression" and node.children[1].type in ("&&", "||"):
        node = operands(node)[-1]
    return _spans(node)[::-1]


def _spans(node: Node) -> list[_NodeStretch]:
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
