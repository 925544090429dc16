"""The columns that both pages have."""

from __future__ import annotations

from collections.abc import Sequence

from pytest_limits.pages.entry_readings import Readings
from pytest_limits.pages.reading import Reading
from pytest_limits.pages.rows import Row

_SETTERS = ("user", "operator", "caller")
EFFECTS = {
    "reject": "Rejects", "checkpoint": "Saves and stops", "excerpt": "Cuts short",
    "admission": "Admits no more", "clamp": "Clamps", "expire": "Expires", "stop": "Stops",
}  # fmt: skip


def has_ranges(rows: Sequence[Row], readings: Readings) -> bool:
    """Whether a table needs that column: some bound has a default, or bounds what someone sets."""
    found = ((readings.of(at), entry) for row in rows for at, entry in row.figures.items())
    return any(at.range and (at.value or entry.control in _SETTERS) for at, entry in found)


def value_and_range(reading: Reading, *, is_split: bool) -> tuple[str, str]:
    """In a table with no column of ranges, a lone bound is the limit's value."""
    return reading if is_split else (reading.text, "")


def is_within_a_bound(row: Row, has_range: bool) -> bool:
    """Whether a user sets it, but only as far as the source allows."""
    controls = {each.control for each in row.figures.values()}
    return "user" in controls and (has_range or "fixed" in controls)


def with_value_named(rows: list[dict[str, str]], otherwise: str) -> list[dict[str, str]]:
    """Beside a column of ranges, the column of values holds their defaults."""
    name = "Default" if any(row["Range"] for row in rows) else otherwise
    return [{name if key == "Value" else key: cell for key, cell in row.items()} for row in rows]
