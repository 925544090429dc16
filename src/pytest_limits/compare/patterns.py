"""Find which of many address patterns match an address."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from pytest_limits.figures.address import matches, name_of, split


class Patterns:
    """Indexed, so that thousands of exclusions cost little more than one."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._addresses: set[str] = set()
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._names: set[str] = set()
        for pattern in patterns:
            path = split(pattern)[0]
            if "*" in pattern:
                self._by_path["" if "*" in path else path].append(pattern)
            else:
                (self._addresses if path else self._names).add(pattern)

    def matching(self, address: str) -> list[str]:
        found = [address] if address in self._addresses else []
        if self._names:
            found += sorted(self._names & {split(address)[1], name_of(address)})
        if self._by_path:
            wild = (*self._by_path.get(split(address)[0], ()), *self._by_path.get("", ()))
            found += (each for each in wild if matches(each, address))
        return found
