"""Find which of many address patterns match an address."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from pytest_limits.figures.address import matches, name_of, split


class Patterns:
    """Indexed, so that thousands of exclusions cost little more than one."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._exact = set()
        self._wild_by_path: dict[str, list[str]] = defaultdict(list)
        for pattern in patterns:
            path = split(pattern)[0]
            if "*" not in pattern:
                self._exact.add(pattern)
            else:
                self._wild_by_path["" if "*" in path else path].append(pattern)

    def matching(self, address: str) -> list[str]:
        path, symbol = split(address)
        spellings = dict.fromkeys((address, symbol, name_of(address)))
        wild = (*self._wild_by_path.get(path, ()), *self._wild_by_path.get("", ()))
        return [
            *(each for each in spellings if each in self._exact),
            *(each for each in wild if matches(each, address)),
        ]
