"""``set``: write keys of entries without a prompt. All of it is written, or none."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pytest_limits.amounts.restating import same_as_problem
from pytest_limits.commands.saving import Edited
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.figures.figure_lists import without
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.editing import lines_of, settle
from pytest_limits.inventory.entry import ENTRY_KEYS, Entry, Unswept, Writer
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.pages.readings import reading_of
from pytest_limits.phrases import did_you_mean
from pytest_limits.resolve.limit import Limit, Limits

Request = Mapping[str, Any]
"""An ``address``, entry keys, and perhaps ``confirm``. None removes a key."""

# `list --format json` gives these too, so that its rows can be handed back with a `why` added.
NOT_KEYS = frozenset("""
    address comment confirm decision excluded line owes path shape source span uses
""".split())  # fmt: skip


def content_of(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise LimitsError(f"{file}: cannot be read: {error.strerror}") from None


def requests_in(file: Path) -> list[Request]:
    try:
        rows = json.loads(content_of(file))
    except (ValueError, RecursionError) as error:
        raise LimitsError(f"{file}: is not JSON: {error}") from None
    rows = rows.get("figures", rows) if isinstance(rows, dict) else rows
    if not isinstance(rows, list):
        raise LimitsError(f'{file}: should be a list, such as [{{"address": "...", "why": "..."}}]')
    return rows


def set_keys(survey: Survey, requests: Sequence[Request]) -> Edited:
    _refuse(requests, (_problems(request, survey.limits) for request in requests))
    draft = Draft(survey.loaded)
    changes = [_write(draft, request, survey.limits) for request in requests]
    after = survey.with_inventory(draft.finish())
    _refuse(requests, (_broken_claim(request, after.limits) for request in requests))
    return Edited(after, changes)


def _refuse(requests: Sequence[Request], problems: Iterable[Iterable[str]]) -> None:
    """``problems`` has those of each request."""
    lines: list[str] = []
    for number, (request, own) in enumerate(zip(requests, problems, strict=True), 1):
        address = request.get("address", "") if isinstance(request, dict) else ""
        place = f"row {number} ({address})" if len(requests) > 1 else address
        lines += (f"{place}: {problem}" for problem in own)
    if lines:
        raise LimitsError("\n".join([*lines, "Nothing was written."]))


def _problems(request: Any, limits: Limits) -> Iterator[str]:
    if not isinstance(request, dict) or not isinstance(request.get("address"), str):
        yield 'should be an object with an "address"'
        return
    limit = limits.at(normalised(request["address"]))
    if limit.described:
        yield from _invalid_keys(limit.described, _keys(request, limit))
    elif request.get("excluded") is not True:
        hint = did_you_mean(limit.address, limits.inventory.limits)
        yield f"has no entry.{hint} For a new figure, run `pytest-limits update` first."


def _invalid_keys(entry: Entry | Unswept, keys: Request) -> Iterator[str]:
    kept = {name: value for name, value in entry.model_dump().items() if name not in keys}
    given = {name: value for name, value in keys.items() if value is not None}
    try:
        new = type(entry).model_validate(kept | given)
    except ValidationError as invalid:
        for error in invalid.errors():
            is_unknown = error["type"] == "extra_forbidden"
            problem = "is no key of an entry" if is_unknown else error["msg"]
            yield " ".join([*map(str, error["loc"][:1]), problem.removeprefix("Value error, ")])
    else:
        if isinstance(new, Entry) and isinstance(entry, Entry) and _edits_the_source(entry, new):
            yield "figure and reads come from the source. `pytest-limits update` writes them."


def _edits_the_source(old: Entry, new: Entry) -> bool:
    """A row of ``list`` has only one of its entry's figures."""
    return new.reads != old.reads or bool(without(new.figure, old.figure))


def _broken_claim(request: Request, limits: Limits) -> Iterator[str]:
    limit = limits.at(normalised(request["address"]))
    if request.get("same_as") and limit.sites and (problem := same_as_problem(limit, limits)):
        yield problem


def _keys(request: Request, limit: Limit) -> dict[str, Any]:
    ignored = NOT_KEYS - {"path"} if limit.unswept else NOT_KEYS
    return {name: value for name, value in request.items() if name not in ignored}


def _write(draft: Draft, request: Request, limits: Limits) -> Change:
    limit = limits.at(normalised(request["address"]))
    if not limit.described or request.get("excluded") is True:
        return Change("kept", limit.address, "as it was")
    # Less what the entry says already, so that one row from `list` undoes no other.
    said = [*limit.described.model_dump().items(), ("reading", reading_of(limit, limits).text)]
    keys = dict(pair for pair in _keys(request, limit).items() if pair not in said)
    if limit.entry:
        return _write_entry(draft, limit.address, keys, is_confirmed=request.get("confirm") is True)
    for name, value in (keys | {"inherited": None} if keys.get("why") else keys).items():
        draft.configure(("unswept", limit.address.removeprefix(UNSWEPT)), name, value)
    return _change(limit.address, list(keys), limit.described.model_dump())


def _write_entry(draft: Draft, address: str, keys: Request, *, is_confirmed: bool) -> Change:
    old = draft.values(address)
    answers = ((keys.get(name) or "", old.get(name, "")) for name in ("why", "same_as"))
    is_answer = any(given.split() not in ([], before.split()) for given, before in answers)
    for name, value in ({**keys, "inherited": None} if is_answer else keys).items():
        value = None if _is_blank(name, value) else value
        if value != old.get(name) and ENTRY_KEYS[name].writer is not Writer.SOURCE:
            draft.set(address, name, value)
    if is_confirmed or is_answer or ("reading" in keys and not old.get("why")):
        settle(draft, address, with_reading=is_confirmed or "reading" in keys)
    new = draft.values(address)
    written = [name for name in {**keys, **old} if new.get(name) != old.get(name)]
    return _change(address, written, old)


def _is_blank(name: str, value: Any) -> bool:
    """A blank key is removed. An empty ``why`` stays, as the place to write the reason."""
    return value is False or value == [] or (value == "" and name != "why")


def _change(address: str, written: list[str], old: Mapping[str, Any]) -> Change:
    if not written:
        return Change("kept", address, "as it was")
    personal = [name for name, key in ENTRY_KEYS.items() if key.writer is Writer.PERSON]
    replaced = lines_of(old, (name for name in written if name in personal))
    quoted = tuple(f"before: {line}" for line in replaced)
    return Change("changed", address, ", ".join(written), quoted)
