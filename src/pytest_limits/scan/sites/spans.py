"""Where a figure stands in its file, counted in characters as an editor counts."""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from pytest_limits.scan.sites.site import Span
from pytest_limits.scan.sites.tree import Tree, remembered, start_of
from pytest_limits.scan.sites.value import Value

_end_of = attrgetter("end_lineno", "end_col_offset")
_CONTINUATION = re.compile(rb"[\x80-\xbf](?<=[\x80-\xff].)")


def span_of(tree: Tree, value: Value) -> Span:
    """All of ``-(1 + 2) * 60``, but only its numbers if it opens on a line above them."""
    if value.claims == (value.node,):
        return span_around(tree, value.claims)
    opens_above = start_of(value.node)[0] < min(map(start_of, value.nodes))[0]
    return span_around(tree, value.nodes if opens_above else (value.node, *value.claims))


def span_around(tree: Tree, nodes: Sequence[ast.AST]) -> Span:
    start, end = min(map(start_of, nodes)), max(map(_end_of, nodes))
    if tree.is_ascii:
        return Span(start[0], start[1] + 1, end[0], end[1] + 1)
    return Span(start[0], _column(tree, *start), end[0], _column(tree, *end))


def _column(tree: Tree, line: int, offset: int) -> int:
    # Decoding the line up to each number would take quadratic time in a minified file.
    extra, start = _continuation_bytes(tree), tree.line_starts[line]
    return offset + 1 - (bisect_left(extra, start + offset) - bisect_left(extra, start))


@remembered
def _continuation_bytes(tree: Tree) -> list[int]:
    """The offset of every byte that is not the first of its character."""
    return [byte.start() for byte in _CONTINUATION.finditer(tree.source)]
