"""Read the tables of a team's own Markdown, as rows of cells under their headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pytest_limits.pages.markdown import bare_code
from pytest_limits.pages.markers import markers_in
from pytest_limits.phrases import squeezed

_LINE_END = re.compile(r"\r\n?|\n")


class Cell(NamedTuple):
    heading: str
    text: str
    """With its code spans, and no other markup."""
    spans: list[str]
    """What stands in its code spans."""
    links: list[str]
    has_marker: bool


class TableRow(NamedTuple):
    line: int
    cells: list[Cell]


def rows_in(text: str) -> Iterator[TableRow]:
    """Those that the tool writes between markers are left out."""
    written: set[int] = set()
    for marker in markers_in(text) if "limits:begin" in text else ():
        if marker.kind == "begin" and marker.inside:
            length = len(_LINE_END.findall(text, *marker.inside))
            written.update(range(marker.line, marker.line + length))
    headings: list[str] = []
    row, is_head = TableRow(0, []), False
    parser = MarkdownIt().enable("table").disable("code")  # MkDocs indents a note's table.
    for token in parser.parse(text.removeprefix("\ufeff")):
        if token.type in ("thead_open", "thead_close"):
            is_head = token.type == "thead_open"
        elif token.type == "tr_open" and token.map:
            row = TableRow(token.map[0] + 1, [])
        elif token.type == "inline" and row.line:
            row.cells.append(_cell("" if is_head else headings[len(row.cells)], token))
        elif token.type == "tr_close":
            if is_head:
                headings = [cell.text for cell in row.cells]
            elif row.line not in written:
                yield row
            row = TableRow(0, [])


def _cell(heading: str, inline: Token) -> Cell:
    pieces = inline.children or []
    spans = [piece.content for piece in pieces if piece.type == "code_inline"]
    links = [str(piece.attrs["href"]) for piece in pieces if piece.type == "link_open"]
    text = squeezed("".join(map(_text_of, pieces)))
    return Cell(heading, text, spans, links, "limits:figure" in inline.content)


def _text_of(piece: Token) -> str:
    if piece.type == "code_inline":
        return bare_code(piece.content)
    if piece.type == "html_inline":
        return _without_markup(piece.content)
    return piece.content


def _without_markup(tag: str) -> str:
    """The <name> of "for each <name>" is the author's word, though Markdown takes it for a tag."""
    if re.match(r"(?i)<br\b", tag):
        return " "
    is_markup = re.match(r"(?i)<!--|</?(?:a|b|code|em|i|kbd|small|span|strong|sub|sup|tt)\b", tag)
    return "" if is_markup else tag
