"""Which figures the exclusions of the inventory cover."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from pytest_limits.compare.patterns import Patterns
from pytest_limits.figures.address import split
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Exclusion
from pytest_limits.resolve.site import Figure


class Exclusions:
    def __init__(self, table: Mapping[str, Exclusion]) -> None:
        self._table, self._patterns = table, Patterns(table)
        self._room = {
            pattern: Counter(map(identity, each.figure))
            for pattern, each in table.items()
            if each.figure
        }
        self._answers: dict[tuple[str, int], list[str]] = {}

    def covering(self, figure: Figure) -> list[str]:
        """One that states its figure covers that figure, once for each time it states it."""
        key = figure.site
        if key not in self._answers:
            found = self._patterns.matching(figure.address)
            self._answers[key] = [each for each in found if self._takes(each, figure)]
        return self._answers[key]

    def _takes(self, pattern: str, figure: Figure) -> bool:
        room = self._room.get(pattern)
        if room is None or not is_inline_address(pattern):
            return room is None or identity(figure.text) in room
        room[identity(figure.text)] -= 1
        return room[identity(figure.text)] >= 0


def is_inline_address(pattern: str) -> bool:
    """Several figures can come to stand at one, so its exclusion must say which it means."""
    path, symbol = split(pattern)
    return bool(path) and "/" in symbol and "*" not in pattern
