"""Read a Python file: its sites, and what each NOT_A_LIMIT comment covers."""

import ast
import io
import tokenize
from collections.abc import Iterator
from itertools import accumulate
from tokenize import COMMENT, NAME, NEWLINE, OP, TokenInfo

from pytest_limits.scan.readers.marks import MARKER, reason_in
from pytest_limits.scan.readers.python.parsing import parse
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.run import contents_of
from pytest_limits.scan.sites.site import Contents, Mark, Position
from pytest_limits.scan.sites.tree import Tree

DIALECT = Dialect(
    "python",
    receivers=frozenset({"self", "cls"}),
    conversions=frozenset("int float str Decimal round ceil floor".split()),
    wrappers=frozenset("""
        abs bytes ceil dict dumps enumerate float floor fromkeys int iter join len list max min repr
        reversed round set sorted str sum tuple
    """.split()),
    tidiers=frozenset("""
        copy decode encode format items keys lower lstrip replace rstrip split splitlines strip
        total_seconds upper values
    """.split()),
    getters=frozenset({"get", "pop"}),
)  # fmt: skip
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_DEPTH_CHANGE = dict.fromkeys(_OPENING, 1) | dict.fromkeys(_CLOSING, -1)
_ITEM_ENDS = (",", "and", "or")
_HEADERS = "async case class def elif else except finally for if match try while with".split()
_SPACING = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT, COMMENT)

_TokenStretch = tuple[Position, Position]


def read(source: bytes, suffix: str, isolated: bool) -> Contents:
    root, text = parse(source, isolated)
    return contents_of(Tree(root, text.encode(errors="replace"), DIALECT), _marks(text))


def syntax_of(source: bytes, suffix: str) -> ast.Module:
    return parse(source, isolated=True)[0]


def _marks(text: str) -> list[Mark]:
    """By tokens, so that line breaks do not matter."""
    if MARKER not in text:
        return []
    code: list[TokenInfo] = []
    comments: list[tuple[int, str, int]] = []  # Each one's line, its reason, and the next token.
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == COMMENT and (reason := reason_in(token.string)) is not None:
            comments.append((token.start[0], reason, len(code)))
        elif token.type not in _SPACING:
            code.append(token)
    tokens = _Code(code, text.split("\n"))
    return [Mark(line, why, tuple(tokens.covered_by(line, index))) for line, why, index in comments]


class _Code:
    def __init__(self, code: list[TokenInfo], lines: list[str]) -> None:
        self.code, self.lines = code, lines
        self.signs = [token.string if token.type in (OP, NAME) else "" for token in code]
        self.depths = [0, *accumulate(_DEPTH_CHANGE.get(sign, 0) for sign in self.signs)]
        """How many brackets are open before each token."""

    def covered_by(self, line: int, following: int) -> Iterator[_TokenStretch]:
        before, last = following - 1, self.code[following - 1]
        is_trailing = before >= 0 and last.type != NEWLINE and last.end[0] == line
        if not self.depths[following]:
            yield from self.statement_ending(before) if is_trailing else self.statement(following)
        elif not is_trailing:
            yield self.item(following + (self.signs[following] in _ITEM_ENDS))
        elif self.signs[before] in _OPENING:
            yield self.span(before, self.scan(following, 1, ()))
        else:
            yield self.item(before - (self.signs[before] in _ITEM_ENDS))

    def scan(self, index: int, step: int, ends: tuple[str, ...]) -> int:
        """The next token that ends the item or statement which holds the one at ``index``."""
        depth = self.depths[index] - (self.signs[index] in _CLOSING and step < 0)
        while 0 <= index < len(self.code) - 1 and self.code[index].type != NEWLINE:
            outside = self.depths[index] - (self.signs[index] in _CLOSING)
            if outside < depth or (outside == depth and self.signs[index] in ends):
                break
            index += step
        return index

    def item(self, index: int) -> _TokenStretch:
        start = self.scan(index, -1, _ITEM_ENDS) + 1
        return self.span(start, self.scan(start, 1, _ITEM_ENDS))

    def statement(self, start: int) -> Iterator[_TokenStretch]:
        """A decorator without sites hands the comment on to what it decorates."""
        while True:
            yield self.span(start, self.scan(start, 1, self.statement_ends(start)))
            if self.signs[start] != "@":
                return
            start = self.scan(start, 1, ()) + 1

    def statement_ending(self, last: int) -> Iterator[_TokenStretch]:
        """The line's last statement, which is where a formatter would take the comment."""
        start = self.scan(last, -1, ()) + 1
        while (end := self.scan(start, 1, self.statement_ends(start))) < last:
            start = end + 1
        yield self.span(start, last + 1)

    def statement_ends(self, start: int) -> tuple[str, ...]:
        is_header = self.signs[start] in _HEADERS and self.signs[start + 1] not in (":", "=", ".")
        return (":",) if is_header or self.signs[start] in ("else", "try", "finally") else (";",)

    def span(self, start: int, end: int) -> _TokenStretch:
        return self.position(start), self.position(end)

    def position(self, index: int) -> Position:
        line, column = self.code[index].start
        before = self.lines[line - 1][:column] if line <= len(self.lines) else ""
        return line, len(before.encode(errors="replace"))
