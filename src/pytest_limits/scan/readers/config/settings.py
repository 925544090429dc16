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
_NAMING_KEYS = (
    "name",
    "job_name",
    "alert",
    "service",
    "queue",
    "route",
    "path",
    "host",
    "type",
    "kind",
)


class Table(NamedTuple):
    """A template can give one key twice, so this is no dict."""

    pairs: list[tuple[str, Node]]

    def get(self, key: str) -> Node | None:
        return next((value for each, value in self.pairs if each == key), None)

    def text(self, key: str) -> str:
        return value.text if isinstance(value := self.get(key), Scalar) else ""


Node: TypeAlias = "Scalar | Table | list[Node]"


class Setting(NamedTuple):
    keys: tuple[str, ...]
    words: list[Scalar]
    """Its value, or the items of a list of values, such as a command."""
    kind: Literal["value", "item", "list"] = "value"
    """A list of values is a setting, and so is each item of it."""


def settings_in(documents: list[Node]) -> Iterator[Setting]:
    """No position is part of a path, so reordering changes nothing."""
    stack = [(_document_keys(each), each, 0) for each in reversed(documents)]
    room = MAX_VALUES
    while stack:
        keys, node, depth = stack.pop()
        if depth > MAX_NESTING:
            raise SourceError(TOO_DEEP)
        if isinstance(node, Scalar):
            yield Setting(keys, [node])
        elif isinstance(node, Table):
            stack += [(_under(keys, key, node), at, depth + 1) for key, at in reversed(node.pairs)]
        else:
            words = [each for each in node if isinstance(each, Scalar)]
            others = (each for each in reversed(node) if _has_keys(each))
            stack += [((*keys, *_item_keys(each)), each, depth + 1) for each in others]
            yield from (Setting(keys, [each], "item") for each in words)
            yield Setting(keys, words, "list")
        room -= (
            1 if isinstance(node, Scalar) else len(node.pairs if isinstance(node, Table) else node)
        )
        if room < 0:
            raise SourceError(TOO_MANY)


def _has_keys(item: Node) -> bool:
    """A list of lists of numbers is data, such as the points of a map."""
    if isinstance(item, list):
        return not all(isinstance(each, Scalar) for each in item)
    return isinstance(item, Table)


def _under(keys: tuple[str, ...], key: str, table: Table) -> tuple[str, ...]:
    """``{name: WORKERS, value: 4}`` sets WORKERS, and so does ``WORKERS: {value: 4}``."""
    last = "".join(keys[-1:])
    is_its_value = (
        key == "value" and last and (last.isupper() or last == name_in(table.text("name")))
    )
    return keys if is_its_value or not name_in(key) else (*keys, name_in(key))


def _item_keys(item: Node) -> tuple[str, ...]:
    names = (name_in(item.text(key)) for key in _NAMING_KEYS) if isinstance(item, Table) else ()
    return next(((name,) for name in names if name), ())


def _document_keys(document: Node) -> tuple[str, ...]:
    if not isinstance(document, Table) or not document.text("kind"):
        return ()
    metadata = document.get("metadata")
    name = metadata.text("name") if isinstance(metadata, Table) else ""
    return tuple(filter(None, map(name_in, (document.text("kind"), name))))
