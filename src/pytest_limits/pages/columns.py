"""The columns that both pages have."""

from collections.abc import Sequence

from pytest_limits.pages.markdown import Cells, table
from pytest_limits.pages.phrasing import Reading
from pytest_limits.pages.readings import reading_of
from pytest_limits.pages.rows import Row
from pytest_limits.resolve.limit import Limit, Limits

_SETTERS = ("user", "operator", "caller")


def readings_for(rows: Sequence[Row], limits: Limits) -> list[list[Reading]]:
    """For each row, one for each of its own limits.

    A table has a column of ranges if some bound has a default, or bounds what someone sets.
    Without that column, a lone bound is the limit's value.
    """
    readings = [[reading_of(limit, limits) for limit in row.own] for row in rows]
    for row, group in zip(rows, readings, strict=True):
        if any(map(_needs_a_range, row.own, group)):
            return readings
    return [[Reading(reading.text) for reading in group] for group in readings]


def _needs_a_range(limit: Limit, reading: Reading) -> bool:
    return bool(reading.range) and (bool(reading.value) or _control(limit) in _SETTERS)


def is_within_a_bound(row: Row, readings: Sequence[Reading]) -> bool:
    """Whether a user sets it, but only as far as the source allows."""
    controls = set(map(_control, row.own))
    has_range = any(reading.range for reading in readings)
    return "user" in controls and (has_range or "fixed" in controls)


def _control(limit: Limit) -> str | None:
    return limit.described.control if limit.described else None


def table_of_values(rows: Sequence[Cells], heading: str) -> str:
    """``heading`` is for the column "Value". Beside a column of ranges, it holds their defaults."""
    names = {"Value": "Default" if any(row["Range"] for row in rows) else heading}
    return table([{names.get(name, name): cell for name, cell in row.items()} for row in rows])
