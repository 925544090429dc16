"""Strategy: the same figure under the same name, in another function or file. Nearest first."""

import posixpath
from collections import Counter
from collections.abc import Hashable
from difflib import SequenceMatcher
from itertools import product

from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.value import identity
from pytest_limits.match.ledger import Balance, Placed, placed
from pytest_limits.phrases import grouped

# Beyond this many ways to pair equally near figures, order decides and not likeness of names.
MAX_PAIRS_COMPARED = 400


def _kinships(address: str) -> tuple[Hashable, ...]:
    """What it can have in common with another, from the best sign of a move to the worst."""
    path, symbol = split(address)
    folder, file = posixpath.split(path)
    top_scope = scope_of(address).partition(".")[0]
    return (symbol, file), (symbol, folder), (path, top_scope), symbol, path, folder, None


def same_name(balance: Balance) -> None:
    """An address that has lost as many as it has gained has changed, and takes no part."""
    surplus = Counter({address: len(figures) for address, figures in balance.lost.items()})
    surplus.subtract({address: len(figures) for address, figures in balance.gained.items()})
    for rank in range(len(_kinships(""))):
        olds = _grouped([old for old in placed(balance.lost) if surplus[old.address] > 0], rank)
        news = _grouped([new for new in placed(balance.gained) if surplus[new.address] < 0], rank)
        for old, new in (pair for key in olds for pair in _pairs(olds[key], news[key])):
            has_room = surplus[old.address] > 0 > surplus[new.address]
            if has_room and _is_open(balance, old, new):
                balance.move(old, new)
                surplus[old.address] -= 1
                surplus[new.address] += 1
    balance.moves = dict(sorted(balance.moves.items()))


def _grouped(figures: list[Placed], rank: int) -> dict[Hashable, list[Placed]]:
    def key(address: str, figure: str) -> Hashable:
        return name_of(address), identity(figure), _kinships(address)[rank]

    return grouped((key(*figure), figure) for figure in figures)


def _pairs(olds: list[Placed], news: list[Placed]) -> list[tuple[Placed, Placed]]:
    if not 1 < len(olds) * len(news) <= MAX_PAIRS_COMPARED:
        return list(zip(olds, news, strict=False))
    return sorted(product(olds, news), key=lambda pair: -_likeness(*pair))


def _likeness(old: Placed, new: Placed) -> float:
    return SequenceMatcher(None, old.address, new.address, autojunk=False).ratio()


def _is_open(balance: Balance, old: Placed, new: Placed) -> bool:
    """Whether no earlier pair has taken either of them."""
    is_lost = old.figure in balance.lost.get(old.address, ())
    return is_lost and new.figure in balance.gained.get(new.address, ())
