"""Find which of many limits each test notices, where every try of some limits is costly."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from pytest_limits.phrases import distinct

Failing = Callable[[Sequence[str], Sequence[str]], Sequence[str]]
"""Given limits to loosen together, and tests: those of the tests that then fail."""


class Suspects:
    """For each test, the limits that it may notice. Each pass with a limit loosened clears it."""

    def __init__(self, limits_of: Mapping[str, Sequence[str]], failing: Failing) -> None:
        self._of = {test: set(limits) for test, limits in limits_of.items()}
        self._limits = distinct(limit for limits in limits_of.values() for limit in limits)
        self._failing = failing

    def remaining(self) -> Iterator[tuple[str, list[str]]]:
        """Each limit that only a try of its own can settle, with the tests that suspect it."""
        self._clear(self._limits)
        limits = self._left_of(self._limits)
        # Most tests notice one limit. Run N loosens those whose index has bit N set, so that the
        # runs in which a test fails spell out its limit: the last one that it still suspects.
        for bit in range((len(limits) - 1).bit_length() if limits else 0):
            self._clear([limit for index, limit in enumerate(limits) if index >> bit & 1])
        likeliest = distinct(max(own, key=limits.index) for own in self._of.values() if own)
        yield from map(self._take, likeliest)
        yield from self._halve(limits)

    def _halve(self, group: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """For a test that notices several limits."""
        if len(self._left_of(group)) > 1:
            self._clear(self._left_of(group))
        if len(group := self._left_of(group)) == 1:
            yield self._take(group[0])
        elif group:
            yield from self._halve(group[: len(group) // 2])
            yield from self._halve(group[len(group) // 2 :])

    def _left_of(self, group: Sequence[str]) -> list[str]:
        return [limit for limit in group if any(limit in own for own in self._of.values())]

    def _clear(self, group: Sequence[str]) -> None:
        tests = [test for test, own in self._of.items() if not own.isdisjoint(group)]
        for test in set(tests) - set(self._failing(group, tests)):
            self._of[test] -= set(group)

    def _take(self, limit: str) -> tuple[str, list[str]]:
        tests = [test for test, own in self._of.items() if limit in own]
        for test in tests:
            self._of[test].remove(limit)
        return limit, tests
