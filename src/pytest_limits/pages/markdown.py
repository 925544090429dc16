"""Markdown in which users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# An underscore inside a word is no emphasis, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]~|$#{}]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

Row = Mapping[str, str]


def prose(text: str, *, in_table: bool = True) -> str:
    """One line of text, with nothing that renders as markup but its ``code spans``."""
    text = _one_line(text)
    pieces, position = [], 0
    for span in _CODE_SPAN.finditer(text):
        pieces += [
            _escaped(text[position : span.start()]),
            (code if in_table else bare_code)(span[2]),
        ]
        position = span.end()
    return "".join([*pieces, _escaped(text[position:])])


def in_sentence(text: str) -> str:
    """Text among an author's own. Entities work there even where a backslash would not."""
    return re.sub(r"[\\`*_\[\]~|$#{}&<>]", lambda found: f"&#{ord(found[0])};", _one_line(text))


def paragraphs(text: str) -> str:
    found = re.split(r"\n\s*\n", text)
    return "\n\n".join(prose(each, in_table=False) for each in found if each.strip())


def heading(text: str) -> str:
    return f"## {prose(text, in_table=False)}"


def bare_code(text: str) -> str:
    text = _one_line(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{text}{padding}{fence}" if text else ""


def code(text: str) -> str:
    """A code span in a table's cell, where even a code span ends at a pipe."""
    if "\\|" in text:
        # Renderers disagree on whether this pipe is escaped, so spell it without one.
        return "<code>{}</code>".format(_escaped(_one_line(text)).replace("\\|", "&#124;"))
    return bare_code(text).replace("|", "\\|")


def link(label: str, target: str) -> str:
    return f"[{label}]({quote(target)})"


def table(rows: Sequence[Row]) -> str:
    """Columns stand in the order of the first row's keys. Empty ones are dropped."""
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _one_line(text: str) -> str:
    return _INVISIBLE.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split()))


def _escaped(text: str) -> str:
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return escaped.translate(_HTML)
