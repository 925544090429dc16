"""How one set of addressed figures differs from another."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from pytest_limits.compare.moves import Placed, match
from pytest_limits.figures.address import scope_of, split
from pytest_limits.figures.value import identity
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.readers.language import CONFIG, language_of

Texts = Mapping[str, Sequence[str]]


@dataclass
class Drift:
    moves: dict[tuple[str, str], list[str]]
    """The figures that went from one address to another."""
    lost: dict[str, list[str]]
    gained: dict[str, list[str]]
    """Both are what remains once the rest is accounted for."""
    restated: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """Figures that are written in another way, at the same address and the same amount."""
    extracted: dict[str, str] = field(default_factory=dict)
    """The constant that each of some addresses now takes its number from."""
    _came_from: dict[str, str] = field(default_factory=dict)

    def forwarding(self, present: Container[str]) -> dict[str, str]:
        """Where to find each address that its figures have left. After a split, the first place."""
        return {old: new for old, new in reversed(self.moves) if old not in present}

    def origin_of(self, address: str) -> str:
        """The entry that states what an address has lost: its own, unless it has moved too."""
        return self._came_from.get(address, address)

    def moved_constants(self) -> set[str]:
        """Where the figures that had a name of their own have gone."""
        return {new for old, new in self.moves if "/" not in split(old)[1]}

    def move(self, old: str, old_text: str, new: str, new_text: str) -> None:
        _take(self.lost, old, old_text)
        _take(self.gained, new, new_text)
        self.moves.setdefault((old, new), []).append(new_text)

    def hand_over(self, old: str, new: str, texts: list[str], *, is_extracted: bool) -> None:
        """A move into or out of a constant, which several addresses can share."""
        (self.gained if is_extracted else self.lost).pop(new if is_extracted else old, None)
        self.moves[old, new] = texts
        if is_extracted:
            self.extracted[old] = new

    def restate(self, address: str, old_text: str, new_text: str) -> None:
        _take(self.lost, address, old_text)
        _take(self.gained, address, new_text)
        self.restated.setdefault(address, []).append((old_text, new_text))

    def reopen(self, old: str, new: str, text: str) -> None:
        """A figure that looked unchanged is not."""
        self._came_from[new] = old
        self.lost.setdefault(new, []).append(text)
        self.gained.setdefault(new, []).append(text)


def _take(texts: dict[str, list[str]], address: str, text: str) -> None:
    texts[address].remove(text)
    if not texts[address]:
        del texts[address]


def is_only_likely(old: str, new: str) -> bool:
    """In another file and another function, the same figure may well be another decision."""
    if language_of(split(new)[0]) is CONFIG:
        # Under other keys it applies to something else, as in one location of a server.
        return scope_of(old) != scope_of(new)
    is_inline = "/" in split(old)[1] and "/" in split(new)[1]
    is_field = "/" not in split(old)[1] and scope_of(old) and scope_of(new)
    differs = split(old)[0] != split(new)[0] and scope_of(old) != scope_of(new)
    return bool(differs and (is_inline or is_field))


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


def _by_address(figures: Counter[Placed]) -> dict[str, list[str]]:
    grouped = defaultdict(list)
    for address, text in figures.elements():
        grouped[address].append(text)
    return dict(grouped)
