"""One TOML table's text, which can be edited without disturbing what is not edited."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import tomli_w

from pytest_limits.toml_statements import Key, Statement, statements

MAX_LINE_CHARS = 100


@dataclass(eq=False)
class Table:
    key: Key
    newline: str
    lines: list[Statement] = field(default_factory=list)
    """The comments just above the header, the header, and the body."""
    after: list[Statement] = field(default_factory=list)
    """Blank lines, and comments that they set apart. These stay put when the table goes."""

    @classmethod
    def new(cls, key: Key, newline: str, values: dict[str, Any]) -> Table:
        nested: dict[str, Any] = {}
        for part in reversed(key):
            nested = {part: nested}
        text = tomli_w.dumps(nested) + "".join(map(pair_text, values, values.values()))
        return cls(key, newline, list(statements(text.replace("\n", newline))))

    @property
    def comments(self) -> list[str]:
        return [comment for line in self.lines for comment in line.comments]

    def renamed(self, key: Key, *, with_comments: bool) -> Table:
        header = Table.new(key, self.newline, {}).lines[0]
        lines = []
        for line in self.lines:
            if line.kind == "header":
                line = self._spliced(line, line.key_span, header.text[slice(*header.key_span)])
            if with_comments or line.kind != "comment":
                lines.append(line)
        return Table(key, self.newline, lines)

    def index_of(self, name: str) -> int | None:
        pairs = (index for index, line in enumerate(self.lines) if line.kind == "pair")
        return next((index for index in pairs if self.lines[index].key[-1] == name), None)

    def pair(self, name: str, value: Any) -> Statement:
        text = pair_text(name, value).replace("\n", self.newline)
        return next(statements(text, self.key))

    def set(self, name: str, value: Any, *, instead_of: str | None = None) -> None:
        """Rewrite a pair where it stands, with its comments, or else add it at the end."""
        new = self.pair(name, value)
        index = self.index_of(instead_of or name)
        if index is None:
            last = max(at for at, line in enumerate(self.lines) if line.kind in ("header", "pair"))
            self.lines.insert(last + 1, new)
            return
        old = self.lines[index]
        line = self._spliced(old, old.value_span, new.text[slice(*new.value_span)])
        if instead_of:
            line = self._spliced(line, line.key_span, new.text[slice(*new.key_span)])
        self.lines[index : index + 1] = [*self.as_comments(old.inner_comments), line]

    def delete(self, name: str) -> None:
        """Drop a pair, but not a comment beside it."""
        if (index := self.index_of(name)) is not None:
            self.lines[index : index + 1] = self.as_comments(self.lines[index].comments)

    def add_comments(self, comments: Iterable[str]) -> None:
        header = next(at for at, line in enumerate(self.lines) if line.kind == "header")
        self.lines[header:header] = self.as_comments(comments)

    def as_comments(self, comments: Iterable[str]) -> list[Statement]:
        return [Statement("comment", each + self.newline, comments=(each,)) for each in comments]

    def rekeyed(self, pair: Statement, name: str) -> Statement:
        new = self.pair(name, "")
        return self._spliced(pair, pair.key_span, new.text[slice(*new.key_span)])

    def _spliced(self, line: Statement, span: tuple[int, int], text: str) -> Statement:
        spliced = line.text[: span[0]] + text + line.text[span[1] :]
        return replace(next(statements(spliced, self.key)), line=line.line)


def pair_text(name: str, value: Any) -> str:
    """tomli-w gives a table a header and each item of a list a line, which is long for these."""
    start = tomli_w.dumps({name: 0}).removesuffix("0\n")
    if isinstance(value, dict):
        return f"{start}{{ {', '.join(pair_text(*each).strip() for each in value.items())} }}\n"
    if isinstance(value, list):
        items = (pair_text("_", each).removeprefix("_ = ").strip() for each in value)
        if len(line := f"{start}[{', '.join(items)}]") <= MAX_LINE_CHARS:
            return f"{line}\n"
    return tomli_w.dumps({name: value})


def tables_of(text: str, newline: str) -> list[Table]:
    """The first table is the root, which has no header."""
    tables = [Table((), newline)]
    for statement in statements(text):
        if statement.kind == "header":
            above = comments_ending(tables[-1].lines, len(tables[-1].lines))
            del tables[-1].lines[len(tables[-1].lines) - len(above) :]
            tables.append(Table(statement.key, newline, above))
        tables[-1].lines.append(statement)
    for table in tables:
        end = len(table.lines)
        for index in reversed(range(end)):
            if table.lines[index].kind in ("header", "pair"):
                break
            if table.lines[index].kind == "blank":
                end = index
        table.lines, table.after = table.lines[:end], table.lines[end:]
    return tables


def comments_ending(lines: list[Statement], end: int) -> list[Statement]:
    """The unbroken run of comment lines just above the line at ``end``."""
    start = end
    while start and lines[start - 1].kind == "comment":
        start -= 1
    return lines[start:end]
