"""Whether the changes at one address loosen or tighten it, by the amounts in force."""

from __future__ import annotations

from collections import defaultdict

from pytest_limits.compare.drift import Drift
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import Worth
from pytest_limits.figures.address import name_of
from pytest_limits.figures.direction import Direction, directions
from pytest_limits.figures.notation import explicit
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure

# Beyond this many ways to pair the old figures with the new, no direction is given.
MAX_PAIRS_RANKED = 400


def directions_at(
    address: str, change: Drift, selection: Selection, inventory: Inventory
) -> set[Direction]:
    """Several changes at one address have a direction only if their roles pair them off."""
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    origin, worth = change.origin_of(address), Worth(selection, inventory)
    if not 0 < len(lost) * len(gained) <= MAX_PAIRS_RANKED:
        return set()
    olds: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for text in lost:
        stated = worth.stated(origin, text) if origin in inventory.limits else text
        olds[(*roles_in(text),) if lost[1:] or gained[1:] else ()].append(stated)
    found: set[Direction] = set()
    for figure in (each for each in selection.limits[address] if each.text in gained):
        # A use may be addressed by its callee alone, and then its constant's name says more.
        names = [name_of(address), *(name_of(each) for each in figure.reads if figure.is_use)]
        names += ["limit"] * figure.has(Trait.CEILING)
        alike = olds.get((*roles_in(figure.text),)) or olds.get((), [])
        verdicts = [_by_first_telling(names, old, worth.found(figure), figure) for old in alike]
        if verdicts and all(each == verdicts[0] for each in verdicts):
            found |= verdicts[0]
    return found


def _by_first_telling(names: list[str], old: str, new: str, figure: Figure) -> set[Direction]:
    old, new = (explicit(each, figure.notation, figure.traits) for each in (old, new))
    found = (directions(old, new, name, figure.sense, figure.traits) for name in names)
    return next(filter(None, found), set())
