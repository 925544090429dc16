"""Fill in the markers of one document. Nothing outside them is touched."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.pages import public
from pytest_limits.pages.cells import Cells
from pytest_limits.pages.markdown import in_sentence
from pytest_limits.pages.markers import END, Marker, markers_in
from pytest_limits.pages.rows import all_rows, public_rows
from pytest_limits.repository.conflicts import without_moot_conflicts

_BARE = " (number)"
_WHICH_TABLE = re.compile(r"(.*?)(?: \((full|public)\))?")


class Filled(NamedTuple):
    text: str
    problems: list[tuple[int, str]]
    """The line of each marker that cannot be filled in, and why."""
    whole_pages: int
    """How many markers hold a whole page."""


def filled(
    text: str, cells: Cells, page: Callable[[Cells], str] | None, moved: Mapping[str, str]
) -> Filled:
    """``page`` renders the whole page that this file is for, if it is for one."""
    newline = "\r\n" if "\r\n" in text else "\n"
    pieces, problems, position, pages = [], [], 0, 0
    for marker in markers_in(text):
        try:
            if marker.kind not in ("figure", "begin") or not marker.inside:
                raise LimitsError(f"It should be limits:figure or limits:begin, and then {END}.")
            opening = text[marker.start : marker.inside[0]]
            if marker.kind == "figure":
                opening, body = _figure(marker, opening, text, cells, moved)
            elif marker.argument or page:
                pages += not marker.argument
                table = (
                    page(cells) if page and not marker.argument else _section(marker, text, cells)
                )
                body = f"\n\n{table}\n\n".replace("\n", newline)
            else:
                continue
        except LimitsError as error:
            problems.append((marker.line, str(error)))
        else:
            pieces += [text[position : marker.start], opening, body]
            position = marker.inside[1]
    return Filled(without_moot_conflicts("".join([*pieces, text[position:]])), problems, pages)


def _figure(
    marker: Marker, opening: str, text: str, cells: Cells, moved: Mapping[str, str]
) -> tuple[str, str]:
    """``ADDRESS``, or ``ADDRESS PART`` for one part of a figure that has several."""
    assert marker.inside
    if re.search(r"\n\s*\n", text[slice(*marker.inside)]):
        raise LimitsError(f"Its {END} is missing from its paragraph.")
    inventory, whole = cells.inventory, marker.argument.removesuffix(_BARE)
    is_alone = (
        inventory.described(normalised(whole)) or normalised(whole) in moved or " " not in whole
    )
    written, _, part = (whole, "", "") if is_alone else whole.rpartition(" ")
    address = normalised(written)
    if not inventory.described(address) and address in moved:
        opening = opening.replace(written, address := moved[address], 1)
    if not inventory.described(address):
        raise LimitsError(
            f"{address} has no entry.{_nearest(address, list(inventory.everything()))}"
        )
    if not (reading := cells.readings.of_part(address, part)):
        raise LimitsError(f"{address} has no part {part}.")
    if marker.argument.endswith(_BARE):
        reading = cells.readings.bare(address, part)
    return opening, in_sentence(reading)


def _section(marker: Marker, text: str, cells: Cells) -> str:
    """The public table if it has a public entry, so that no reason gets out by accident."""
    name, which = _WHICH_TABLE.fullmatch(marker.argument).groups()  # type: ignore[union-attr]
    before = text[slice(*marker.inside or (0, 0))]
    # A public table stays one, even when its last public entry goes.
    which = which or ("public" if "| Limit |" in before and "| Figure |" not in before else "")
    rows = all_rows(cells.inventory, cells.selection)
    shown = [row for row in public_rows(cells.inventory) if row.section == name]
    if which == "public" or (shown and not which):
        table = public.table_of(cells, shown)
    else:
        table = cells.table([row for row in rows if row.section == name])
    if not table:
        near = _nearest(name, [row.section for row in rows if row.section != name])
        raise LimitsError(
            f'No {"public " * (which == "public")}entry is in the section "{name}".{near}'
        )
    return table


def _nearest(name: str, known: list[str]) -> str:
    return "".join(f" Did you mean {each}?" for each in get_close_matches(name, known, 1))
