"""The sections that open the page: what an operator can set, and what is unbounded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from pytest_limits.figures.address import split
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Described
from pytest_limits.pages.cells import Cells
from pytest_limits.pages.markdown import code, prose, table
from pytest_limits.pages.reading import NO_LIMIT

_OFF = Trait.OFF | Trait.TECHNICAL


def settings(cells: Cells) -> Iterator[str]:
    inventory = cells.inventory
    found: dict[tuple[str, str, str], dict[str, Described]] = defaultdict(dict)
    constants = {split(address)[1] for address in inventory.limits}
    for address, entry in inventory.everything().items():
        if entry.control == "operator" and not _only_stands_in(cells, address, constants):
            reading = cells.readings.of(address)
            default = cells.with_deployed(address, reading.value)
            found[entry.setting, default, reading.range][address] = entry
    if not found:
        return
    yield "## What an operator can set"
    yield "These move without a change to the code, through a variable, a flag or a setting."
    rows = []
    for (setting, default, allowed), entries in sorted(
        found.items(), key=lambda each: (not each[0][0], each[0][0])
    ):
        names = (prose(entry.title) or cells.address(at) for at, entry in entries.items())
        reasons = (prose(entry.why or inventory.reason_for(at)) for at, entry in entries.items())
        rows.append(
            {
                "Setting": code(setting),
                "Default": prose(default),
                "Range": prose(allowed),
                "Limit": "<br>".join(dict.fromkeys(names)),
                "Why": "<br>".join(dict.fromkeys(filter(None, reasons))),
            }
        )
    yield table(rows)


def _only_stands_in(cells: Cells, address: str, constants: set[str]) -> bool:
    """The 100 of ``settings.BODY_LIMIT or 100`` is not that setting's default.

    Nor is the 1 of Compose's ``${JOBS:-1}``, where the source reads JOBS and has its own.
    """
    return any(
        each.has(Trait.STAND_IN)
        or (each.shape == "lookup" and each.symbol != each.setting in constants)
        or (each.shape == "config" and each.setting in cells.readings.deployment.settings)
        for each in cells.selection.limits.get(address, ())
    )


def unbounded(cells: Cells) -> Iterator[str]:
    rows = []
    for address, entry in sorted(cells.inventory.limits.items()):
        figures = cells.selection.limits.get(address, ())
        may_be = (at for at in figures if at.has(_OFF) or at.explicit == "inf")
        if off := [at for at in may_be if cells.readings.of_figure(at).value == NO_LIMIT]:
            is_default = any(each.shape == "implicit" for each in off)
            rows.append(
                {
                    "Limit": "<br>".join(
                        filter(None, [prose(entry.title), cells.address(address)])
                    ),
                    "How": "None is given, and its library has none"
                    if is_default
                    else "Turned off",
                    "Why": prose(cells.inventory.reason_for(address)),
                }
            )
    if rows:
        yield "## What is unbounded"
        yield "Each of these can wait or grow without end."
        yield table(rows)
