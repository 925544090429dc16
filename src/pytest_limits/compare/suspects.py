"""Guess which new figure an entry that has vanished may have become, for a person to confirm."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.roles import values_in


def suspected_moves(
    vanished: dict[str, list[str]], appeared: dict[str, list[str]]
) -> dict[str, str]:
    """Each side's likeliest partner: too little alike to call a move, but worth asking about."""
    suspects: dict[str, str] = {}
    waiting: dict[Hashable, list[str]] = defaultdict(list)
    for address, texts in vanished.items():
        for clue in _clues(address, texts):
            waiting[clue].append(address)
    clues = {address: _clues(address, texts) for address, texts in appeared.items()}
    for ranked in zip(*clues.values(), strict=True):
        for address, clue in zip(clues, ranked, strict=True):
            while address not in suspects and waiting[clue]:
                if (old := waiting[clue].pop()) not in suspects:
                    suspects[address], suspects[old] = old, address
    return suspects


def _clues(address: str, texts: list[str]) -> list[Hashable]:
    path, symbol = split(address)
    values = values_in(texts)
    return [
        ("scope", path, scope_of(address), values),
        ("file", path, values),
        ("symbol", symbol),
        ("name", path, name_of(address)),
        ("value", values),
    ]
