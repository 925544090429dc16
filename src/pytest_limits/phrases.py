"""Turns of phrase that several messages share, and the sorting out that comes before them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

_Key = TypeVar("_Key")
_Item = TypeVar("_Item")
# By the side that is bounded, and whether the bound itself is out of range.
BOUND_WORDS = {
    ("upper", False): "at most", ("upper", True): "under",
    ("lower", False): "at least", ("lower", True): "above",
}  # fmt: skip


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing if no known name is close."""
    from difflib import get_close_matches

    close = get_close_matches(name, list(known), 1)
    return f" Did you mean {close[0]}?" if close else ""


def distinct(texts: Iterable[str]) -> list[str]:
    """In their order, with no repeats and no blanks."""
    return list(dict.fromkeys(filter(None, texts)))


def grouped(pairs: Iterable[tuple[_Key, _Item]]) -> dict[_Key, list[_Item]]:
    """The items under each key, in their order. Asking for another key adds it, with none."""
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return groups


def squeezed(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.split())
