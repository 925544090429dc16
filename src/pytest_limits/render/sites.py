"""What ``list`` and ``explain`` print."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_limits.compare.backlog import owing
from pytest_limits.compare.explanation import Explained
from pytest_limits.compare.selection import Selection
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.render.data import dumps
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.safety import one_line
from pytest_limits.repository.project import Project
from pytest_limits.resolve.site import ByAddress, Figure


class Listing:
    def __init__(self, project: Project, selection: Selection, inventory: Inventory) -> None:
        self._selection, self._inventory = selection, inventory
        self._excerpts = Excerpts(project, selection)
        self._owing = dict.fromkeys(owing(selection, inventory))

    def all(self) -> list[Figure]:
        return _in_source_order(self._selection.limits, self._selection.excluded)

    def unsure(self) -> list[Figure]:
        return _in_source_order(self._selection.unsure)

    def owing(self) -> list[Figure]:
        """In the order in which ``review`` asks."""
        return [each for address in self._owing for each in self._selection.limits[address]]

    def as_text(self, figures: Sequence[Figure]) -> Iterator[str]:
        return (described(each) + "  (excluded)" * self._is_excluded(each) for each in figures)

    def as_json(self, figures: Sequence[Figure]) -> str:
        """All that it takes to draft a reason. ``set --from`` takes these rows back."""
        readings, uses = (
            Readings(self._inventory, self._selection),
            uses_by_constant(self._selection),
        )
        rows = []
        for figure in figures:
            address, is_excluded = figure.address, self._is_excluded(figure)
            entry = None if is_excluded else self._inventory.limits.get(address)
            more = {
                "excluded": is_excluded,
                "owes": address in self._owing and not is_excluded,
                "reading": (readings.of(address) if entry else readings.of_figure(figure)).text,
                "uses": uses.get(address, []),
                "comment": self._excerpts.comment_beside(figure),
                "source": "\n".join(self._excerpts.around([figure]).values()),
            }
            own = fields_of(figure)
            rows.append(own | (entry or Entry(figure=["0"])).model_dump() | own | more)
        return dumps({"figures": rows})

    def _is_excluded(self, figure: Figure) -> bool:
        return figure in self._selection.excluded.get(figure.address, ())


def _in_source_order(*groups: ByAddress) -> list[Figure]:
    figures = (each for group in groups for found in group.values() for each in found)
    return sorted(figures, key=lambda each: (each.path, each.line, each.symbol))


def uses_by_constant(selection: Selection) -> dict[str, list[str]]:
    found = defaultdict(list)
    for address, figures in selection.limits.items():
        for constant in dict.fromkeys(at for each in figures for at in each.reads):
            found[constant].append(address)
    return found


def explanation_text(sites: Sequence[Explained], place: str) -> Iterator[str]:
    if not sites:
        yield f"There is no number or constant at {one_line(place)}."
    for at, (figure, decision, reasons) in enumerate(sites):
        yield from [""] * bool(at)
        yield described(figure)
        yield f"  {decision}, at {figure.address}"
        yield from (f"    {'  ' * (each[0] in '+-')}{one_line(each)}" for each in reasons)


def explanation_json(sites: Sequence[Explained]) -> str:
    rows = [fields_of(at.figure) | {"decision": at.decision, "because": at.because} for at in sites]
    return dumps({"sites": rows})


def described(figure: Figure) -> str:
    return f"{figure.path}:{figure.line}: {figure.shape}: {figure.symbol} = {figure.text}"


def fields_of(figure: Figure) -> dict[str, Any]:
    return {
        "address": figure.address,
        "path": figure.path,
        "line": figure.line,
        "shape": figure.shape,
        "figure": figure.text,
        "decision": figure.decision,
    }
