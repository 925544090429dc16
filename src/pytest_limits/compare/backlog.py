"""The entries that owe an answer, in the order in which to ask for them."""

from __future__ import annotations

from pytest_limits.compare.selection import Selection
from pytest_limits.figures.shapes import Shape
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure

# How directly a user runs into each shape: a refusal, then a setting or a cut, and last a detail.
# NOT_A_LIMIT: ranks
_DISTANCE: dict[Shape, int] = {
    "schema": 0, "markup": 0, "environment": 1, "option": 1, "config": 1, "guard": 2, "slice": 2,
    "clamp": 2, "constant": 3, "argument": 3, "lookup": 3, "string": 3, "default": 4, "retry": 4,
}  # fmt: skip


def owing(selection: Selection, inventory: Inventory) -> list[str]:
    """Those that fail the gate come first, and then those that users are likeliest to meet."""
    nearest = {address: min(map(_distance, found)) for address, found in selection.limits.items()}
    for use in (each for found in selection.limits.values() for each in found if each.is_use):
        for constant in nearest.keys() & set(use.reads):
            nearest[constant] = min(nearest[constant], _distance(use))
    found = [
        (
            entry.inherited,
            nearest[address] * (not entry.public),
            figures[0].path,
            figures[0].line,
            address,
        )
        for address, entry in inventory.limits.items()
        if (figures := selection.limits.get(address)) and _owes(address, entry, selection)
    ]
    return [address for *_, address in sorted(found)]


def _owes(address: str, entry: Entry, selection: Selection) -> bool:
    is_free = address in selection.optional or all(at.is_use for at in selection.limits[address])
    return bool(entry.was) or not (entry.why or entry.same_as or is_free)


def _distance(figure: Figure) -> int:
    return 0 if figure.sense == "refuses" else _DISTANCE.get(figure.shape, len(_DISTANCE))
