"""An inventory being edited. Each edit is made to the text, and to the data it should give."""

from __future__ import annotations

import codecs
import copy
import re
from typing import Any

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.inventory.layout import Layout
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.inventory.tables import Table
from pytest_limits.toml_statements import STRING, Key, string_value

_SIDE = re.compile(rf"""#.*|(\b(?:left|right)["']?\s*=\s*)({STRING})|{STRING}""")
_ITEM = re.compile(rf"#.*|()({STRING})")


class Draft:
    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self._data = copy.deepcopy(loaded.data)
        self._layout = Layout(loaded.text)
        self._entries: dict[str, dict[str, Any]] = self._data.setdefault("limits", {})
        self._exclusions: dict[str, Any] = self._data.setdefault(EXCLUSIONS, {})
        self._spelled: dict[str, str] = {
            normalised(key): key for key in (*self._entries, *self._exclusions)
        }
        self._restating = {key for key, values in self._entries.items() if "same_as" in values}
        self._is_edited = False

    # Entries

    def has(self, address: str) -> bool:
        return self._key(address) in self._entries

    def values(self, address: str) -> dict[str, Any]:
        return dict(self._entries[self._key(address)])

    def comments(self, address: str) -> list[str]:
        return self._layout.comments(("limits", self._key(address)))

    def restaters(self, address: str) -> list[str]:
        targets = {key: self._entries.get(key, {}).get("same_as", "") for key in self._restating}
        return sorted(normalised(key) for key in targets if normalised(targets[key]) == address)

    def add(self, address: str, values: dict[str, Any]) -> None:
        self._spelled[address] = address
        self._entries[address] = dict(values)
        if "same_as" in values:
            self._restating.add(address)
        self._layout.insert(Table.new(("limits", address), self._layout.newline, values))
        self._is_edited = True

    def set(self, address: str, name: str, value: Any, *, instead_of: str | None = None) -> None:
        values = self._entries[self._key(address)]
        if instead_of and name in values:
            self.unset(address, instead_of)
        self._table(address).set(
            name, value, instead_of=instead_of if instead_of in values else None
        )
        if name == "same_as":
            self._restating.add(self._key(address))
        values.pop(instead_of or name, None)
        values[name] = value

    def unset(self, address: str, name: str) -> None:
        self._table(address).delete(name)
        self._entries[self._key(address)].pop(name, None)

    def add_comments(self, address: str, comments: list[str]) -> None:
        self._table(address).add_comments(comments)

    def copy(self, old: str, new: str, *, with_comments: bool) -> None:
        self._layout.insert(self._table(old).renamed(("limits", new), with_comments=with_comments))
        self._entries[new] = self.values(old)
        if "same_as" in self._entries[new]:
            self._restating.add(new)
        self._spelled[new] = new

    def remove(self, address: str) -> None:
        self._layout.remove(self._table(address))
        del self._entries[self._key(address)]

    def remove_unswept(self, name: str) -> list[str]:
        """Returns the comments that go with it."""
        comments = self._layout.comments(("unswept", name))
        self._layout.remove(self._layout.table(("unswept", name), self._data["unswept"].pop(name)))
        self._is_edited = True
        return comments

    def redirect(self, moved: dict[str, str]) -> None:
        """Point whatever names an address at the one that its figure now has."""
        if not moved:
            return
        for key, values in list(self._entries.items()):
            address, target = normalised(key), moved.get(normalised(values.get("same_as", "")))
            if target == address:
                self.unset(address, "same_as")
            elif target:
                self.set(address, "same_as", target)
            reads = [each.partition(" = ") for each in values.get("reads", ())]
            if any(each[0] in moved for each in reads):
                self.set(
                    address, "reads", [moved.get(at, at) + is_ + value for at, is_, value in reads]
                )
        for rule in self._data.get("coupled", ()):
            rule |= {
                side: moved.get(normalised(rule[side]), rule[side]) for side in ("left", "right")
            }

        if optional := self._data.get("sweep", {}).get("reason_optional"):
            optional[:] = [moved.get(normalised(each), each) for each in optional]

        def rewrite(found: re.Match[str]) -> str:
            new = found[2] and moved.get(normalised(string_value(found[2])))
            return found[1] + self._layout.quoted(new) if new else found[0]

        for line in self._layout.pairs_under("coupled"):
            line.text = _SIDE.sub(rewrite, line.text)
        for line in self._layout.pairs_under("sweep"):
            if line.key[-1] == "reason_optional":
                line.text = _ITEM.sub(rewrite, line.text)

    def drop_parts(self, address: str) -> None:
        """Make rules name no part of a figure that now has only one."""
        for index, rule in enumerate(self._data.get("coupled", ())):
            for side in ("left", "right"):
                table = self._layout.written(("coupled", str(index)))
                if table and normalised(rule[side]) == address:
                    table.delete(f"{side}_part")
                    rule.pop(f"{side}_part", None)

    # Exclusions

    def exclude(self, pattern: str, value: Any, comments: list[str] | None = None) -> None:
        """``value`` is a reason, or a table of ``why`` and ``figure``."""
        key = self._key(pattern)
        if key in self._exclusions and not self._is_one_pair(key):
            comments = [*self.exclusion_comments(pattern), *(comments or ())]
            self.remove_exclusion(pattern)
        table = self._exclusion_table()
        if key in self._exclusions:
            table.set(key, value)
        else:
            lines = [*table.as_comments(comments or ()), table.pair(key, value)]
            self._layout.insert_pair(table, lines)
        self._exclusions[key] = value

    def exclusion_comments(self, pattern: str) -> list[str]:
        return self._layout.comments((EXCLUSIONS, self._key(pattern)))

    def remove_exclusion(self, pattern: str, *, moved_to: str | None = None) -> None:
        key, comments = self._key(pattern), self.exclusion_comments(pattern)
        is_one_pair = self._is_one_pair(key)
        value = self._exclusions[key]
        if is_one_pair:
            table = self._exclusion_table()
            *above, pair = self._layout.take_pair(table, key)
            if moved_to:
                self._layout.insert_pair(table, [*above, table.rekeyed(pair, moved_to)])
                self._exclusions[moved_to] = value
            del self._exclusions[key]
            return
        self._is_edited = True
        self._layout.remove(self._layout.table((EXCLUSIONS, key), self._exclusions.pop(key)))
        if moved_to:
            self.exclude(moved_to, value, comments)

    def _is_one_pair(self, key: str) -> bool:
        """An exclusion with a figure can also be written as a table, or with dotted keys."""
        return isinstance(self._exclusions[key], str) or self._layout.is_one_pair((EXCLUSIONS, key))

    # Settings

    def setting(self, *key: str) -> Any:
        values = self._data
        for part in key[:-1]:
            values = values.get(part, {})
        return values.get(key[-1])

    def configure(self, table: Key, name: str, value: Any) -> None:
        """Set a key of the root, or of a table such as ``[sweep]``. None removes it."""
        values = self._data
        for part in table:
            values = values.setdefault(part, {})
        plain = {key: each for key, each in values.items() if not isinstance(each, dict)}
        if value is None:
            self._layout.table(table, plain).delete(name)
            values.pop(name, None)
        else:
            self._layout.table(table, plain).set(name, value)
            values[name] = value
        self._is_edited = True

    def finish(self) -> Loaded:
        """Parse the edited text, and hand it on only if it says exactly what was meant."""
        if not self._is_edited:
            return self._loaded
        bom = codecs.BOM_UTF8 if self._loaded.content.startswith(codecs.BOM_UTF8) else b""
        name = self._loaded.name
        try:
            result = parse(name, bom + self._layout.text().encode())
        except (LimitsError, UnicodeError) as error:
            raise LimitsError(
                f"{name}: the edit would break the file, so it was not made.\n{error}"
            ) from None
        if _without_empty(result.data) != _without_empty(self._data):
            raise LimitsError(
                f"{name}: the edit would change more than it should, so it was not made."
            )
        return result

    def _key(self, address: str) -> str:
        return self._spelled.get(address, address)

    def _table(self, address: str) -> Table:
        self._is_edited = True
        key = self._key(address)
        return self._layout.table(("limits", key), self._entries[key])

    def _exclusion_table(self) -> Table:
        self._is_edited = True
        inline = {
            key: at
            for key, at in self._exclusions.items()
            if not self._layout.written((EXCLUSIONS, key))
        }
        return self._layout.table((EXCLUSIONS,), inline)


def _without_empty(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value != {}}
