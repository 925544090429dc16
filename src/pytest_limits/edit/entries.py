"""Edits to whole entries that keep every word a person wrote."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import tomli_w

from pytest_limits.compare.selection import Selection
from pytest_limits.compare.settings import shown_settings
from pytest_limits.compare.worth import found_reads, names_in
from pytest_limits.figures.address import normalised
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.fields import SETTING_MARK, as_text
from pytest_limits.resolve.site import Figure

_WORDLESS_KEYS = {
    "figure",
    "inherited",
    "same_as",
    "reads",
    "was",
    "control",
    "setting",
    "unit",
    "order",
}


def figure_value(figures: Sequence[Figure]) -> str | list[str]:
    return figures[0].text if len(figures) == 1 else [figure.text for figure in figures]


def stated(draft: Draft, address: str) -> list[str]:
    return _texts(draft.values(address)["figure"])


def _texts(value: Any) -> list[str]:
    return [as_text(each) for each in (value if isinstance(value, list) else [value])]


def new_entry(figures: Sequence[Figure], selection: Selection) -> dict[str, Any]:
    """The keys that the source shows, where the figures at an address agree on them."""
    values: dict[str, Any] = {"figure": figure_value(figures)}
    own = [each for each in figures if not each.is_use]
    # A use takes its unit from its constant. Only a setting that it reads is its own.
    for name in ("unit", "control", "setting"):
        shown = {
            getattr(each, name) for each in figures if each in own or each.control == "operator"
        }
        if len(shown := shown - {""}) == 1:
            values[name] = shown.pop()
    return values | links_of(figures, selection)


def links_of(figures: Sequence[Figure], selection: Selection) -> dict[str, Any]:
    """``same_as`` for a use of one constant, and ``reads`` for whatever else the figures read."""
    constants = found_reads(figures, selection)
    values: dict[str, Any] = {}
    if len(constants) == 1 and all(each.is_use for each in figures):
        values["same_as"] = constants.popitem()[0]
    reads = [f"{address} = {value}" if value else address for address, value in constants.items()]
    # A flag is its own address, so renaming it is seen anyway.
    settings = shown_settings([each for each in figures if each.shape != "option"])
    reads += (SETTING_MARK + each for each in settings)
    return values | ({"reads": reads} if reads else {})


def doubt(draft: Draft, address: str, was: Sequence[str]) -> None:
    """Record what the reason was written for. After several changes, that is still the first."""
    earlier = draft.values(address).get("was")
    if earlier is None:
        draft.set(address, "was", was[0] if len(was) == 1 else list(was))
    elif sorted(_texts(earlier)) == sorted(stated(draft, address)):
        draft.unset(address, "was")


def is_bare_use(draft: Draft, address: str) -> bool:
    """Whether an entry holds nothing but what ``update`` writes for a use."""
    if not draft.has(address) or draft.comments(address):
        return False
    keys = draft.values(address).keys()
    return keys <= {"figure", "same_as", "reads"} and all(
        names_in([at]) for at in stated(draft, address)
    )


def words_in(draft: Draft, address: str) -> list[str]:
    """The lines of an entry that hold a person's words."""
    values = draft.values(address)
    texts = {name: str(value).strip() for name, value in values.items() if value}
    # The tool fills in single names. A phrase under any key is someone's own.
    written = [
        name
        for name, text in texts.items()
        if text and (name not in _WORDLESS_KEYS or (name in ("setting", "unit") and " " in text))
    ]
    return [*draft.comments(address), *lines_of(values, written)]


def is_placeholder(draft: Draft, address: str) -> bool:
    """Whether an entry is just as ``update`` added it."""
    return draft.has(address) and not is_excused(draft, address) and not words_in(draft, address)


def is_excused(draft: Draft, address: str) -> bool:
    values = draft.values(address)
    return bool(values.get("why", "").strip() or values.get("same_as") or values.get("inherited"))


def lines_of(values: dict[str, Any], names: Sequence[str]) -> list[str]:
    return [tomli_w.dumps({name: values[name]}).strip() for name in names if values.get(name)]


def carry(draft: Draft, old: str, new: str, reason: str, *, with_comments: bool) -> None:
    """Give ``new`` the text of ``old``, whose ``reason`` may be another entry's, beside its own."""
    if not draft.has(new):
        draft.copy(old, new, with_comments=with_comments)
        return
    theirs, ours = draft.values(old), draft.values(new)
    comments = draft.comments(old) if with_comments else []
    if reason and theirs.get("same_as") != new:
        explain(draft, new, reason)
    elif "why" in theirs and not is_excused(draft, old):
        disinherit(draft, new, is_optional=False)
    for name, value in theirs.items():
        if name in ("figure", "inherited", "why", "same_as", "reads") or value in (
            "",
            ours.get(name),
        ):
            continue
        if name == "advice":
            explain(draft, new, value, name)
        elif name in ours:
            comments += [f"# From {old}: {line}" for line in lines_of(theirs, [name])]
        else:
            draft.set(new, name, value)
    draft.add_comments(new, comments)


def disinherit(draft: Draft, address: str, *, is_optional: bool) -> None:
    values = draft.values(address)
    if values.get("inherited"):
        if is_optional or values.get("why") or values.get("same_as"):
            draft.unset(address, "inherited")
        else:
            draft.set(address, "why", "", instead_of="inherited")


def explain(draft: Draft, address: str, text: str, name: str = "why") -> None:
    """Write a reason. One that is there already stays, in front of it."""
    own = str(draft.values(address).get(name, "")).strip()
    joined = own if text in own else f"{own} {text}".strip()
    draft.set(address, name, joined, instead_of="inherited" if name == "why" else None)


def remove(draft: Draft, address: str) -> None:
    """An entry that restated this one takes its place, so that no shared reason is lost."""
    values = draft.values(address)
    draft.remove(address)
    for use in [each for each in draft.restaters(address) if is_bare_use(draft, each)]:
        draft.remove(use)
    if not (heirs := draft.restaters(address)):
        return
    first, *others = heirs
    if values.get("same_as") and normalised(values["same_as"]) != first:
        draft.set(first, "same_as", values["same_as"])
    else:
        draft.unset(first, "same_as")
    if values.get("why", "").strip():
        explain(draft, first, values["why"])
    elif not is_excused(draft, first):
        draft.set(first, *(("inherited", True) if values.get("inherited") else ("why", "")))
    for other in others:
        draft.set(other, "same_as", first)
