"""What ``doctor`` prints."""

from collections.abc import Iterator, Sequence
from typing import Any

from pytest_limits.commands.doctor import Checked, Diagnosis
from pytest_limits.pages.readings import reading_of_site
from pytest_limits.phrases import counted
from pytest_limits.render.as_json import dumps
from pytest_limits.resolve.limit import Limits


def as_text(diagnosis: Diagnosis, limits: Limits) -> Iterator[str]:
    settings = diagnosis.settings
    rows = [(setting.name, *_readings(setting, limits), setting.problem) for setting in settings]
    if rows:
        yield from _columns([("Setting", "Default", "In force", ""), *dict.fromkeys(rows)])
        yield ""
    yield from diagnosis.broken_rules
    for name, meant in diagnosis.near_misses.items():
        yield f"{name} is set, but nothing reads it. Did you mean {meant}?"
    faulty = {setting.name for setting in settings if setting.problem}
    problems = len(faulty) + len(diagnosis.broken_rules)
    total = counted(len({setting.name for setting in settings}), "setting")
    yield f"doctor: {counted(problems, 'problem') if problems else 'ok'}, {total}"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_json(diagnosis: Diagnosis, limits: Limits) -> str:
    misses = [{"variable": name, "setting": meant} for name, meant in diagnosis.near_misses.items()]
    settings = [_row(setting, limits) for setting in diagnosis.settings]
    problems = {"broken_rules": diagnosis.broken_rules, "near_misses": misses}
    return dumps({"ok": diagnosis.is_healthy, "settings": settings, **problems})


def _row(setting: Checked, limits: Limits) -> dict[str, Any]:
    default, in_force = _readings(setting, limits)
    return {
        "setting": setting.name,
        "address": setting.default.address,
        "default": default,
        "in_force": in_force,
        "is_set": setting.in_force is not None,
        "problem": setting.problem or None,
    }


def _readings(setting: Checked, limits: Limits) -> tuple[str, str]:
    """Its default, and what is in force."""
    default = reading_of_site(setting.default, limits).value
    if setting.in_force:
        return default, reading_of_site(setting.in_force, limits).value
    return default, "unknown" if setting.problem else default
