"""The amount in force behind a figure that names constants: as stated, and as now found."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import split
from pytest_limits.figures.expression import (
    INFINITY,
    NONE,
    OPAQUE,
    Expression,
    Name,
    leaves,
    spell_expression,
)
from pytest_limits.figures.filling import value_of, with_values
from pytest_limits.figures.grammar import parse
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.fields import SETTING_MARK
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.link.names import MAX_HOPS, Target
from pytest_limits.resolve.site import Figure


class Worth:
    def __init__(self, selection: Selection, inventory: Inventory) -> None:
        self._selection, self._inventory = selection, inventory

    def found(self, figure: Figure) -> str:
        named = partial(self._selection.constants.value_named, figure.path, figure.symbol, 0)
        return with_values(figure.text, named) if figure.reads else figure.text

    def stated(self, address: str, text: str) -> str:
        """With each constant at the value that the inventory gives it."""
        return (
            with_values(text, partial(self._stated_value, address, 0)) if names_in([text]) else text
        )

    def _stated_value(self, address: str, hops: int, name: str) -> Expression | None:
        entry, constants = self._inventory.limits[address], self._selection.constants
        reads = stated_reads(entry)
        target = _meant_by(name, names_in(entry.figure), list(reads))
        if target is None:
            # Nothing is on record, so the best guess is what the name means now.
            path, symbol = split(address)
            return (
                constants.value_named(path, symbol, 0, name)
                if path in self._selection.sweep.files
                else None
            )
        if reads[target]:
            return value_of([reads[target]], lambda _: None)
        if target in self._inventory.limits and hops < MAX_HOPS:
            named = partial(self._stated_value, target, hops + 1)
            return value_of(self._inventory.limits[target].figure, named)
        return constants.value_at(Target(*split(target)))


def stated_reads(entry: Entry) -> dict[str, str]:
    """The constants that an entry says it reads, each with its value if it has no entry itself."""
    reads = (each.partition(" = ") for each in entry.reads if not each.startswith(SETTING_MARK))
    found = {address: value for address, _, value in reads}
    if not found and entry.same_as and all(names_in([text]) for text in entry.figure):
        return {entry.same_as: ""}
    return found


def found_reads(figures: Sequence[Figure], selection: Selection) -> dict[str, str]:
    """The same for the source. A change to an excluded ``HOUR`` changes ``2 * HOUR``."""
    found = {}
    for address in (each for figure in figures for each in figure.reads):
        value = (
            None
            if address in selection.limits
            else selection.constants.value_at(Target(*split(address)))
        )
        found[address] = spell_expression(value) if value else ""
    return found


def names_in(texts: Sequence[str]) -> list[str]:
    found = (leaf for text in texts for part in parse(text) for leaf in leaves(part.expression))
    names = (at.text for at in found if isinstance(at, Name) and at not in (NONE, INFINITY, OPAQUE))
    return list(dict.fromkeys(names))


def _meant_by(name: str, names: list[str], addresses: list[str]) -> str | None:
    """By its last name or, for one imported under another, by its place among the rest."""
    by_name = {each.replace(":", ".").rpartition(".")[2]: each for each in addresses}
    lasts = [each.rpartition(".")[2] for each in names]
    if found := by_name.get(name.rpartition(".")[2]):
        return found
    renamed = [each for each, last in zip(names, lasts, strict=True) if last not in by_name]
    spare = [each for last, each in by_name.items() if last not in lasts]
    return spare[renamed.index(name)] if name in renamed and len(spare) == len(renamed) else None
