"""The columns that both pages have."""

from __future__ import annotations

from pytest_limits.inventory.model import Described
from pytest_limits.page.reading import Reading
from pytest_limits.page.rows import Row

EFFECTS = {
    "reject": "Rejects", "checkpoint": "Saves and stops", "excerpt": "Cuts short",
    "admission": "Admits no more", "clamp": "Clamps", "expire": "Expires", "stop": "Stops",
}  # fmt: skip


def value_and_range(reading: Reading, entry: Described) -> tuple[str, str]:
    """A lone bound is the limit's value, unless it bounds what someone may set."""
    is_range = reading.value or entry.control in ("user", "operator", "caller")
    return (reading.value, reading.range) if is_range else (reading.range, "")


def is_within_a_bound(row: Row, has_range: bool) -> bool:
    """Whether a user sets it, but only as far as the source allows."""
    controls = {each.control for each in row.figures.values()}
    return "user" in controls and (has_range or "fixed" in controls)


def with_value_named(rows: list[dict[str, str]], otherwise: str) -> list[dict[str, str]]:
    """Beside a column of ranges, the column of values holds their defaults."""
    name = "Default" if any(row["Range"] for row in rows) else otherwise
    return [{name if key == "Value" else key: cell for key, cell in row.items()} for row in rows]
