"""The cells that the pages show for a limit."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import stated_reads
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.figure import Sense
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.roles import roles_in
from pytest_limits.inventory.model import Described, Entry, Inventory, Unswept
from pytest_limits.page.markdown import code, link, prose
from pytest_limits.page.reading import Reader

# A code span does not wrap, so a longer address would squeeze the reason beside it.
MAX_LABEL_CHARS = 48

EFFECTS = {
    "reject": "Rejects", "checkpoint": "Saves and stops", "excerpt": "Cuts short",
    "admission": "Admits no more", "clamp": "Clamps", "expire": "Expires", "stop": "Stops",
}  # fmt: skip


@dataclass(frozen=True)
class Cells:
    inventory: Inventory
    selection: Selection
    base: str
    """The way from the page's folder to the inventory's."""

    def file(self, path: str, label: str = "") -> str:
        return link(code(label or path), posixpath.normpath(posixpath.join(self.base, path)))

    def address(self, address: str, *, under: str = "") -> str:
        """Under a heading that names the file, the symbol is enough."""
        path, symbol = split(address)
        label = (
            address if len(address) <= MAX_LABEL_CHARS else f"{posixpath.basename(path)}:{symbol}"
        )
        return self.file(path, symbol if path == under else label)

    def figure(self, entry: Entry) -> str:
        counted = Counter(entry.figure).items()
        return "; ".join(code(text) + (f" ({n} times)" if n > 1 else "") for text, n in counted)

    def reading(self, address: str, part: str = "") -> str:
        entry = self.inventory.limits[address]
        figures = {each.text: each for each in self.selection.limits.get(address, ())}
        readings = []
        for text in entry.figure:
            # Where the source has changed, the nearest figure still shows which side is allowed.
            alike = (each for each in figures.values() if roles_in(each.text) == roles_in(text))
            figure = figures.get(text) or next(alike, None)
            lookup = figure and self.selection.constants.lookup(figure)
            # Where the code does not show which side a comparison refuses, the effect may.
            sense = figure.sense if figure else ""
            readings.append(
                Reader(
                    entry.unit,
                    sense or _sense_by_effect(entry, text),
                    lookup,
                    figure.traits if figure else 0,
                ).read(text, part)
            )
        return "; ".join(dict.fromkeys(filter(None, readings)))

    def default(self, address: str) -> str:
        """The reading, less that of any other figure at the same address."""
        is_alone = len(self.inventory.limits[address].figure) == 1
        return ("" if is_alone else self.reading(address, "default")) or self.reading(address)

    def unswept_reading(self, entry: Unswept) -> str:
        with suppress(FigureError):
            if "varies" not in (reading := Reader(entry.unit).read(entry.figure)):
                return reading
        return f"{entry.figure} {entry.unit}".strip()

    def is_use(self, address: str) -> bool:
        figures = self.selection.limits.get(address)
        if figures:
            return all(each.is_use for each in figures)
        return self.inventory.limits[address].same_as in stated_reads(
            self.inventory.limits[address]
        )

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for address, entry in sorted(self.inventory.limits.items()):
            for constant in stated_reads(entry):
                found[constant].append(address)
        return found

    def uses(self, address: str, under: str) -> str:
        """Only a constant has uses. A bound on a field or an inline figure applies where it stands."""
        if users := self._users.get(address):
            return "<br>".join(self.address(each, under=under) for each in users)
        figures = self.selection.limits.get(address, ())
        is_constant = any(at.shape in ("constant", "environment") for at in figures)
        return "No use was found" if is_constant and looks_constant(split(address)[1]) else ""

    def row(self, addresses: list[str], *, under: str = "") -> dict[str, str]:
        """One row for an entry and those that restate it."""
        first, *others = addresses
        entries = [self.inventory.limits[address] for address in addresses]
        title = next((f"**{prose(each.title)}**" for each in entries if each.title), "")
        places = [self.address(first, under=under)]
        places += [f"also {self.address(at, under=under)}" for at in others if not self.is_use(at)]
        return {
            "Limit": "<br>".join(filter(None, [title, *places])),
            "Figure": self.figure(entries[0]),
            "Reading": reading_unless_plain(self.reading(first), entries[0].figure),
            "Applied at": self.uses(first, under),
            **described(entries, name_of(first)),
        }


def reading_unless_plain(reading: str, figures: list[str]) -> str:
    """A reading that only repeats the figure, or says nothing, is left out."""
    return "" if reading in (*figures, "varies") else prose(reading)


def described(entries: list[Entry] | list[Unswept], name: str = "") -> dict[str, str]:
    def gathered(cell: Callable[[Described], str]) -> str:
        return "<br>".join(dict.fromkeys(filter(None, map(cell, entries))))

    return {
        "Who may move it": gathered(partial(_control, name=name)),
        "On reaching it": gathered(lambda each: EFFECTS.get(each.effect or "", "")),
        "Read by": gathered(lambda each: prose(each.reader)),
        "Kind": gathered(lambda each: (each.kind or "").capitalize()),
        "Why": gathered(lambda each: prose(each.why)),
        "Advice": gathered(lambda each: prose(each.advice)),
    }


def _control(entry: Described, name: str) -> str:
    """A parameter is moved through itself, which goes without saying."""
    setting = "" if entry.control == "caller" and entry.setting == name else code(entry.setting)
    return ": ".join(filter(None, [(entry.control or "").capitalize(), setting]))


def _sense_by_effect(entry: Entry, text: str) -> Sense:
    return "refuses" if entry.effect == "reject" and text.startswith(">") else ""
