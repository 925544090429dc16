"""Pair figures that left one address with figures that came to another, nearest first."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.value import identity

# Beyond this many ways to pair equally near figures, order decides and not likeness of names.
MAX_PAIRS_COMPARED = 400


class Placed(NamedTuple):
    address: str
    text: str


class Move(NamedTuple):
    old: Placed
    new: Placed


def _file(address: str) -> str:
    return split(address)[0]


def _symbol(address: str) -> str:
    return split(address)[1]


# What two addresses have in common, from the strongest evidence of a move to the weakest.
_NEARNESS: tuple[Callable[[str], Hashable], ...] = (
    lambda address: (_symbol(address), posixpath.basename(_file(address))),
    lambda address: (_symbol(address), posixpath.dirname(_file(address))),
    lambda address: (_file(address), scope_of(address).partition(".")[0]),
    _symbol,
    _file,
    lambda address: posixpath.dirname(_file(address)),
    lambda address: None,
)


def match(lost: Sequence[Placed], gained: Sequence[Placed]) -> list[Move]:
    """A move keeps its value and its name. An address that lost and gained alike has changed."""
    spare = Counter(each.address for each in lost)
    spare.subtract(each.address for each in gained)
    olds, news = dict(enumerate(lost)), dict(enumerate(gained))
    moves = []
    for nearness in _NEARNESS:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (figures, sign) in enumerate(((olds, 1), (news, -1))):
            for index, (address, text) in figures.items():
                if spare[address] * sign > 0:
                    groups[name_of(address), identity(text), nearness(address)][side].append(index)
        for left, right in groups.values():
            for old, new in _pairs(left, right, lambda a, b: _likeness(lost[a], gained[b])):
                is_free = old in olds and new in news
                if is_free and spare[lost[old].address] > 0 > spare[gained[new].address]:
                    moves.append(Move(olds.pop(old), news.pop(new)))
                    spare[lost[old].address] -= 1
                    spare[gained[new].address] += 1
    return moves


def _pairs(
    left: list[int], right: list[int], likeness: Callable[[int, int], float]
) -> list[tuple[int, int]]:
    if not 1 < len(left) * len(right) <= MAX_PAIRS_COMPARED:
        return list(zip(left, right, strict=False))
    return sorted(((a, b) for a in left for b in right), key=lambda pair: -likeness(*pair))


def _likeness(old: Placed, new: Placed) -> float:
    return SequenceMatcher(None, old.address, new.address, autojunk=False).ratio()
