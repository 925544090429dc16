"""Settle the conflict markers in an inventory. Both sides' entries stay, and so do their words."""

from __future__ import annotations

import codecs
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tomli_w

from pytest_limits.edit import entries
from pytest_limits.errors import LimitsError
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.entry import TWO_VERSIONS
from pytest_limits.inventory.load import Loaded, load, parse
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.repository.conflicts import side_of
from pytest_limits.repository.git import git
from pytest_limits.repository.project import Project
from pytest_limits.toml_statements import statements

Values = dict[str, Any]
_BOTH = "{} (The other side:) {}"
_JOINED = ("why", "description", "advice")
_FROM_SOURCE = ("figure", "reads", "was", "inherited")


def load_merged(project: Project) -> tuple[Loaded, list[Change]]:
    content = project.read(project.inventory.name) or b""
    text = content.decode("utf-8-sig", "surrogateescape")
    if side_of(text, "ours") is None:
        return load(project), []
    bom = codecs.BOM_UTF8 * content.startswith(codecs.BOM_UTF8)
    name = project.inventory.name

    def side(which: str) -> Loaded:
        written = (side_of(text, which) or "").encode(errors="surrogateescape")
        return parse(f"{name}, in {which} version" if which != "ours" else name, bom + written)

    ours, theirs = side("ours"), side("theirs")
    base: Values = {}
    with suppress(LimitsError):
        staged = f":1:{project.from_root(name)}"
        base = (
            side("base")
            if side_of(text, "base")
            else parse(name, git(project.root, "cat-file", "blob", staged))
        ).data
    draft = Draft(ours)
    changes = [*_entries(draft, Draft(theirs), theirs, base), *_tables(draft, ours, theirs, base)]
    merged = _with_the_rest(draft.finish(), theirs, base)
    rules = Counter(
        (each.stated, each.left_part, each.right_part) for each in merged.inventory.coupled
    )
    twice = (stated for (stated, *_), count in rules.items() if count > 1)
    changes += (Change("kept", each, "a rule with each side's reason. Keep one") for each in twice)
    return merged, [Change("merged", name, "both sides of each conflict are kept"), *changes]


def _entries(draft: Draft, other: Draft, theirs: Loaded, base: Values) -> Iterator[Change]:
    for address in theirs.inventory.limits:
        values, old = other.values(address), base.get("limits", {}).get(address, {})
        if not draft.has(address):
            if values == old:
                continue  # This side removed or moved it, and the other left it as it was.
            draft.add(address, values)
        elif disputed := _entry(draft, address, values, old):
            draft.set(address, "was", TWO_VERSIONS)
            yield Change("changed", address, f"both sides changed its {' and '.join(disputed)}")
        if more := [at for at in other.comments(address) if at not in draft.comments(address)]:
            draft.add_comments(address, more)


def _entry(draft: Draft, address: str, theirs: Values, base: Values) -> list[str]:
    """Returns the keys that each side gave other words."""
    ours, disputed = draft.values(address), []
    # A figure stays with the reason that was written for it, and `update` then asks if it differs.
    rewritten = [
        side for side in (ours, theirs) if side.get("why") and side["why"] != base.get("why")
    ]
    for key in {**ours, **theirs}:
        own, other, old = ours.get(key), theirs.get(key), base.get(key)
        if key in _FROM_SOURCE and len(rewritten) == 1:
            value = rewritten[0].get(key)
        elif own == other or (base and other == old):
            value = own
        elif (base and own == old) or not own:
            value = other
        elif not other or key in _FROM_SOURCE:
            value = own
        else:
            disputed.append(key)
            value = _BOTH.format(own, other) if key in _JOINED else own
            notes = [] if key in _JOINED else entries.lines_of(theirs, [key])
            draft.add_comments(address, [f"# The other side had: {each}" for each in notes])
        if value is None and key in ours:
            draft.unset(address, key)
        elif value != own:
            draft.set(address, key, value)
    return disputed


def _tables(draft: Draft, ours: Loaded, theirs: Loaded, base: Values) -> Iterator[Change]:
    """Everything but the entries and the rules."""
    waiting: list[tuple[tuple[str, ...], Values, Values, Values]] = [
        ((), ours.data, theirs.data, base)
    ]
    while waiting:
        table, own, other, old = waiting.pop()
        for key, value in other.items():
            mine = own.get(key)
            if value in (mine, old.get(key)) or (not table and key in ("limits", "coupled")):
                continue
            is_disputed = mine not in (None, old.get(key))
            if table == (EXCLUSIONS,):
                is_joined = is_disputed and isinstance(mine, str) and isinstance(value, str)
                notes = [f"# The other side had: {mine}"] * (is_disputed and not is_joined)
                draft.exclude(key, f"{mine}; {value}" if is_joined else value, notes)
            elif isinstance(value, dict):
                waiting.append(((*table, key), mine or {}, value, old.get(key, {})))
                continue
            elif not is_disputed:
                draft.configure(table, key, value)
            elif isinstance(value, list) and isinstance(mine, list):
                draft.configure(table, key, _merged_list(mine, value, old.get(key, [])))
                continue
            elif key in _JOINED or table == ("page", "sections"):
                draft.configure(table, key, _BOTH.format(mine, value))
            else:
                raise LimitsError(
                    f"{ours.name}: both sides changed {'.'.join((*table, key))}. Keep one."
                )
            if is_disputed:
                yield Change(
                    "changed", ".".join((*table, key)), "both sides' words are kept. Read them"
                )


def _merged_list(ours: list[Any], theirs: list[Any], base: list[Any]) -> list[Any]:
    """What either side added, less what either side removed."""
    kept = [each for each in ours if each in theirs or each not in base]
    return [*kept, *(each for each in theirs if each not in ours and each not in base)]


def _with_the_rest(merged: Loaded, theirs: Loaded, base: Values) -> Loaded:
    """The other side's new rules, and any comment of theirs that has found no place."""
    known = [*merged.data.get("coupled", ()), *base.get("coupled", ())]
    rules = (each for each in theirs.data.get("coupled", ()) if each not in known)
    comments = (
        at for each in statements(theirs.text) for at in each.comments if at not in merged.text
    )
    blocks = [
        *(f"[[coupled]]\n{tomli_w.dumps(each)}" for each in rules),
        "".join(f"{at}\n" for at in comments),
    ]
    added = "".join(f"\n{each}" for each in blocks if each)
    newline = "\r\n" if "\r\n" in merged.text else "\n"
    return parse(merged.name, merged.content + added.replace("\n", newline).encode())
