"""Parse a file whole, or refuse it. A tree with an error in it could hide a figure."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, partial

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from pytest_limits.errors import SourceError

# Valid code that the grammars do not know, and what to read in its place. None of it can hold a
# figure, and each stand-in keeps every position.
_STAND_INS = (
    (re.compile(rb"(?<=export )type(?= +\*)|(?<=import )defer(?= +\*)"), b" "),
    (re.compile(rb"(?<=[<,]) *(?:in out|in|out) (?=\w)"), b" "),
    (re.compile(rb"(?<=abstract )override\b"), b" "),
    (re.compile(rb"""(?<=["']) +(?:with|assert) *\{ *type: *["']\w+["'] *\}"""), b" "),
    (re.compile(rb"""\bimport\((["'])[^"'\n]*\1\)"""), b"_"),
    (re.compile(rb"(?<!&)&(?![&=])"), b"|"),  # In the text or an attribute of JSX.
    (re.compile(rb"(?<=[\w)])<(?:=>|[^<>`]|<[^<>`]*>)*+>(?=`)"), b" "),  # sql<Row[]>`...`
    (re.compile(rb"\0"), b" "),
)


def parse(source: bytes, suffix: str) -> Node:
    # TSX's grammar reads most JavaScript too, and some that JavaScript's own trips on.
    grammars = ["javascript", "tsx"]
    if "ts" in suffix:
        grammars = ["tsx" if suffix == ".tsx" else "typescript"]
    lines = []
    for grammar in grammars:
        root = _parse(_parser(grammar), source)
        if not root.has_error:
            return root
        *_, innermost = _descent(root)
        lines.append(innermost.start_point.row + 1)
    raise SourceError(
        "syntax error. If your compiler accepts this line, it is the tree-sitter grammar that "
        "does not: reword it, or add the file to [sweep] exclude and its limits to [unswept]",
        max(lines),
    )


def _parse(parser: Parser, source: bytes) -> Node:
    root = parser.parse(source).root_node
    if not root.has_error:
        return root
    # Only near an error, since elsewhere the same text may mean something else.
    spans = (range(each.start_point.row - 1, each.end_point.row + 2) for each in _errors(root))
    rows = {row for span in spans for row in span}
    breaks = [found.start() for found in re.finditer(b"\n", source)]

    def stand_in(filler: bytes, found: re.Match[bytes]) -> bytes:
        first, last = (bisect_left(breaks, at) for at in found.span())
        is_near = not rows.isdisjoint(range(first, last + 1))
        return re.sub(b"[^\n]", filler, found[0]) if is_near else found[0]

    for pattern, filler in _STAND_INS:
        source = pattern.sub(partial(stand_in, filler), source)
    return parser.parse(source).root_node


def _errors(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        node = stack.pop()
        faulty = [child for child in node.children if child.has_error]
        if node.is_error or not faulty:
            yield node
        else:
            stack += faulty


def _descent(node: Node | None) -> Iterator[Node]:
    while node:
        yield node
        node = next((child for child in node.children if child.has_error), None)


@cache
def _parser(grammar: str) -> Parser:
    loaders = {
        "javascript": tree_sitter_javascript.language,
        "typescript": tree_sitter_typescript.language_typescript,
        "tsx": tree_sitter_typescript.language_tsx,
    }
    return Parser(Language(loaders[grammar]()))
