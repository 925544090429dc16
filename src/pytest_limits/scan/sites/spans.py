"""Where a figure stands in its file, counted in characters as an editor counts."""

import ast
import re
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from pytest_limits.scan.sites.candidate import Term
from pytest_limits.scan.sites.site import Span
from pytest_limits.scan.sites.tree import Tree, remembered, start_of
from pytest_limits.scan.sites.value import Value

_end_of = attrgetter("end_lineno", "end_col_offset")
_CONTINUATION = re.compile(rb"[\x80-\xbf](?<=[\x80-\xff].)")


def spans_of(tree: Tree, terms: Sequence[Term], line: int) -> list[Span]:
    """In the figure's order, except that a part on the site's own line goes first."""
    spans = [_span_of(tree, term.value) for term in terms]
    return sorted(spans, key=lambda span: span.line != line)


def _span_of(tree: Tree, value: Value) -> Span:
    """All of ``-(1 + 2) * 60``, but only its numbers if it opens on a line above them."""
    if value.claims == (value.node,):
        return span_around(tree, value.claims)
    opens_above = start_of(value.node)[0] < min(map(start_of, value.nodes))[0]
    return span_around(tree, value.nodes if opens_above else (value.node, *value.claims))


def span_around(tree: Tree, nodes: Sequence[ast.AST]) -> Span:
    (line, column), (end_line, end_column) = min(map(start_of, nodes)), max(map(_end_of, nodes))
    if extra := _continuation_bytes(tree):
        # Decoding the line up to each number would take quadratic time in a minified file.
        first, last = tree.line_starts[line], tree.line_starts[end_line]
        column -= bisect_left(extra, first + column) - bisect_left(extra, first)
        end_column -= bisect_left(extra, last + end_column) - bisect_left(extra, last)
    return Span(line, column + 1, end_line, end_column + 1)


@remembered
def _continuation_bytes(tree: Tree) -> list[int]:
    """The offset of every byte that is not the first of its character."""
    matches = () if tree.source.isascii() else _CONTINUATION.finditer(tree.source)
    return [match.start() for match in matches]
