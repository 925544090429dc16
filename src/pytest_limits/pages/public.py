"""The page for end users: public entries by title, with no paths, symbols, reasons or advice."""

from collections.abc import Sequence

from pytest_limits.inventory.entry import ENTRY_KEYS, Described
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import Cells, code, heading, paragraphs, prose, stacked
from pytest_limits.pages.phrasing import Reading
from pytest_limits.pages.rows import Row, by_section, public_rows, readings_for, table_of_values
from pytest_limits.phrases import distinct
from pytest_limits.resolve.limit import Limits

_WHO = {
    "fixed": "No one", "operator": "The operator", "user": "You", "caller": "The calling code",
    "delegated": "A delegate",
}  # fmt: skip


def render(page: Page) -> str:
    limits = page.limits
    sections = by_section(public_rows(limits), limits.inventory)
    blocks = [table_of(sections.pop("", []), limits)]
    for name, rows in sections.items():
        introduction = paragraphs(limits.inventory.page.sections.get(name, ""))
        blocks += [heading(name), introduction, table_of(rows, limits)]
    return "\n\n".join(filter(None, blocks)) or "No limits are published."


def table_of(rows: Sequence[Row], limits: Limits) -> str:
    return table_of_values(list(map(_cells, rows, readings_for(rows, limits))))


def _cells(row: Row, readings: list[Reading]) -> Cells:
    is_bounded = row.is_within_a_bound(readings)
    cells = {
        "Limit": prose(row.title),
        "Value": prose("; ".join(distinct(reading.value for reading in readings))),
        "Range": prose("; ".join(distinct(reading.range for reading in readings))),
        "Who can change it": stacked(_who(entry, is_bounded) for entry in row.entries),
    }
    for name, key in ENTRY_KEYS.items():
        if key.public_heading:
            texts = [" ".join(row.values(name))] if key.is_prose else row.values(name)
            cells[key.public_heading] = stacked(map(prose, texts))
    return cells


def _who(entry: Described, is_bounded: bool) -> str:
    if entry.control != "user":
        return "" if is_bounded and entry.control == "fixed" else _WHO.get(entry.control or "", "")
    setting = f", with {code(entry.setting)}" if entry.setting else ""
    return f"You{setting}, within a fixed bound" if is_bounded else f"You{setting}"
