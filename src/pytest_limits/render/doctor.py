"""What ``doctor`` prints."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pytest_limits.compare.doctor import Checked, Diagnosis
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.render.data import dumps
from pytest_limits.render.text import columns, counted


def as_text(diagnosis: Diagnosis, readings: Readings) -> Iterator[str]:
    rows = _rows(diagnosis, readings)
    if rows:
        cells = ([at["setting"], at["default"], at["in_force"], at["problem"] or ""] for at in rows)
        yield from columns(
            [["Setting", "Default", "In force", ""], *dict.fromkeys(map(tuple, cells))]
        )
        yield ""
    yield from diagnosis.broken_rules
    for name, meant in diagnosis.near_misses.items():
        yield f"{name} is set, but nothing reads it. Did you mean {meant}?"
    faults = {each.name for each in diagnosis.settings if each.problem}
    problems = len(faults) + len(diagnosis.broken_rules)
    total = counted(len({each.name for each in diagnosis.settings}), "setting")
    yield f"doctor: {counted(problems, 'problem') if problems else 'ok'}, {total}"


def as_json(diagnosis: Diagnosis, readings: Readings) -> str:
    misses = [{"variable": name, "setting": meant} for name, meant in diagnosis.near_misses.items()]
    return dumps(
        {
            "ok": diagnosis.is_healthy,
            "settings": _rows(diagnosis, readings),
            "broken_rules": diagnosis.broken_rules,
            "near_misses": misses,
        }
    )


def _rows(diagnosis: Diagnosis, readings: Readings) -> list[dict[str, Any]]:
    def row(each: Checked) -> dict[str, Any]:
        default = readings.of_figure(each.default).value
        in_force = readings.of_figure(each.in_force).value if each.in_force else default
        return {
            "setting": each.name,
            "address": each.default.address,
            "default": default,
            "in_force": "unknown" if each.problem and not each.in_force else in_force,
            "is_set": each.in_force is not None,
            "problem": each.problem or None,
        }

    return list(map(row, diagnosis.settings))
