"""Find the entries that probably restate one decision."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from itertools import islice

from pytest_limits.compare.restated import restates
from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.names import words_of
from pytest_limits.figures.roles import values_in
from pytest_limits.figures.value import Amount
from pytest_limits.inventory.model import Inventory

MAX_TWINS = 9
# Small numbers are equal by chance. From this size, an equal value is evidence by itself.
SMALLEST_TELLING_VALUE = 1000

_COMMON = frozenset({"len", "max", "min", "default", "limit", "value", "get"})


class Twins:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._by_value: dict[Hashable, list[str]] = defaultdict(list)
        for address in (at for at, found in selection.limits.items() if not found[0].is_use):
            for value in self._values(address):
                self._by_value[value].append(address)

    def of(self, address: str, inventory: Inventory) -> list[str]:
        """The likeliest first, and among equals those that have a reason to share."""
        likeness = {
            other: self._likeness(address, other, value)
            for value in self._values(address)
            for other in self._by_value[value]
            if other != address
            and other in inventory.limits
            and not inventory.limits[other].same_as
        }
        ranked = sorted(
            likeness, key=lambda each: (not inventory.limits[each].why, -likeness[each], each)
        )
        twins = (
            each for each in ranked if likeness[each] and self.restates(address, each, inventory)
        )
        return list(islice(twins, MAX_TWINS))

    def restates(self, address: str, original: str, inventory: Inventory) -> bool:
        return restates(address, original, self._selection, inventory)

    def _values(self, address: str) -> frozenset[Hashable]:
        return values_in(figure.text for figure in self._selection.limits[address])

    def _likeness(self, address: str, other: str, value: Hashable) -> int:
        own, theirs = (set(words_of(name_of(each))) - _COMMON for each in (address, other))
        is_telling = isinstance(value, Amount) and value.value >= SMALLEST_TELLING_VALUE
        evidence = len(own & theirs) + is_telling
        is_near = split(address)[0] == split(other)[0]
        return evidence and 2 * evidence + is_near
