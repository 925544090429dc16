"""Where tables and pairs stand in the inventory's text, and where new ones go."""

import heapq
from collections import defaultdict
from typing import Any

from pytest_limits.errors import LimitsError
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.inventory.tables import Passage, TableText, key_text, table_text, tables_of
from pytest_limits.toml_statements import Key

# Arrays of tables. The key of an item has its index, as in ("coupled", "0").
ARRAYS = ("coupled", "accepted", "disputed")
# The first table of these kinds follows the root and those given. Any other ends the file.
_SETTINGS = ("sweep", "page", "vocabulary")
_FOLLOWS = {"sweep": ("sweep",), "limits": _SETTINGS, "watched": (*_SETTINGS, "limits")}


def is_record(key: Key) -> bool:
    """Whether it is the key of one entry, exclusion or rule, and not that of a setting."""
    return len(key) == 2 and key[0] in ("limits", "unswept", EXCLUSIONS, *ARRAYS)


class Layout:
    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
        self._tables = tables_of(text if text.endswith("\n") else text + self.newline, self.newline)
        self._new: dict[str, list[TableText]] = defaultdict(list)
        self.by_key = {table.key: table for table in self._tables}
        # The pairs that state what has no header: `a.b = 1` stands under both a and a.b.
        self._pairs: dict[Key, list[Passage]] = defaultdict(list)
        for table in self._tables:
            self._index(table, table.passages)

    def _index(self, table: TableText, passages: list[Passage]) -> None:
        for passage in () if is_record(table.key) else passages:
            key = passage.statement.key
            for length in range(len(table.key), len(key)):
                self._pairs[key[: length + 1]].append(passage)

    def passages(self, key: Key) -> list[Passage]:
        """Of a table of settings, only its header, since each pair has a key of its own."""
        if table := self.by_key.get(key):
            return table.passages if is_record(key) else table.passages[:1]
        return [pair for pair in self._pairs.get(key, ()) if pair.statement.key]

    def pair(self, key: Key) -> Passage | None:
        """The one pair that states all of it, if it is written that way."""
        pairs = (pair for pair in self._pairs.get(key, ()) if pair.statement.key == key)
        return next(pairs, None)

    def comments(self, key: Key) -> list[str]:
        return [comment for passage in self.passages(key) for comment in passage.comments]

    def table(self, key: Key, values: dict[str, Any]) -> TableText:
        """The table of that key. One written inline or with dotted keys becomes a plain table."""
        if key not in self.by_key:
            own = {name: value for name, value in values.items() if (*key, name) not in self.by_key}
            header = f"[[{key[0]}]]" if key[0] in ARRAYS else f"[{key_text(key)}]"
            text = table_text(header, own).replace("\n", self.newline)
            passages = tables_of(text, self.newline)[-1].passages
            passages[0].add_comments(self.comments(key))
            self.remove(key)
            self.add_table(key, passages)
        return self.by_key[key]

    def add_table(self, key: Key, passages: list[Passage]) -> None:
        self._refuse_inline(key)
        self.by_key[key] = table = TableText(key, self.newline, passages, is_seam=True)
        self._new[key[0]].append(table)
        self._index(table, passages)

    def add_pair(self, table: TableText, pair: Passage) -> None:
        if table.key in ((EXCLUSIONS,), ("watched",), ("removed",)):
            table.to_sort_in.append(pair)
        else:
            table.append(pair)
        self._index(table, [pair])

    def remove(self, key: Key) -> None:
        self._refuse_inline(key)
        for passage in self.passages(key):
            passage.above = ()
            passage.rewrite("")
        if table := self.by_key.pop(key, None):
            table.is_seam = True
            while table.after and not table.after[0].comments:
                del table.after[0]

    def _refuse_inline(self, key: Key) -> None:
        if key[1:] and self.pair(key[:1]):
            remedy = f'Write each of its entries under a header of its own: [{key[0]}."..."]'
            raise LimitsError(f"{key[0]} is one inline table, which cannot be edited. {remedy}")

    def text(self) -> str:
        tables = self._tables
        for kind, new in self._new.items():
            tables = _placed(tables, kind, new)
        lines: list[str] = []
        is_seam = False
        for table in tables:
            is_seam |= table.is_seam
            if own := table.lines():
                if is_seam and lines and lines[-1].strip():
                    lines.append(self.newline)
                lines += own
                is_seam = table.is_seam
        while is_seam and not lines[-1].strip():
            lines.pop()
        return "".join(lines)


def _placed(tables: list[TableText], kind: str, new: list[TableText]) -> list[TableText]:
    """Each new table goes before the first of its kind that sorts after it. No old one moves."""

    def rank(table: TableText) -> Key:
        return table.key if table.key[:1] == (kind,) and kind not in ARRAYS else ()

    ends = {table.key[:1]: index + 1 for index, table in enumerate(tables)}
    earlier = (ends.get((name,), 1) for name in _FOLLOWS.get(kind, ()))
    end = ends.get((kind,)) or max(earlier, default=len(tables))
    return [*heapq.merge(tables[:end], sorted(new, key=rank), key=rank), *tables[end:]]
