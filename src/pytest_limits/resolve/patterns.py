"""Find which of many address patterns match an address."""

import re
from collections import Counter
from collections.abc import Collection
from functools import partial

from pytest_limits.figures.address import is_one_address, matches, name_of, split
from pytest_limits.phrases import grouped


class AddressPatterns:
    """Indexed, so that thousands of exclusions cost little more than one."""

    def __init__(self, patterns: Collection[str]) -> None:
        self._are_all_addresses = all(map(is_one_address, patterns))
        self._exact = {pattern for pattern in patterns if "*" not in pattern}
        self._by_path = grouped((file_of(wild), wild) for wild in patterns if "*" in wild)
        anywhere = self._by_path.pop("", [])
        # An address must hold each piece of a pattern, so its rarest is enough to look it up by.
        counts = Counter(piece for pattern in anywhere for piece in _pieces(pattern))
        rarest = partial(min, key=counts.__getitem__, default="")
        self._by_piece = grouped((rarest(_pieces(pattern)), pattern) for pattern in anywhere)

    def matching(self, address: str) -> list[str]:
        if self._are_all_addresses:
            return [address] if address in self._exact else []
        path, symbol = split(address)
        exact = self._exact.intersection((address, symbol, name_of(address)))
        # Go through whichever is shorter: the address's pieces, or the patterns'.
        pieces = ["", *_pieces(address)] if len(self._by_piece) > len(address) else self._by_piece
        wild = [*self._by_path.get(path, ())]
        wild += (pattern for piece in pieces for pattern in self._by_piece.get(piece, ()))
        return sorted(exact) + sorted(pattern for pattern in wild if matches(pattern, address))


def file_of(pattern: str) -> str:
    """Empty if it can match in any file."""
    return "" if "*" in (path := split(pattern)[0]) else path


def _pieces(text: str) -> list[str]:
    """Each run of four characters with no wildcard in it."""
    return list(dict.fromkeys(re.findall(r"(?=([^*]{4}))", text)))
