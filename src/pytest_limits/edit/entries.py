"""Edits to whole entries that keep every word a person wrote."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tomli_w

from pytest_limits.figures.figure import Figure
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import as_text

_TOOL_KEYS = {"figure", "inherited", "control", "setting", "unit"}
_PROSE = ("why", "advice")


def figure_value(figures: Sequence[Figure]) -> str | list[str]:
    return figures[0].text if len(figures) == 1 else [figure.text for figure in figures]


def stated(draft: Draft, address: str) -> list[str]:
    figure = draft.values(address)["figure"]
    return [as_text(each) for each in (figure if isinstance(figure, list) else [figure])]


def new_entry(figures: Sequence[Figure]) -> dict[str, Any]:
    """The keys that the source shows, where the figures at an address agree on them."""
    values: dict[str, Any] = {"figure": figure_value(figures)}
    for name in ("unit", "control", "setting"):
        shown = {getattr(figure, name) for figure in figures} - {""}
        if len(shown) == 1:
            values[name] = shown.pop()
    return values


def words_in(draft: Draft, address: str) -> list[str]:
    """The lines of an entry that a person wrote."""
    values = draft.values(address)
    written = [name for name in values if name not in _TOOL_KEYS and str(values[name]).strip()]
    return [*draft.comments(address), *lines_of(values, written)]


def lines_of(values: dict[str, Any], names: Sequence[str]) -> list[str]:
    return [tomli_w.dumps({name: values[name]}).strip() for name in names if values.get(name)]


def carry(draft: Draft, old: str, new: str, *, with_comments: bool) -> None:
    """Give ``new`` the text of ``old``, beside any that it has already."""
    if not draft.has(new):
        draft.copy(old, new, with_comments=with_comments)
        return
    theirs, ours = draft.values(old), draft.values(new)
    comments = draft.comments(old) if with_comments else []
    for name, value in theirs.items():
        own = ours.get(name)
        if name in ("figure", "inherited") or not value or value == own:
            continue
        if name in _PROSE:
            explain(draft, new, value, name)
        elif not own and value != new:
            draft.set(new, name, value)
        elif value != new:
            comments += [f"# From {old}: {line}" for line in lines_of(theirs, [name])]
    if theirs.get("inherited") and not any(
        draft.values(new).get(name) for name in ("why", "same_as")
    ):
        draft.set(new, "inherited", True, instead_of="why")
    draft.add_comments(new, comments)


def explain(draft: Draft, address: str, text: str, name: str = "why") -> None:
    """Write a reason. One that is there already stays, in front of it."""
    own = str(draft.values(address).get(name, "")).strip()
    joined = own if text in own else f"{own} {text}".strip()
    draft.set(address, name, joined, instead_of="inherited" if name == "why" else None)


def remove(draft: Draft, address: str, restaters: Sequence[str]) -> None:
    """The entries that shared this one's reason inherit it, so that it is not lost to them."""
    why = draft.values(address).get("why")
    draft.remove(address)
    heirs = [each for each in restaters if draft.has(each)]
    if why and heirs:
        draft.unset(heirs[0], "same_as")
        explain(draft, heirs[0], why)
        for other in heirs[1:]:
            draft.set(other, "same_as", heirs[0])
