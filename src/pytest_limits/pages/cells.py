"""The cells of the page for contributors and operators."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import stated_reads
from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.names import looks_constant
from pytest_limits.inventory.entry import Described, Entry, Unswept
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.columns import (
    EFFECTS,
    has_ranges,
    is_within_a_bound,
    value_and_range,
    with_value_named,
)
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.pages.markdown import code, link, prose, table
from pytest_limits.pages.rows import Row, is_use

# A code span does not wrap, so a longer address would squeeze the reason beside it.
MAX_LABEL_CHARS = 48


class Cells:
    def __init__(self, inventory: Inventory, selection: Selection, base: str) -> None:
        """``base`` is the way from the page's folder to the inventory's."""
        self.inventory, self.selection, self._base = inventory, selection, base
        self.readings = Readings(inventory, selection)

    def table(self, rows: Sequence[Row], *, under: str = "") -> str:
        """``under`` is the file that the heading above it names."""
        is_split = has_ranges(rows, self.readings)
        cells = [self._row(row, under, is_split) for row in rows]
        return table(with_value_named(cells, "Reading")) if rows else ""

    def file(self, path: str, label: str = "") -> str:
        return link(code(label or path), posixpath.normpath(posixpath.join(self._base, path)))

    def address(self, address: str, *, under: str = "") -> str:
        if address.startswith(UNSWEPT) and address not in self.inventory.limits:
            return prose(address.removeprefix(UNSWEPT))
        path, symbol = split(address)
        label = address if len(address) <= MAX_LABEL_CHARS else f"{self.shortened(path)}:{symbol}"
        return self.file(path, symbol if path == under else label)

    def shortened(self, path: str) -> str:
        """As few of its last names as no other swept file ends in."""
        parts = path.split("/")
        others = [each for each in self._by_name[parts[-1]] if each != path]
        endings = ("/".join(parts[start:]) for start in reversed(range(len(parts))))
        return next(
            (at for at in endings if not any(f"/{each}".endswith(f"/{at}") for each in others)),
            path,
        )

    def with_deployed(self, address: str, default: str) -> str:
        """As in "2 by default; 1 in compose.yaml"."""
        deployed = (
            f"{value} in {self.shortened(at.path)}" for value, at in self.readings.deployed(address)
        )
        found = list(dict.fromkeys(deployed))
        return "; ".join([f"{default} by default", *found]) if found else default

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.selection.sweep.files:
            found[posixpath.basename(path)].append(path)
        return found

    @cached_property
    def _users(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for address, entry in sorted(self.inventory.limits.items()):
            for constant in stated_reads(entry):
                found[constant].append(address)
        return found

    def _row(self, row: Row, under: str, is_split: bool) -> dict[str, str]:
        places = [self._place(at, entry, row, under) for at, entry in row.figures.items()]
        restated = (at for at in row.restated if not is_use(at, self.inventory, self.selection))
        places += (f"also {self.address(each, under=under)}" for each in restated)
        figures = [_figure(each) for each in row.figures.values()]
        values, ranges = zip(*(self._value(at, is_split) for at in row.figures), strict=True)

        def gathered(cell: Callable[[Described], str]) -> str:
            return "<br>".join(row.each(cell))

        # Where the readings only repeat the figures, the row does without them.
        is_plain = [code(each) for each in values] == figures or set(values) == {"varies"}
        return {
            "Limit": _lines([f"**{prose(row.title)}**" * bool(row.title), *places]),
            "Figure": "<br>".join(figures),
            "Value": "" if is_plain else _aligned(values),
            "Range": _aligned(ranges),
            "Applied at": _lines(each for at in row.figures for each in self._uses(at, under)),
            "Checked": _lines(self._checked(at) for at in row.entries if isinstance(at, Unswept)),
            "Who may move it": _control(row, any(ranges)),
            "On reaching it": gathered(lambda each: EFFECTS.get(each.effect or "", "")),
            "Read by": gathered(lambda each: prose(each.reader)),
            "Kind": gathered(lambda each: (each.kind or "").capitalize()),
            "Why": gathered(lambda each: prose(each.why)),
            "Advice": gathered(lambda each: prose(each.advice)),
        }

    def _place(self, address: str, entry: Described, row: Row, under: str) -> str:
        is_named = isinstance(entry, Unswept) and row.title and len(row.figures) == 1
        return "" if is_named else self.address(address, under=under)

    def _value(self, address: str, is_split: bool) -> tuple[str, str]:
        value, allowed = value_and_range(self.readings.of(address), is_split=is_split)
        return self.with_deployed(address, value), allowed

    def _uses(self, address: str, under: str) -> list[str]:
        """Only a constant has uses. Any other figure applies where it stands."""
        if users := self._users.get(address):
            return [self.address(each, under=under) for each in users]
        figures = self.selection.limits.get(address, ())
        is_constant = any(at.shape in ("constant", "environment") for at in figures)
        symbol = split(address)[1]
        return ["No use was found"] * (is_constant and "/" not in symbol and looks_constant(symbol))

    def _checked(self, entry: Unswept) -> str:
        if entry.path and entry.contains:
            return f"{self.file(entry.path)} holds {code(entry.contains)}"
        return f"Not checked. See {self.file(entry.path)}" if entry.path else "Not checked"


def _figure(entry: Described) -> str:
    assert isinstance(entry, Entry | Unswept)
    counted = Counter(entry.figure if isinstance(entry, Entry) else [entry.figure]).items()
    return "; ".join(code(text) + (f" ({n} times)" if n > 1 else "") for text, n in counted)


def _control(row: Row, has_range: bool) -> str:
    names = {name_of(each) for each in row.figures}
    is_bounded = is_within_a_bound(row, has_range)

    def cell(entry: Described) -> str:
        if is_bounded and entry.control == "fixed":
            return ""
        # A parameter is moved through itself, which goes without saying.
        setting = (
            "" if entry.control == "caller" and entry.setting in names else code(entry.setting)
        )
        who = ": ".join(filter(None, [(entry.control or "").capitalize(), setting]))
        return who + ", within a fixed bound" * (is_bounded and entry.control == "user")

    return "<br>".join(row.each(cell))


def _lines(texts: Iterable[str]) -> str:
    return "<br>".join(dict.fromkeys(filter(None, texts)))


def _aligned(readings: Sequence[str]) -> str:
    """One line for each figure of the row."""
    return "<br>".join(prose(each) or "–" for each in readings) if any(readings) else ""  # noqa: RUF001
