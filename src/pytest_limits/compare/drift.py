"""How one set of addressed figures differs from another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from pytest_limits.compare.moves import Placed, match
from pytest_limits.figures.address import name_of
from pytest_limits.figures.direction import Direction, directions
from pytest_limits.figures.figure import Figure
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.value import identity

Texts = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Drift:
    moves: dict[tuple[str, str], list[str]]
    """The figures that went from one address to another."""
    lost: dict[str, list[str]]
    gained: dict[str, list[str]]
    """Both are what remains once the moves are accounted for."""

    def forwarding(self, present: Container[str]) -> dict[str, str]:
        """Where to find each address that its figures have left. After a split, the first place."""
        return {old: new for old, new in reversed(self.moves) if old not in present}


def drift(before: Texts, after: Texts) -> Drift:
    lost, gained = [], []
    for address in sorted(before.keys() | after.keys()):
        old, new = before.get(address, ()), after.get(address, ())
        if old != new:
            lost += [Placed(address, text) for text in without(old, new)]
            gained += [Placed(address, text) for text in without(new, old)]
    moves = match(lost, gained)
    grouped = defaultdict(list)
    for move in moves:
        grouped[move.old.address, move.new.address].append(move.new.text)
    return Drift(
        dict(sorted(grouped.items())),
        _by_address(Counter(lost) - Counter(move.old for move in moves)),
        _by_address(Counter(gained) - Counter(move.new for move in moves)),
    )


def without(texts: Sequence[str], others: Sequence[str]) -> list[str]:
    """Take each of ``others`` out of ``texts`` once, by value."""
    spare = Counter(map(identity, others))
    kept = []
    for text in texts:
        spare[identity(text)] -= 1
        if spare[identity(text)] < 0:
            kept.append(text)
    return kept


def same_figures(texts: Sequence[str], others: Sequence[str]) -> bool:
    return Counter(map(identity, texts)) == Counter(map(identity, others))


def texts_of(figures: Mapping[str, Sequence[Figure]]) -> dict[str, list[str]]:
    return {address: [each.text for each in found] for address, found in figures.items()}


def directions_at(
    address: str, lost: Sequence[str], gained: Sequence[str], figures: Sequence[Figure]
) -> set[Direction]:
    """Several changes at one address have a direction only if their roles pair them off."""
    found: set[Direction] = set()
    for new in gained:
        is_only = len(lost) == len(gained) == 1
        olds = [old for old in lost if is_only or roles_in(old) == roles_in(new)]
        figure = next(each for each in figures if each.text == new)
        verdicts = [directions(old, new, name_of(address), figure.sense) for old in olds]
        if verdicts and all(each == verdicts[0] for each in verdicts):
            found |= verdicts[0]
    return found


def _by_address(figures: Counter[Placed]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for address, text in figures.elements():
        grouped[address].append(text)
    return dict(grouped)
