"""``set``: write keys of entries without a prompt. All of it is written, or none."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pytest_limits.compare.drift import without
from pytest_limits.compare.restated import restatement_findings
from pytest_limits.edit.entries import lines_of
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.gate import Verdict, judge, survey
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.entry import Entry, Unswept
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.load import Loaded
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import locked
from pytest_limits.scan.sweep.run import SweepOptions

Row = Mapping[str, Any]
"""An ``address``, entry keys, and perhaps ``confirm``. None removes a key."""

# `list --format json` gives these too, so that its rows can be handed back with a `why` added.
_FROM_LIST = frozenset("""
    comment decision excluded line owes path shape source uses
""".split())  # fmt: skip
_TOOLS_OWN = ("figure", "reads")


def rows_in(file: Path) -> list[Row]:
    try:
        rows = json.loads(file.read_bytes())
    except OSError as error:
        raise LimitsError(f"{file}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise LimitsError(f"{file}: is not JSON: {error}") from None
    rows = rows.get("figures", rows) if isinstance(rows, dict) else rows
    if not isinstance(rows, list):
        raise LimitsError(f'{file}: should be a list, such as [{{"address": "...", "why": "..."}}]')
    return rows


def set_keys(
    project: Project, how: SweepOptions, rows: Sequence[Row]
) -> tuple[list[Change], Verdict]:
    with locked(project):
        loaded, selection = survey(project, how)
        problems = [(at, each) for at, row in enumerate(rows) for each in _problems(row, loaded)]
        _refuse(problems, rows)
        draft, readings = Draft(loaded), Readings(loaded.inventory, selection)
        news = [_news_in(row, loaded, readings) for row in rows]
        changes = [_write(draft, row) for row in news]
        verdict = judge(project, draft.finish(), selection.sweep)
        broken = restatement_findings(verdict.selection, verdict.loaded.inventory, {})
        messages = {each.address: each.message for each in broken}
        asked = (
            (at, normalised(row["address"])) for at, row in enumerate(rows) if row.get("same_as")
        )
        _refuse([(at, messages[address]) for at, address in asked if address in messages], rows)
        return changes, save_with_pages(loaded, verdict)


def _refuse(problems: list[tuple[int, str]], rows: Sequence[Row]) -> None:
    def place(at: int) -> str:
        address = rows[at].get("address", "") if isinstance(rows[at], dict) else ""
        return f"row {at + 1} ({address})" if rows[1:] else str(address)

    if problems:
        lines = [f"{place(at)}: {problem}" for at, problem in problems]
        raise LimitsError("\n".join([*lines, "Nothing was written."]))


def _problems(row: Any, loaded: Loaded) -> Iterator[str]:
    if not isinstance(row, dict) or not isinstance(row.get("address"), str):
        yield 'should be an object with an "address"'
        return
    address, inventory = normalised(row["address"]), loaded.inventory
    entry = inventory.described(address)
    if entry is None and row.get("excluded") is True:
        return
    if entry is None:
        near = "".join(
            f" Did you mean {at}?" for at in get_close_matches(address, inventory.limits, 1)
        )
        yield f"has no entry.{near} For a new figure, run `pytest-limits update` first."
        return
    model, old = Entry if isinstance(entry, Entry) else Unswept, entry.model_dump()
    given = {key: value for key, value in _keys(row).items() if value is not None}
    removed = {key for key, value in _keys(row).items() if value is None}
    try:
        new = model.model_validate(
            {key: at for key, at in old.items() if key not in removed} | given
        )
    except ValidationError as invalid:
        for error in invalid.errors():
            problem = (
                "is no key of an entry" if error["type"] == "extra_forbidden" else error["msg"]
            )
            yield " ".join([*map(str, error["loc"][:1]), problem.removeprefix("Value error, ")])
        return
    if isinstance(new, Entry) and (new.reads != old["reads"] or without(new.figure, old["figure"])):
        yield "figure and reads come from the source. `pytest-limits update` writes them."


def _keys(row: Row) -> dict[str, Any]:
    is_unswept = row["address"].startswith(UNSWEPT)
    passed_over = {"address", "confirm", *_FROM_LIST} - ({"path"} if is_unswept else set())
    return {key: value for key, value in row.items() if key not in passed_over}


def _news_in(row: Row, loaded: Loaded, readings: Readings) -> Row:
    """Less what the entry says already, so that a row from ``list`` undoes no other row."""
    address = normalised(row["address"])
    entry = None if row.get("excluded") is True else loaded.inventory.described(address)
    if entry is None:
        return {"address": address}
    old = entry.model_dump()
    said = {key for key, value in row.items() if key in old and old[key] == value}
    said |= {"reading"} if row.get("reading") == readings.of(address).text else set()
    return {key: value for key, value in row.items() if key not in said}


def _write(draft: Draft, row: Row) -> Change:
    address, keys = normalised(row["address"]), _keys(row)
    if not keys and not row.get("confirm"):
        return Change("kept", address, "as it was")
    if not draft.has(address):
        table = ("unswept", address.removeprefix(UNSWEPT))
        for key, value in keys.items():
            draft.configure(table, key, value)
        return Change("changed", address, ", ".join(keys))
    old = draft.values(address)
    keys = {key: value for key, value in keys.items() if key not in _TOOLS_OWN}
    is_answer = any(keys.get(key) not in (None, "", old.get(key)) for key in ("why", "same_as"))
    # A new reason does not answer for the author's wording of the old figure.
    is_reworded = "reading" in keys or not old.get("reading")
    if row.get("confirm") or (
        is_reworded and (is_answer or ("reading" in keys and not old.get("why")))
    ):
        keys["was"] = None
    if is_answer:
        keys["inherited"] = None
    written = []
    for key, value in keys.items():
        is_empty = (value is False or value in (None, [], "")) and (key, value) != ("why", "")
        if is_empty and key in old:
            draft.unset(address, key)
        elif not is_empty and value != old.get(key):
            draft.set(address, key, value)
        else:
            continue
        written.append(key)
    replaced = [
        key for key in written if key in ("why", "description", "advice", "reading", "title")
    ]
    quoted = tuple(f"before: {line}" for line in lines_of(old, replaced))
    return Change(
        "changed" if written else "kept", address, ", ".join(written) or "as it was", quoted
    )
