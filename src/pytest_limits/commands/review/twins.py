"""Find the entries that probably restate one decision."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import islice

from pytest_limits.amounts.restating import restates
from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.names import words_of
from pytest_limits.figures.roles import values_in
from pytest_limits.figures.value import Amount
from pytest_limits.resolve.limit import Limit, Limits

MAX_TWINS = 9
# Small numbers are equal by chance. From this size, an equal value is evidence by itself.
SMALLEST_TELLING_VALUE = 1000

_COMMON = frozenset({"len", "max", "min", "default", "limit", "value", "get"})


class Twins:
    """Indexed once, since answers change the inventory and not the values."""

    def __init__(self, limits: Limits) -> None:
        self._by_value: dict[Hashable, list[str]] = defaultdict(list)
        for address, limit in limits.in_source.items():
            for value in () if limit.sites[0].is_use else values_in(limit.figures):
                self._by_value[value].append(address)

    def of(self, limit: Limit, limits: Limits) -> list[Limit]:
        """Those that have a reason to share come first, and then the likeliest."""
        likeness = {
            other: _likeness(limit.address, other, value)
            for value in values_in(limit.figures)
            for other in self._by_value[value]
        }
        alike = (limits.at(other) for other in likeness.keys() - {limit.address} if likeness[other])
        ranked = sorted(
            filter(_can_be_an_original, alike),
            key=lambda other: (not other.reason, -likeness[other.address], other.address),
        )
        return list(islice((twin for twin in ranked if restates(limit, twin, limits)), MAX_TWINS))


def _can_be_an_original(limit: Limit) -> bool:
    return bool(limit.sites and limit.entry and not limit.entry.same_as)


def _likeness(address: str, other: str, value: Hashable) -> int:
    """Standing in one file only breaks a tie."""
    shared = set(words_of(name_of(address))).intersection(words_of(name_of(other))) - _COMMON
    is_telling = isinstance(value, Amount) and value.value >= SMALLEST_TELLING_VALUE
    evidence = len(shared) + is_telling
    is_near = split(address)[0] == split(other)[0]
    return 2 * evidence + is_near if evidence else 0
