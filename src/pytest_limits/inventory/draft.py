"""An inventory being edited. Each edit is made to the text, and to the data it should give."""

import codecs
from collections.abc import Sequence
from copy import copy, deepcopy
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple, Self

from pytest_limits.errors import LimitsError
from pytest_limits.figures import formula
from pytest_limits.figures.address import normalised
from pytest_limits.inventory.layout import ARRAYS, Layout, is_record
from pytest_limits.inventory.load import Loaded, parse_edited
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.inventory.tables import TableText
from pytest_limits.toml_statements import Key


class Draft:
    """A method takes an address, or else a key in the file such as ``("unswept", "queue")``."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self.before = loaded.inventory
        """As it was before any edit."""
        # With indexes as keys, removing one rule does not renumber the others.
        self._data = loaded.data | {
            name: {str(index): item for index, item in enumerate(loaded.data.get(name, ()))}
            for name in ARRAYS
        }
        self._is_edited = False

    def has(self, address: str) -> bool:
        return self.value_at(*self._entry(address)) is not None

    def values(self, address: str) -> dict[str, Any]:
        return dict(self._data["limits"][self._entry(address)[1]])

    def comments(self, address: str) -> list[str]:
        return self.layout.comments(self._entry(address))

    def restaters(self, address: str) -> list[str]:
        targets = {key: self.value_at("limits", key, "same_as") or "" for key in self._restating}
        return sorted(normalised(key) for key in targets if normalised(targets[key]) == address)

    def add(self, address: str, values: dict[str, Any]) -> None:
        self.create(("limits", address), values)

    def set(self, address: str, name: str, value: Any, *, instead_of: str | None = None) -> None:
        """None removes the key."""
        if instead_of and name in self.values(address):
            self.set(address, instead_of, None)
        self.configure(self._entry(address), name, value, instead_of)

    def add_comments(self, address: str, comments: list[str]) -> None:
        self.edit_comments(self._entry(address), add=comments)

    def copy(self, old: str, new: str, *, with_comments: bool) -> None:
        self.take(self, self._entry(old), ("limits", new))
        if not with_comments:
            self.edit_comments(("limits", new), drop=self.comments(new))

    def remove(self, address: str) -> None:
        self.delete(self._entry(address))

    def redirect(self, moved: dict[str, str]) -> None:
        """Point whatever names an address at the one that its figure now has."""
        if not moved:
            return
        for key, values in self._edit(("limits",)).items():
            address = normalised(key)
            if target := moved.get(normalised(values.get("same_as", ""))):
                self.configure(("limits", key), "same_as", None if target == address else target)
            reads = [read.partition(" = ") for read in values.get("reads", ())]
            renamed = [moved.get(name, name) + sign + value for name, sign, value in reads]
            if renamed != values.get("reads", []):
                self.set(address, "reads", renamed)
        self._redirect_rules_and_settings(moved)

    def _redirect_rules_and_settings(self, moved: dict[str, str]) -> None:
        rules = self._data["coupled"]

        def redirected(text: str) -> str:
            return formula.renamed(text, lambda address: moved.get(normalised(address), address))

        for rule in rules.values():
            rule |= {name: redirected(text) for name, text in rule.items()}
        if optional := self.value_at("sweep", "reason_optional"):
            optional[:] = [moved.get(normalised(item), item) for item in optional]
        for key in [("coupled",), ("sweep", "reason_optional"), *product(["coupled"], rules)]:
            for passage in self.layout.passages(key):
                passage.replace_strings(
                    lambda text: None if redirected(text) == text else redirected(text)
                )

    def drop_parts(self, address: str) -> None:
        """Make rules name no part of a figure that now has only one."""
        for index, side in product(self._data["coupled"], ("left", "right")):
            rule = ("coupled", index)
            if rule in self.layout.by_key and normalised(self.value_at(*rule, side)) == address:
                self.configure(rule, f"{side}_part", None)

    def exclude(self, pattern: str, value: Any, comments: Sequence[str] = ()) -> None:
        """``value`` is a reason, or a table of ``why`` and ``figure``."""
        key = self._exclusion(pattern)
        if pair := self.layout.pair(key):
            pair.set_value(key[1], value)
            self._edit(key[:1])[key[1]] = value
        else:
            earlier = [] if self.value_at(*key) is None else self.delete(key)
            self.create(key, value)
            self.edit_comments(key, add=[*earlier, *comments])

    def exclusion_comments(self, pattern: str) -> list[str]:
        return self.layout.comments(self._exclusion(pattern))

    def remove_exclusion(self, pattern: str, *, moved_to: str | None = None) -> None:
        if moved_to:
            self.take(self, self._exclusion(pattern), (EXCLUSIONS, moved_to))
        self.delete(self._exclusion(pattern))

    def value_at(self, *key: str) -> Any:
        values = self._data
        for part in key[:-1]:
            values = values.get(part, {})
        return values.get(key[-1])

    def configure(self, table: Key, name: str, value: Any, instead_of: str | None = None) -> None:
        """Set a key of the root, or of a table such as ``[sweep]``. None removes it."""
        values = self._edit(table)
        replaced = instead_of if instead_of and instead_of in values else name
        self._table(table).set(name, value, instead_of=replaced)
        values.pop(replaced, None)
        if value is not None:
            values[name] = value
        if name == "same_as":
            self._restating[table[1]] = None

    def create(self, key: Key, value: Any) -> None:
        if is_record(key) and key[0] != EXCLUSIONS:
            self.layout.table(key, value)
        else:
            table = self._table(key[:-1])
            self.layout.add_pair(table, table.new_pair(key[-1], value))
        self._store(key, value)

    def take(self, source: Self, old: Key, new: Key) -> None:
        """Copy a record or a setting as it is written, from this draft or from another."""
        value, pair = source.value_at(*old), source.layout.pair(old)
        if old in source.layout.by_key:
            header, *body = map(copy, source.layout.passages(old))
            self.layout.add_table(new, [header if new[0] in ARRAYS else header.renamed(new), *body])
        elif pair and new[0] not in ("limits", "unswept"):
            self.layout.add_pair(self._table(new[:-1]), pair.renamed(new))
        else:
            self.create(new, value)
            self.edit_comments(new, add=source.layout.comments(old))
        self._store(new, value)

    def delete(self, key: Key) -> list[str]:
        """Remove a record or a setting, and return the comments that go with it."""
        if not self.layout.passages(key):
            self._table(key[:-1])  # It stands inside an inline table.
        comments = self.layout.comments(key)
        self.layout.remove(key)
        del self._edit(key[:-1])[key[-1]]
        return comments

    def edit_comments(self, key: Key, add: Sequence[str] = (), drop: Sequence[str] = ()) -> None:
        self._edit(())  # No data changes, but the draft is now edited.
        for index, passage in enumerate(self.layout.passages(key)):
            for comment in drop:
                passage.drop_comment(comment)
            passage.add_comments(() if index else add)

    def finish(self) -> Loaded:
        """Parse the edited text, and hand it on only if it says exactly what was meant."""
        if not self._is_edited:
            return self._loaded
        bom = codecs.BOM_UTF8 if self._loaded.content.startswith(codecs.BOM_UTF8) else b""
        name = self._loaded.name
        try:
            result = parse_edited(self._loaded, bom + self.layout.text().encode())
        except (LimitsError, UnicodeError) as error:
            raise LimitsError(f"{name}: not edited, since that would break it.\n{error}") from None
        meant = self._data | {array: list(self._data[array].values()) for array in ARRAYS}
        if _without_empty(result.data) != _without_empty(meant):
            raise LimitsError(f"{name}: not edited, since that would change more than it should.")
        return result

    @cached_property
    def layout(self) -> Layout:
        return Layout(self._loaded.text)

    @cached_property
    def _spelled(self) -> dict[Key, Key]:
        """An address may be written in another way, such as with backslashes."""
        kinds = ("limits", EXCLUSIONS)
        keys = ((kind, name) for kind in kinds for name in self._data.get(kind, ()))
        return {(kind, normalised(name)): (kind, name) for kind, name in keys}

    @cached_property
    def _restating(self) -> dict[str, None]:
        """The entries that have had a ``same_as``. Searching all for each removal would be slow."""
        entries = self._data.get("limits", {})
        return dict.fromkeys(key for key in entries if "same_as" in entries[key])

    def _entry(self, address: str) -> Key:
        return self._spelled.get(("limits", address), ("limits", address))

    def _exclusion(self, pattern: str) -> Key:
        return self._spelled.get((EXCLUSIONS, pattern), (EXCLUSIONS, pattern))

    def _edit(self, table: Key) -> dict[str, Any]:
        """A table's data. The first edit copies it all, so that the loaded data stays as it is."""
        if not self._is_edited:
            self._data, self._is_edited = deepcopy(self._data), True
        values = self._data
        for part in table:
            values = values.setdefault(part, {})
        return values

    def _table(self, key: Key) -> TableText:
        return self.layout.table(key, self._edit(key))

    def _store(self, key: Key, value: Any) -> None:
        self._edit(key[:-1])[key[-1]] = copy(value)
        self._spelled[key] = key
        if key[0] == "limits" and "same_as" in value:
            self._restating[key[1]] = None


def _without_empty(data: dict[str, Any]) -> dict[str, Any]:
    tables = {name: _without_empty(item) for name, item in data.items() if isinstance(item, dict)}
    return {name: value for name, value in (data | tables).items() if value not in ({}, [])}


class Change(NamedTuple):
    action: Literal[
        "added", "changed", "moved", "merged", "removed", "excluded", "accepted", "kept", "skipped",
        "wrote",
    ]  # fmt: skip
    address: str
    detail: str = ""
    quoted: tuple[str, ...] = ()
    """Lines of the inventory to read again, or to see one last time."""
    origin: str = ""
    """The address that an entry has moved from."""


def moves_in(changes: Sequence[Change]) -> dict[str, str]:
    return {change.origin: change.address for change in changes if change.origin}
