"""Where tables stand in the inventory's text, and where new ones go."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pytest_limits.errors import LimitsError
from pytest_limits.inventory.tables import Table, comments_ending, tables_of
from pytest_limits.toml_statements import Key, Statement

_SETTINGS = ((), ("sweep",), ("page",), ("vocabulary",), ("limits",))


class Layout:
    def __init__(self, text: str) -> None:
        self.newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
        self._tables = tables_of(text if text.endswith("\n") else text + self.newline, self.newline)
        self._by_key = {table.key: table for table in self._tables}
        self._new: dict[Key, Table] = {}
        self._new_pairs: dict[Table, list[list[Statement]]] = defaultdict(list)
        # Pairs by the entry or exclusion they state, which matters where that is no table.
        self._pairs: dict[Key, list[tuple[Statement, list[Statement]]]] = defaultdict(list)
        self._removed: set[Statement] = set()
        for table in self._tables:
            self._index(table)

    def _index(self, table: Table) -> None:
        for index, line in enumerate(table.lines if len(table.key) < 2 else ()):
            if line.kind == "pair":
                for key in {line.key[:1], line.key[:2]}:
                    self._pairs[key].append((line, comments_ending(table.lines, index)))

    def table(self, key: Key, values: dict[str, Any]) -> Table:
        """The table of that key. One written inline or with dotted keys becomes a plain table."""
        if key not in self._by_key:
            is_nested = len(key) > 1
            if is_nested and any(line.key == key[:1] for line, _ in self._pairs[key[:1]]):
                raise LimitsError(
                    f"{key[0]} is one inline table, which cannot be edited. "
                    f'Write each of its entries under a header of its own: [{key[0]}."..."]'
                )
            table = Table.new(key, self.newline, values)
            table.add_comments(self.comments(key))
            for line, above in self._pairs.pop(key, ()):
                self._removed.update([*above, line])
            self.insert(table)
            self._index(table)
        return self._by_key[key]

    def written(self, key: Key) -> Table | None:
        return self._by_key.get(key)

    def is_one_pair(self, key: Key) -> bool:
        return [line.key for line, _ in self._pairs.get(key, ())] == [key]

    def take_pair(self, table: Table, name: str) -> list[Statement]:
        """Remove a pair of a top-level table, and return it after the comments above it."""
        line, above = self._pairs.pop((*table.key, name))[-1]
        self._removed.update([*above, line])
        return [*above, line]

    def comments(self, key: Key) -> list[str]:
        if key in self._by_key:
            return self._by_key[key].comments
        lines = (each for line, above in self._pairs[key] for each in (*above, line))
        return [comment for line in lines for comment in line.comments]

    def insert(self, table: Table) -> None:
        self._by_key[table.key] = self._new[table.key] = table

    def insert_pair(self, table: Table, lines: list[Statement]) -> None:
        self._new_pairs[table].append(lines)

    def remove(self, table: Table) -> None:
        del self._by_key[table.key]
        self._new.pop(table.key, None)
        table.lines = []

    def pairs_under(self, name: str) -> Iterator[Statement]:
        lines = (line for table in self._tables for line in table.lines)
        return (line for line in lines if line.kind == "pair" and line.key[0] == name)

    def quoted(self, text: str) -> str:
        pair = self._tables[0].pair("value", text)
        return pair.text[slice(*pair.value_span)]

    def text(self) -> str:
        pieces: list[str] = []
        is_seam = False
        for table in self._in_order():
            is_new = self._new.get(table.key) is table
            after = table.after
            if not table.lines and table.key:
                # A removed table leaves only the comments that were never its own.
                after = after[
                    next((at for at, line in enumerate(after) if line.comments), len(after)) :
                ]
                is_seam = True
            lines = [*self._with_new_pairs(table), *after]
            if lines and (is_new or is_seam) and pieces and pieces[-1].strip():
                pieces.append(self.newline)
            pieces += (line.text for line in lines)
            is_seam = is_new or (is_seam and not lines)
        while is_seam and pieces and not pieces[-1].strip():
            pieces.pop()
        return "".join(pieces)

    def _in_order(self) -> Iterator[Table]:
        """New entries go in order, new sweep settings near the top, and other tables last."""
        waiting = sorted((key for key in self._new if key[0] == "limits"), reverse=True)
        settings_made = sorted(key for key in self._new if key[0] == "sweep")
        anchor = max(at for at, each in enumerate(self._tables) if each.key in ((), ("sweep",)))
        places = [at for at, each in enumerate(self._tables) if each.key[:1] == ("limits",)]
        settings = (at for at, each in enumerate(self._tables) if each.key[:1] in _SETTINGS)
        last = places[-1] if places else max(settings)
        for index, table in enumerate(self._tables):
            while waiting and table.key[:1] == ("limits",) and waiting[-1] < table.key:
                yield self._new[waiting.pop()]
            yield table
            yield from (self._new[key] for key in settings_made if index == anchor)
            while waiting and index == last:
                yield self._new[waiting.pop()]
        yield from (table for key, table in self._new.items() if key[0] not in ("limits", "sweep"))

    def _with_new_pairs(self, table: Table) -> list[Statement]:
        waiting = sorted(
            self._new_pairs.get(table, ()), key=lambda each: each[-1].key, reverse=True
        )
        lines: list[Statement] = []
        for line in table.lines:
            if line in self._removed:
                continue
            while waiting and line.kind == "pair" and waiting[-1][-1].key < line.key:
                at = len(lines) - len(comments_ending(lines, len(lines)))
                lines[at:at] = waiting.pop()
            lines.append(line)
        return lines + [line for group in reversed(waiting) for line in group]
