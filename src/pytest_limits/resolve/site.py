"""A site, as the stages after deciding see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from pytest_limits.figures.notation import Notation, explicit
from pytest_limits.figures.shapes import Decision, Sense, Shape
from pytest_limits.figures.traits import Trait


class Figure(NamedTuple):
    """A site, once it is linked and decided."""

    path: str
    symbol: str
    line: int
    shape: Shape
    text: str
    control: str = ""
    setting: str = ""
    unit: str = ""
    sense: Sense = ""
    decision: Decision = "limit"
    """By the vocabulary, the rules and the weights. The inventory can overrule it."""
    harmless_as: str = ""
    """What a constant that is no limit seems to be. It still needs an entry or an exclusion."""
    comment: int = 0
    """The line of the NOT_A_LIMIT comment that excludes it."""
    reads: tuple[str, ...] = ()
    """The addresses of the constants that it names."""
    aliases: tuple[str, ...] = ()
    """Other symbols under which an entry may hold it."""
    place: int = 0
    """Which of its file's sites it is."""
    traits: int = 0
    notation: Notation = ""
    is_use: bool = False
    """It has no number of its own, and applies a constant that is guarded."""

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait._value_)

    @property
    def site(self) -> tuple[str, int]:
        """The same for two figures that are made of one site."""
        return self.path, self.place

    @property
    def explicit(self) -> str:
        """Its text, in units that mean the same in every file."""
        return explicit(self.text, self.notation, self.traits)

    @property
    def address(self) -> str:
        return f"{self.path}:{self.symbol}"


ByAddress = dict[str, list[Figure]]


def by_address(figures: Iterable[Figure]) -> ByAddress:
    grouped: ByAddress = {}
    for figure in figures:
        grouped.setdefault(figure.address, []).append(figure)
    return grouped
