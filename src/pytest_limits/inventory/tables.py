"""The text of TOML tables, which can be edited without disturbing what is not edited."""

import heapq
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Self, get_args

import tomli_w

from pytest_limits.repository.kinds import FileKind
from pytest_limits.toml_statements import STRING, Key, Statement, statements, string_value

MAX_LINE_CHARS = 100
_INDENT = "   "
_NOTHING = Statement("blank", "")
_key_of = attrgetter("statement.key")


def key_text(key: Key) -> str:
    return ".".join(tomli_w.dumps({part: 0}).removesuffix(" = 0\n") for part in key)


def value_text(value: Any) -> str:
    """On one line. tomli-w would give a table a header, and each item of a list a line."""
    if isinstance(value, dict):
        pairs = (f"{key_text((name,))} = {value_text(item)}" for name, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")


def pair_text(name: str, value: Any) -> str:
    line = f"{key_text((name,))} = {value_text(value)}"
    fits = len(line) <= MAX_LINE_CHARS or not isinstance(value, list)
    if fits or name not in get_args(FileKind):
        return f"{line}\n" if fits else tomli_w.dumps({name: value})
    # With a line for each, the patterns of [sweep.exclude_if] would fill several screens.
    rows = [_INDENT]
    for item in map(value_text, value):
        rows += [_INDENT] if len(f"{rows[-1]} {item},") > MAX_LINE_CHARS else []
        rows[-1] += f" {item},"
    return "\n".join([f"{name} = [", *rows, "]\n"])


def table_text(header: str, values: dict[Any, Any]) -> str:
    return f"{header}\n" + "".join(map(pair_text, values, values.values()))


@dataclass(eq=False, slots=True)
class Passage:
    """One statement. A header or a pair has with it the comment lines just above it."""

    statement: Statement
    newline: str
    above: tuple[Statement, ...] = ()

    @property
    def text(self) -> str:
        return "".join([line.text for line in (*self.above, self.statement)])

    @property
    def comments(self) -> list[str]:
        return [comment for line in (*self.above, self.statement) for comment in line.comments]

    def add_comments(self, comments: Iterable[str]) -> None:
        self.above += tuple(statements("".join(text + self.newline for text in comments)))

    def drop_comment(self, comment: str) -> None:
        self.above = tuple(line for line in self.above if comment not in line.comments)
        if comment in self.statement.comments:
            before, _, after = self.statement.text.rpartition(comment)
            self.rewrite(before.rstrip() + after if before.strip() else "")

    def set_value(self, name: str, value: Any) -> None:
        """Comments inside the old value go above it."""
        self.add_comments(self.statement.inner_comments)
        text = pair_text(name, value).removeprefix(f"{key_text((name,))} = ").removesuffix("\n")
        self.rewrite(text.replace("\n", self.newline), self.statement.value_span)

    def replace_strings(self, replacement: Callable[[str], str | None]) -> None:
        """One by one, so that a list keeps its lines and its comments."""

        def replaced(token: re.Match[str]) -> str:
            new = token[1] and replacement(string_value(token[1]))
            return value_text(new) if new else token[0]

        self.rewrite(re.sub(f"#.*|({STRING})", replaced, self.statement.text))

    def renamed(self, key: Key) -> Self:
        copy = replace(self, statement=replace(self.statement, key=key))
        written = key if self.statement.kind == "header" else key[-1:]
        copy.rewrite(key_text(written), self.statement.key_span)
        return copy

    def rewrite(self, text: str, span: tuple[int, int] | None = None) -> None:
        old = self.statement
        text = old.text[: span[0]] + text + old.text[span[1] :] if span else text
        self.statement = replace(next(statements(text)), key=old.key) if text else _NOTHING


@dataclass(eq=False)
class TableText:
    key: Key
    newline: str
    passages: list[Passage] = field(default_factory=list)
    """The header and the body."""
    after: list[Passage] = field(default_factory=list)
    """Blank lines, and comments that they set apart. These stay put when the table goes."""
    to_sort_in: list[Passage] = field(default_factory=list)
    """New pairs. Placing them all at once is quicker than searching for each one's place."""
    is_seam: bool = False
    """Whether it is new or removed, so that the blank lines around it need mending."""

    def lines(self) -> list[str]:
        new = sorted(self.to_sort_in, key=_key_of)
        body = heapq.merge(self.passages, new, key=_key_of) if new else self.passages
        return [text for passage in (*body, *self.after) if (text := passage.text)]

    def new_pair(self, name: str, value: Any) -> Passage:
        text = pair_text(name, value).replace("\n", self.newline)
        return Passage(next(statements(text, self.key)), self.newline)

    def append(self, pair: Passage) -> None:
        last = max(index for index, passage in enumerate(self.passages) if passage.statement.key)
        self.passages.insert(last + 1, pair)

    def set(self, name: str, value: Any, *, instead_of: str) -> None:
        """Rewrite a pair where it stands, or add it at the end. None leaves only its comments."""
        pairs = (passage for passage in self.passages if passage.statement.kind == "pair")
        pair = next((pair for pair in pairs if pair.statement.key[-1] == instead_of), None)
        if pair and value is None:
            pair.add_comments(pair.statement.comments)
            pair.rewrite("")
        elif pair:
            pair.set_value(name, value)
            if name != instead_of:
                pair.statement = pair.renamed((*self.key, name)).statement
        elif value is not None:
            self.append(self.new_pair(name, value))


def tables_of(text: str, newline: str) -> list[TableText]:
    """The first table is the root, which has no header."""
    tables = [TableText((), newline)]
    comments: list[Statement] = []
    for statement in (*statements(text), _NOTHING):
        table = tables[-1]
        if statement.kind == "comment":
            comments.append(statement)
            continue
        if statement.kind == "header":
            header = Passage(statement, newline, tuple(comments))
            tables.append(TableText(statement.key, newline, [header]))
        elif statement.kind == "pair":
            table.passages += [*table.after, Passage(statement, newline, tuple(comments))]
            table.after = []
        else:
            # Comments that follow the last pair with no blank line between are the table's own.
            (table.after or table.passages).extend(Passage(line, newline) for line in comments)
            table.after.append(Passage(statement, newline))
        comments = []
    return tables
