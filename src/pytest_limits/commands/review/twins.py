"""Find the entries that probably restate one decision."""

from collections.abc import Hashable
from itertools import islice

from pytest_limits.amounts.restating import restates
from pytest_limits.figures.address import name_of
from pytest_limits.figures.names import words_of
from pytest_limits.figures.roles import values_in
from pytest_limits.figures.value import Amount
from pytest_limits.resolve.limit import Limit, Limits

MAX_TWINS = 9
# Small numbers are equal by chance. From this size, an equal value is evidence by itself.
SMALLEST_TELLING_VALUE = 1000

_COMMON = frozenset({"len", "max", "min", "default", "limit", "value", "get"})


def twins_of(limit: Limit, limits: Limits) -> list[Limit]:
    """Those that have a reason to share come first, and then the likeliest."""
    values, ranked = values_in(limit.figures), []
    for other in filter(_can_be_an_original, limits.in_source.values()):
        shared = values & values_in(other.figures) if other.address != limit.address else ()
        if likeness := max((_likeness(limit, other, value) for value in shared), default=0):
            ranked.append((not other.reason, -likeness, other.address))
    alike = (limits.at(address) for *_, address in sorted(ranked))
    return list(islice((twin for twin in alike if restates(limit, twin, limits)), MAX_TWINS))


def _can_be_an_original(limit: Limit) -> bool:
    return bool(limit.entry and not limit.entry.same_as and not limit.sites[0].is_use)


def _likeness(limit: Limit, other: Limit, value: Hashable) -> int:
    """Standing in one file only breaks a tie."""
    shared = set(words_of(name_of(limit.address))) & set(words_of(name_of(other.address))) - _COMMON
    is_telling = isinstance(value, Amount) and value.value >= SMALLEST_TELLING_VALUE
    evidence = len(shared) + is_telling
    is_near = limit.sites[0].path == other.sites[0].path
    return 2 * evidence + is_near if evidence else 0
