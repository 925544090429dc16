"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pytest_limits.phrases import distinct, squeezed

_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# An underscore inside a word is no emphasis, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]~|$#{}]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})

Cells = Mapping[str, str]
"""One row of a table, by the headings of its columns."""


def prose(text: str, *, in_table: bool = True) -> str:
    """One line of text, with nothing that renders as markup but its ``code spans``."""
    text = _one_line(text)
    pieces, position = [], 0
    for span in _CODE_SPAN.finditer(text):
        pieces.append(_escaped(text[position : span.start()]))
        pieces.append(code(span[2]) if in_table else bare_code(span[2]))
        position = span.end()
    return "".join([*pieces, _escaped(text[position:])])


def in_sentence(text: str) -> str:
    """Text among an author's own. Entities work there even where a backslash would not."""
    return re.sub(r"[\\`*_\[\]~|$#{}&<>]", lambda sign: f"&#{ord(sign[0])};", _one_line(text))


def paragraphs(text: str) -> str:
    blocks = re.split(r"\n\s*\n", text)
    return "\n\n".join(prose(block, in_table=False) for block in blocks if block.strip())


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


def stacked(texts: Iterable[str]) -> str:
    """Several lines in one cell, with no repeats."""
    return "<br>".join(distinct(texts))


def table(rows: Sequence[Cells], kept: Sequence[str] = ()) -> str:
    """Columns stand in the order of the first row's keys. Empty ones go, unless ``kept``."""
    if not rows:
        return ""
    columns = [name for name in rows[0] if name in kept or any(row[name] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _one_line(text: str) -> str:
    return _INVISIBLE.sub("\N{REPLACEMENT CHARACTER}", squeezed(text))


def _escaped(text: str) -> str:
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
    return escaped.translate(_HTML)
