"""A parsed document, and the settings in it: each value with the path of keys that leads to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.spans import Scalar
from pytest_limits.scan.readers.texts import name_in

MAX_NESTING = 100
MAX_VALUES = 200_000
TOO_DEEP = f"it nests more than {MAX_NESTING} levels deep"
TOO_MANY = f"it holds more than {MAX_VALUES:,} values, once its aliases are followed"

# What tells an item of a list from its neighbours.
_NAMING_KEYS = "name job_name alert service queue route path host type kind".split()

Keys = tuple[str, ...]
"""The path to a value, from the outermost key in."""


class KeyValues(NamedTuple):
    """A template can give one key twice, so this is no dict."""

    pairs: list[tuple[str, Node]]

    def get(self, key: str) -> Node | None:
        return next((value for name, value in self.pairs if name == key), None)

    def text(self, key: str) -> str:
        return text_in(self.get(key))


Node: TypeAlias = "Scalar | KeyValues | list[Node]"


class Setting(NamedTuple):
    keys: Keys
    words: list[Scalar]
    """Its value, or the items of a list of values, such as a command."""
    kind: Literal["value", "item", "list"] = "value"
    """A list of values is a setting, and so is each item of it."""


def settings_in(documents: list[Node]) -> Iterator[Setting]:
    """No position is part of a path, so reordering changes nothing."""
    stack = [(_document_keys(document), document, 0) for document in reversed(documents)]
    room = MAX_VALUES
    while stack:
        keys, node, depth = stack.pop()
        if depth > MAX_NESTING:
            raise SourceError(TOO_DEEP)
        if isinstance(node, Scalar):
            yield Setting(keys, [node])
            room -= 1
        elif isinstance(node, KeyValues):
            pairs = reversed(node.pairs)
            stack += [(_under(keys, key, node), value, depth + 1) for key, value in pairs]
            room -= len(node.pairs)
        else:
            items = filter(_has_keys, reversed(node))
            stack += [((*keys, *_item_keys(item)), item, depth + 1) for item in items]
            yield from _of_list(keys, node)
            room -= len(node)
        if room < 0:
            raise SourceError(TOO_MANY)


def text_in(node: Node | None) -> str:
    return node.text if isinstance(node, Scalar) else ""


def keys_from(*texts: str) -> Keys:
    """Those that can stand in an address: ``location``, ``/`` and ``/api`` give two."""
    return tuple(filter(None, map(name_in, texts)))


def _of_list(keys: Keys, items: list[Node]) -> Iterator[Setting]:
    words = [item for item in items if isinstance(item, Scalar)]
    yield from (Setting(keys, [word], "item") for word in words)
    yield Setting(keys, words, "list")


def _has_keys(item: Node) -> bool:
    """A list of lists of numbers is data, such as the points of a map."""
    if isinstance(item, list):
        return not all(isinstance(inner, Scalar) for inner in item)
    return isinstance(item, KeyValues)


def _under(keys: Keys, key: str, table: KeyValues) -> Keys:
    """``{name: WORKERS, value: 4}`` sets WORKERS, and so does ``WORKERS: {value: 4}``."""
    if key == "value" and keys and (keys[-1].isupper() or keys[-1] == name_in(table.text("name"))):
        return keys
    return keys + keys_from(key)


def _item_keys(item: Node) -> Keys:
    return keys_from(*map(item.text, _NAMING_KEYS))[:1] if isinstance(item, KeyValues) else ()


def _document_keys(document: Node) -> Keys:
    if not isinstance(document, KeyValues) or not document.text("kind"):
        return ()
    metadata = document.get("metadata")
    name = metadata.text("name") if isinstance(metadata, KeyValues) else ""
    return keys_from(document.text("kind"), name)
