"""Markdown in which users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote

_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# An underscore inside a word is no emphasis, and names are full of them.
_MARKUP = re.compile(
    r"[\\`*\[\]~|$#{}]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]"
)
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

Row = Mapping[str, str]


def prose(text: str) -> str:
    """One line of text, with nothing that renders as markup but its ``code spans``."""
    text = _one_line(text)
    pieces, position = [], 0
    for span in _CODE_SPAN.finditer(text):
        pieces += [_escaped(text[position : span.start()]), code(span[2])]
        position = span.end()
    return "".join([*pieces, _escaped(text[position:])])


def paragraphs(text: str) -> str:
    """Outside a table, a pipe in a code span needs no escape, and would show one."""
    found = (prose(each) for each in re.split(r"\n\s*\n", text) if each.strip())
    return "\n\n".join(
        _CODE_SPAN.sub(lambda span: span[0].replace(r"\|", "|"), each) for each in found
    )


def code(text: str) -> str:
    """A code span for a table's cell."""
    text = _one_line(text)
    if "\\|" in text:
        # Renderers disagree on whether this pipe is escaped, so spell it without one.
        return f"<code>{_escaped(text).replace(chr(92) + '|', '&#124;')}</code>"
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text.replace('|', chr(92) + '|')}{padding}{fence}" if text else ""


def link(label: str, target: str) -> str:
    return f"[{label}]({quote(target)})"


def table(rows: Sequence[Row]) -> Iterator[str]:
    """Columns stand in the order of the first row's keys. Those with nothing in them are dropped."""
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    for cells in (
        columns,
        ["---"] * len(columns),
        *([row[name] for name in columns] for row in rows),
    ):
        yield f"| {' | '.join(cells)} |"


def _one_line(text: str) -> str:
    return _INVISIBLE.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split()))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_HTML)
