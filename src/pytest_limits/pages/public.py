"""The page for end users: public entries by title, with no paths, symbols, reasons or advice."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_limits.inventory.entry import Described
from pytest_limits.pages.cells import Cells
from pytest_limits.pages.columns import (
    EFFECTS,
    has_ranges,
    is_within_a_bound,
    value_and_range,
    with_value_named,
)
from pytest_limits.pages.markdown import code, heading, paragraphs, prose, table
from pytest_limits.pages.rows import Row, by_section, public_rows

_WHO = {
    "fixed": "No one", "operator": "The operator", "user": "You", "caller": "The calling code",
    "delegated": "A delegate",
}  # fmt: skip


def render(cells: Cells) -> str:
    sections = by_section(public_rows(cells.inventory), cells.inventory)
    blocks = [table_of(cells, sections.pop("", []))]
    for name, rows in sections.items():
        introduction = paragraphs(cells.inventory.page.sections.get(name, ""))
        blocks += [heading(name), introduction, table_of(cells, rows)]
    return "\n\n".join(filter(None, blocks)) or "No limits are published."


def table_of(cells: Cells, rows: Sequence[Row]) -> str:
    is_split = has_ranges(rows, cells.readings)
    return (
        table(with_value_named([_row(cells, row, is_split) for row in rows], "Value"))
        if rows
        else ""
    )


def _row(cells: Cells, row: Row, is_split: bool) -> dict[str, str]:
    readings = (value_and_range(cells.readings.of(at), is_split=is_split) for at in row.figures)
    values, ranges = (
        "; ".join(dict.fromkeys(filter(None, each))) for each in zip(*readings, strict=True)
    )
    is_bounded = is_within_a_bound(row, bool(ranges))
    # Format 1 had no description, and its public entries' reasons were written to be published.
    reasons = map(cells.inventory.reason_for, row.figures) if cells.inventory.is_outdated else ()
    descriptions = row.each(lambda each: each.description) or list(reasons)
    return {
        "Limit": prose(row.title),
        "Value": prose(values),
        "Range": prose(ranges),
        "Who can change it": "<br>".join(row.each(lambda each: _who(each, is_bounded))),
        "On reaching it": "<br>".join(row.each(lambda each: EFFECTS.get(each.effect or "", ""))),
        "Description": prose(" ".join(descriptions)),
    }


def _who(entry: Described, is_bounded: bool) -> str:
    if entry.control != "user":
        return "" if is_bounded and entry.control == "fixed" else _WHO.get(entry.control or "", "")
    setting = f", with {code(entry.setting)}" if entry.setting else ""
    return f"You{setting}{', within a fixed bound' * is_bounded}"
