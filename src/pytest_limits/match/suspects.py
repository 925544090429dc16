"""Guess which new figure an entry that has vanished may have become, for a person to confirm."""

from collections.abc import Hashable, Sequence

from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.roles import values_in
from pytest_limits.match.ledger import FiguresByAddress
from pytest_limits.phrases import grouped


def suspected_moves(vanished: FiguresByAddress, unexplained: FiguresByAddress) -> dict[str, str]:
    """Each side's likeliest partner."""
    suspects: dict[str, str] = {}
    waiting = grouped((clue, old) for old in vanished for clue in _clues(old, vanished[old]))
    clues = {new: _clues(new, figures) for new, figures in unexplained.items()}
    for equally_strong in zip(*clues.values(), strict=True):
        for new, clue in zip(clues, equally_strong, strict=True):
            while new not in suspects and waiting[clue]:
                if (old := waiting[clue].pop()) not in suspects:
                    suspects[new], suspects[old] = old, new
    return suspects


def _clues(address: str, figures: Sequence[str]) -> list[Hashable]:
    """The strongest first."""
    path, symbol = split(address)
    values = values_in(figures)
    return [
        ("scope", path, scope_of(address), values),
        ("file", path, values),
        ("symbol", symbol),
        ("name", path, name_of(address)),
        ("value", values),
    ]
