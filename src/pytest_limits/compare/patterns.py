"""Find which of many address patterns match an address."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from pytest_limits.figures.address import matches, name_of, split


class Patterns:
    """Indexed, so that thousands of exclusions cost little more than one."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._addresses: set[str] = set()
        self._names: set[str] = set()
        self._by_path: dict[str, list[str]] = defaultdict(list)
        self._by_piece: dict[str, list[str]] = defaultdict(list)
        anywhere = []
        for pattern in patterns:
            path = split(pattern)[0]
            if "*" not in pattern:
                (self._addresses if path else self._names).add(pattern)
            elif path and "*" not in path:
                self._by_path[path].append(pattern)
            else:
                anywhere.append(pattern)
        # An address must hold each piece of a pattern, so its rarest is enough to look it up by.
        counts = Counter(piece for pattern in anywhere for piece in _pieces(pattern))
        for pattern in anywhere:
            self._by_piece[min(_pieces(pattern), key=counts.__getitem__, default="")].append(
                pattern
            )

    def matching(self, address: str) -> list[str]:
        found = [address] if address in self._addresses else []
        if self._names:
            found += sorted(self._names & {split(address)[1], name_of(address)})
        if self._by_path:
            found += (at for at in self._by_path.get(split(address)[0], ()) if matches(at, address))
        if self._by_piece:
            pieces = (
                ["", *_pieces(address)] if len(self._by_piece) > len(address) else self._by_piece
            )
            wild = (each for piece in pieces for each in self._by_piece.get(piece, ()))
            found += sorted(each for each in wild if matches(each, address))
        return found


def _pieces(text: str) -> list[str]:
    """Each run of four characters with no wildcard in it."""
    return list(dict.fromkeys(re.findall(r"(?=([^*]{4}))", text)))
