"""A parsed document, and the settings in it: each value with the path of keys that leads to it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from pytest_limits.errors import SourceError
from pytest_limits.figures.address import SECRET
from pytest_limits.scan.readers.texts import Scalar, name_in

MAX_NESTING = 100
MAX_VALUES = 200_000
TOO_DEEP = f"it nests more than {MAX_NESTING} levels deep"
TOO_MANY = f"it holds more than {MAX_VALUES:,} values, once its aliases are followed"

# What tells an item of a list from its neighbours.
_NAMING_KEYS = "name job_name alert service queue route path host type kind".split()
# These do so too, but stand in no address. They give the item's figures their case.
_LABELLING_KEYS = "id slug plan tier role label title method".split()

Keys = tuple[str, ...]
"""The path to a value, from the outermost key in."""


class KeyValues(NamedTuple):
    """A template can give one key twice, so this is no dict."""

    pairs: list[tuple[str, "Node"]]


Node: TypeAlias = "Scalar | KeyValues | list[Node]"


class Setting(NamedTuple):
    keys: Keys
    words: list[Scalar]
    """Its value, or the items of a list of values, such as a command."""
    kind: Literal["value", "item", "list"] = "value"
    """A list of values is a setting, and so is each item of it."""
    case: Keys = ()
    """What the items around it go by, where that is no part of ``keys``."""


def settings_in(documents: list[Node]) -> Iterator[Setting]:
    """No position is part of a path, so reordering changes nothing."""
    stack: list[tuple[Keys, Keys, Node, int]]
    stack = [(_document_keys(document), (), document, 0) for document in reversed(documents)]
    room = MAX_VALUES
    while stack:
        keys, case, node, depth = stack.pop()
        if depth > MAX_NESTING:
            raise SourceError(TOO_DEEP)
        if isinstance(node, Scalar):
            yield Setting(keys, [node], "value", case)
            room -= 1
        elif isinstance(node, KeyValues):
            pairs = reversed(node.pairs)
            stack += [(_under(keys, key, node), case, value, depth + 1) for key, value in pairs]
            room -= len(node.pairs)
        else:
            for item in filter(_has_keys, reversed(node)):
                named, label = _first_of(item, _NAMING_KEYS), _first_of(item, _LABELLING_KEYS)
                stack.append((keys + named, case + label, item, depth + 1))
            words = [item for item in node if isinstance(item, Scalar)]
            yield from (Setting(keys, [word], "item") for word in words)
            yield Setting(keys, words, "list")
            room -= len(node)
        if room < 0:
            raise SourceError(TOO_MANY)


def text_in(node: Node, *path: str) -> str:
    """The text of the value that these keys lead to, if there is one."""
    for key in path:
        pairs = node.pairs if isinstance(node, KeyValues) else []
        node = next((value for name, value in pairs if name == key), [])
    return node.text if isinstance(node, Scalar) else ""


def keys_from(*texts: str) -> Keys:
    """Those that can stand in an address: ``location``, ``/`` and ``/api`` give two."""
    return tuple(filter(None, (name_in(text) for text in texts if not SECRET.search(text))))


def _has_keys(item: Node) -> bool:
    """A list of lists of numbers is data, such as the points of a map."""
    is_nested = isinstance(item, list) and not all(isinstance(inner, Scalar) for inner in item)
    return is_nested or isinstance(item, KeyValues)


def _under(keys: Keys, key: str, node: KeyValues) -> Keys:
    """``{name: WORKERS, value: 4}`` sets WORKERS, and so does ``WORKERS: {value: 4}``."""
    name = keys[-1] if key == "value" and keys else ""
    is_own = name and (name.isupper() or name == name_in(text_in(node, "name")))
    return keys if is_own else keys + keys_from(key)


def _first_of(item: Node, keys: list[str]) -> Keys:
    return keys_from(*(text_in(item, key) for key in keys))[:1]


def _document_keys(document: Node) -> Keys:
    kind = text_in(document, "kind")
    return keys_from(kind, text_in(document, "metadata", "name")) if kind else ()
