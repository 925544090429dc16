"""Parse a file into a tree without errors, or refuse it. An error could hide a site.

The grammars lag behind the language, so valid code can trip them. Where that happens, the parts
that can hold no site are blanked and the file is parsed again. Every byte keeps its position.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from tree_sitter import Language, Node, Parser
from tree_sitter_javascript import language as javascript
from tree_sitter_typescript import language_tsx as tsx
from tree_sitter_typescript import language_typescript as typescript

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.typescript.blanking import Edit, Tokens, statements, types

# Each round mends every error in sight, so only errors that hide one another need more than one.
# The cap keeps the work linear in the size of the file.
_MAX_ROUNDS = 20

_GRAMMARS = {".tsx": [tsx], ".ts": [typescript], ".mts": [typescript], ".cts": [typescript]}

# Syntax that the grammars do not know and that sits among sites, with what to read in its place.
_STAND_INS = (
    (re.compile(rb"(?<!&)&(?![&=])"), b"|"),  # In the text or an attribute of JSX.
    (re.compile(rb"\b(?:await +)?using(?= +[\w$]+ *(?:of\b|[=:]))"), b"let"),
    (re.compile(rb"\baccessor(?= +[\w$#]+[?!]? *[=:;])"), b""),
    (re.compile(rb"(?<!\\)\\`"), b""),  # In the text of a template literal type.
    (re.compile(rb"\\(?=u(?![0-9a-fA-F{])|x(?![0-9a-fA-F]))"), b""),  # In String.raw`\u`.
    (re.compile(rb"\0"), b""),
)


def parse(source: bytes, suffix: str) -> Node:
    faulty = []
    # TSX's grammar reads Flow's annotations, and some JavaScript that JavaScript's own trips on.
    for parser in map(_parser, _GRAMMARS.get(suffix, [javascript, tsx])):
        root = parser.parse(source).root_node
        if not root.has_error:
            return root
        faulty.append((parser, root))
    lines = []
    # A grammar that knows types goes first, since it can tell them from values.
    for parser, root in reversed(faulty):
        root = _mended(parser, root, source)
        if not root.has_error:
            return root
        lines.append(_line_of_error(root))
    raise SourceError(
        "syntax error. If your compiler accepts this line, it is the tree-sitter grammar that "
        "does not: reword it, or add the file to [sweep] exclude and its limits to [unswept]",
        max(lines),
    )


def _mended(parser: Parser, root: Node, source: bytes) -> Node:
    for _ in range(_MAX_ROUNDS):
        if not root.has_error or (repaired := _repaired(root, source)) == source:
            break
        root, source = parser.parse(repaired).root_node, repaired
    return root


def _repaired(root: Node, source: bytes) -> bytes:
    """The source as the gentlest kind of repair that changes it leaves it."""
    tokens = Tokens(root, source)
    declared, inline = types(tokens, is_declared=True), types(tokens, is_declared=False)
    repairs = declared, _stand_ins(tokens, source), inline, statements(tokens)
    attempts = (_edited(source, edits) for edits in repairs)
    return next((attempt for attempt in attempts if attempt != source), source)


def _stand_ins(tokens: Tokens, source: bytes) -> Iterator[Edit]:
    for pattern, filler in _STAND_INS:
        for match in pattern.finditer(source):
            # Only near an error, since elsewhere the same text may mean something else.
            if tokens.is_near_error(*match.span()):
                yield Edit(*match.span(), filler)


def _edited(source: bytes, edits: Iterable[Edit]) -> bytes:
    result = bytearray(source)
    done = 0
    for start, end, filler in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if start >= done:
            # The filler goes last, so that a comment after it stays on its line.
            result[start:end] = re.sub(rb"[^\n]", b" ", source[start : end - len(filler)]) + filler
            done = end
    return bytes(result)


def _line_of_error(node: Node) -> int:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    # Indexed, because `.row` can crash tree-sitter 0.26.0.
    return node.start_point[0] + 1


@cache
def _parser(grammar: Callable[[], object]) -> Parser:
    return Parser(Language(grammar()))
