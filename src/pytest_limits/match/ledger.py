"""The figures that are lost and gained, from which each strategy strikes out what it explains."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from pytest_limits.figures.figure_lists import without
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.filled_in import as_found, as_stated
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite

FiguresByAddress = Mapping[str, Sequence[str]]


class Placed(NamedTuple):
    address: str
    figure: str


class Balance:
    """One set of addressed figures against another."""

    def __init__(self, before: FiguresByAddress, after: FiguresByAddress) -> None:
        self.lost, self.gained = _surplus(before, after), _surplus(after, before)
        self.moves: dict[tuple[str, str], list[str]] = {}

    def move(self, old: Placed, new: Placed) -> None:
        self.strike_out(old, new)
        self.moves.setdefault((old.address, new.address), []).append(new.figure)

    def strike_out(self, old: Placed, new: Placed) -> None:
        for side, (address, figure) in ((self.lost, old), (self.gained, new)):
            side[address].remove(figure)
            if not side[address]:
                del side[address]


def _surplus(own: FiguresByAddress, other: FiguresByAddress) -> dict[str, list[str]]:
    pairs = ((address, without(own[address], other.get(address, ()))) for address in own)
    return dict(sorted(pair for pair in pairs if pair[1]))


def placed(figures: FiguresByAddress) -> list[Placed]:
    return [Placed(address, figure) for address, group in figures.items() for figure in group]


class Ledger(Balance):
    """The balance of an inventory's entries against the limits in the source."""

    def __init__(self, stated: FiguresByAddress, inventory: Inventory, limits: Limits) -> None:
        found = {address: limit.figures for address, limit in limits.in_source.items()}
        super().__init__(stated, found)
        self.inventory, self.entries, self.limits = inventory, inventory.limits, limits
        self.rewrites: dict[str, list[tuple[str, str]]] = {}
        self.extracted: dict[str, str] = {}
        self.origins: dict[str, str] = {}
        self.shown_by_a_use: set[tuple[str, str]] = set()
        """The moves that are certain, however far: a use of the one now applies the other."""

    @cached_property
    def names_read(self) -> set[str]:
        """The address of everything that some entry reads."""
        return {address for entry in self.entries.values() for address in entry.constants}

    def forwarding(self) -> dict[str, str]:
        return {old: new for old, new in reversed(self.moves) if old not in self.limits.in_source}

    def origin_of(self, address: str) -> str:
        return self.origins.get(address, address)

    def site_of(self, new: Placed) -> ResolvedSite:
        return self.limits.at(new.address).site_with([new.figure])

    def amount_before(self, old: Placed) -> str:
        """A lost figure, with its constants filled in as the inventory states them."""
        return as_stated(self.origin_of(old.address), old.figure, self.inventory, self.limits)

    def amount_now(self, new: Placed) -> str:
        return as_found(self.site_of(new), self.limits)


def unique_pairs(olds: Mapping[str, Hashable], news: Mapping[str, Hashable]) -> dict[str, str]:
    """Each old name with the new one that has its key, if just one of each does. None is no key."""
    before, after = (grouped((key, name) for name, key in side.items()) for side in (olds, news))
    before.pop(None, None)
    unique = (key for key in before if len(before[key]) == len(after[key]) == 1)
    return {before[key][0]: after[key][0] for key in unique}
