"""What each entry reads as, with all that the source and the inventory know of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pytest_limits.compare.configured import variable_set_by
from pytest_limits.compare.deployment import Deployment
from pytest_limits.compare.drift import same_figures
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import roles_in
from pytest_limits.inventory.entry import Entry, Unswept
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.reading import Reader, Reading
from pytest_limits.resolve.site import Figure


class Readings:
    def __init__(self, inventory: Inventory, selection: Selection) -> None:
        self._inventory, self._selection = inventory, selection
        self.deployment = Deployment(selection, inventory)

    def of(self, address: str) -> Reading:
        """The author's own wording, unless the figure has changed since."""
        entry = self._inventory.described(address)
        if entry and entry.reading and not getattr(entry, "was", None):
            return Reading(entry.reading)
        if isinstance(entry, Unswept):
            return _of_unswept(entry)
        return _joined(self._read(address, text) for text in self._texts(address))

    def in_source(self, address: str) -> Reading:
        """The same, unless the entry is behind the source."""
        figures = self._selection.limits.get(address, ())
        is_current = not figures or same_figures(self._texts(address), [at.text for at in figures])
        return self.of(address) if is_current else _joined(map(self.of_figure, figures))

    def of_part(self, address: str, part: str) -> str:
        if not part or address not in self._inventory.limits:
            return self.of(address).text
        found = (self._read(address, text, part).text for text in self._texts(address))
        return _in_places(list(dict.fromkeys(filter(None, found))))

    def bare(self, address: str, part: str) -> str:
        """The number as the source has it, with no unit, for a sentence that supplies its own."""
        figure = next(iter(self._selection.limits.get(address, ())), None)
        reader = Reader(lookup=figure and self._selection.constants.lookup(figure))
        texts = self._texts(address) if address in self._inventory.limits else []
        numbers = (reader.part(text, part or parse(text)[0].role) for text in texts)
        return _in_places(list(dict.fromkeys(filter(None, numbers)))) or self.of(address).text

    def of_figure(self, figure: Figure) -> Reading:
        return self._reader(figure.address, figure.text, figure).reading(figure.explicit)

    def deployed(self, address: str) -> list[tuple[str, Figure]]:
        """What each figure of configuration sets this one to."""
        found = []
        for setter in self.deployment.setters_of(address):
            environment = {variable_set_by(setter): setter.explicit}
            moved = (
                self.deployment.in_force(at, environment) for at in self._selection.limits[address]
            )
            found.append((self.of_figure(next(moved)).value, setter))
        return found

    def _texts(self, address: str) -> list[str]:
        entry = self._inventory.limits.get(address)
        return entry.figure if entry else [each.text for each in self._selection.limits[address]]

    def _read(self, address: str, text: str, part: str = "") -> Reading:
        figures = self._selection.limits.get(address, ())
        # Where the source has changed, the nearest figure still shows which side is allowed.
        alike = [each for each in figures if roles_in(each.text) == roles_in(text)]
        figure = next((each for each in alike if each.text == text), alike[0] if alike else None)
        reader = self._reader(address, text, figure)
        explicit = figure._replace(text=text).explicit if figure else text
        return Reading(reader.part(explicit, part)) if part else reader.reading(explicit)

    def _reader(self, address: str, text: str, figure: Figure | None) -> Reader:
        entry = self._inventory.limits.get(address) or Entry(figure=[text])
        # Where the code does not show which side a comparison refuses, the effect may.
        is_refusal = entry.effect == "reject" and text.startswith(">")
        sense = (figure.sense if figure else "") or ("refuses" if is_refusal else "")
        original = self._inventory.limits.get(entry.same_as or "")
        unit = entry.unit or (original.unit if original and figure and figure.is_use else "")
        if figure is None:
            return Reader(unit, sense)
        unit = unit or ("cores" if figure.notation == "cores" else "")
        unit = unit or figure.unit * (address not in self._inventory.limits)
        return Reader(unit, sense, self._selection.constants.lookup(figure), figure.traits)


def _of_unswept(entry: Unswept) -> Reading:
    with suppress(FigureError):
        if "varies" not in (reading := Reader(entry.unit).reading(entry.figure)).text:
            return reading
    return Reading(f"{entry.figure} {entry.unit}".strip())


def _joined(readings: Iterable[Reading]) -> Reading:
    found = list(dict.fromkeys(readings))
    return found[0] if len(found) == 1 else Reading(_in_places([each.text for each in found]))


def _in_places(readings: Sequence[str]) -> str:
    """Several figures at one address."""
    if len(readings) == 2:
        return f"{readings[0]} in one place, {readings[1]} in another"
    return "; ".join(readings) + f" (in {len(readings)} places)" * (len(readings) > 2)
