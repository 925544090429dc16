"""Edits to whole entries that keep every word a person wrote."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import tomli_w

from pytest_limits.figures.figure_lists import names_in, stored
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.entry import ENTRY_KEYS, TWO_VERSIONS, Entry, Writer
from pytest_limits.inventory.fields import SETTING_MARK, as_reason
from pytest_limits.phrases import distinct

# Between them these three hold an entry's reason, so they are carried as one.
_REASON_KEYS = ("why", "same_as", "inherited")
_KEYS_OF_A_USE = {
    "same_as",
    *(name for name, key in ENTRY_KEYS.items() if key.writer is Writer.SOURCE),
}
_ADDRESSES = ("same_as", "tested_by")
_Values = Mapping[str, Any]


def entry_in(draft: Draft, address: str) -> Entry:
    """As it stands after the edits so far."""
    return Entry.model_validate(draft.values(address))


def lines_of(values: _Values, names: Iterable[str]) -> list[str]:
    """Some keys of a table as TOML, to quote them."""
    stated = (name for name in names if values.get(name) or type(values.get(name)) is int)
    return [tomli_w.dumps({name: values[name]}).strip() for name in stated]


def words_in(draft: Draft, address: str) -> list[str]:
    """The lines of an entry that hold a person's words."""
    values = draft.values(address)
    written = (name for name, value in values.items() if _holds_words(name, value))
    return [*draft.comments(address), *lines_of(values, written)]


def _holds_words(name: str, value: Any) -> bool:
    """The tool fills in single names. A phrase in their place is someone's own."""
    words, writer = str(value).split(), ENTRY_KEYS[name].writer
    is_phrase = writer is Writer.EITHER and name not in _ADDRESSES and len(words) > 1
    return is_phrase or (writer is Writer.PERSON and bool(words))


def is_bare_use(draft: Draft, address: str) -> bool:
    """Whether an entry holds nothing but what ``update`` writes for a use."""
    if not draft.has(address) or draft.comments(address):
        return False
    has_only_links = draft.values(address).keys() <= _KEYS_OF_A_USE
    return has_only_links and all(map(names_in, entry_in(draft, address).figure))


def is_placeholder(draft: Draft, address: str) -> bool:
    """Whether an entry is just as ``update`` added it."""
    is_unanswered = draft.has(address) and not entry_in(draft, address).is_answered
    return is_unanswered and not words_in(draft, address)


def doubt(draft: Draft, address: str, was: Sequence[str]) -> None:
    """Record what the reason was written for, beside any earlier doubt. Only a person clears it."""
    if (earlier := entry_in(draft, address).was) != [TWO_VERSIONS]:
        draft.set(address, "was", stored(distinct([*earlier, *was])))


def doubt_figure(draft: Draft, address: str, old: Sequence[str]) -> None:
    """After several changes, ``was`` is still the first figure. It goes if that one comes back."""
    entry = entry_in(draft, address)
    if not entry.was:
        draft.set(address, "was", stored(old))
    elif sorted(entry.was) == sorted(entry.figure):
        draft.set(address, "was", None)


def settle(draft: Draft, address: str, *, with_reading: bool) -> None:
    """A person has answered for the reason. Their wording of the old figure needs its own word."""
    if with_reading or not draft.values(address).get("reading"):
        draft.set(address, "was", None)


def disinherit(draft: Draft, address: str, *, needs_reason: bool) -> None:
    entry = entry_in(draft, address)
    if entry.inherited and needs_reason and not (entry.why or entry.same_as):
        draft.set(address, "why", "", instead_of="inherited")
    elif entry.inherited:
        draft.set(address, "inherited", None)


def append(draft: Draft, address: str, name: str, text: str) -> None:
    """Write prose under a key. What is there already stays, in front of it."""
    own = draft.values(address).get(name, "").strip()
    if own and not as_reason(own):  # In front of the text, a placeholder would make that one too.
        draft.add_comments(address, [f"# {line}" for line in lines_of({name: own}, [name])])
        own = ""
    joined = own if text in own else f"{own} {text}".strip()
    draft.set(address, name, joined, instead_of="inherited" if name == "why" else None)


def carry(draft: Draft, old: str, new: str, reason: str, *, with_comments: bool) -> None:
    """Give ``new`` the text of ``old``, whose ``reason`` may be another entry's, beside its own."""
    if not draft.has(new):
        draft.copy(old, new, with_comments=with_comments)
        return
    comments, entry = draft.comments(old) if with_comments else [], entry_in(draft, old)
    sides = draft.values(old), draft.values(new)
    if entry.why or (reason and entry.same_as != new):
        append(draft, new, "why", reason)
    elif "why" in draft.values(old) and not entry.is_answered:
        disinherit(draft, new, needs_reason=True)  # A debt is carried too.
    # With these, `update` sees whether a setting that the old one read is still read.
    if settings := [SETTING_MARK + setting for setting in entry.settings]:
        draft.set(new, "reads", distinct([*entry_in(draft, new).reads, *settings]))
    draft.add_comments(new, comments + _carry_other_keys(draft, old, new))
    if any(_is_exposed(draft.values(new), *pair) for pair in (sides, sides[::-1])):
        draft.set(new, "public", False)
        draft.add_comments(new, [f"# No longer public: of this entry and {old}, only one was."])
        doubt(draft, new, [old])


def _is_exposed(joined: _Values, private: _Values, public: _Values) -> bool:
    """Whether it shows words that only the private one had, or overrules ``public = false``."""
    own = (name for name in private if public.get(name) != private[name] == joined.get(name))
    has_words = any(name != "why" and _holds_words(name, private[name]) for name in own)
    is_mixed = bool(public.get("public") and not private.get("public"))
    return is_mixed and (has_words or "public" in private)


def _carry_other_keys(draft: Draft, old: str, new: str) -> list[str]:
    """Returns comments that hold the values for which there is no room."""
    theirs, ours, comments = draft.values(old), draft.values(new), []
    for name, value in theirs.items():
        key = ENTRY_KEYS[name]
        if name in _REASON_KEYS or key.writer is Writer.SOURCE or value in ("", ours.get(name)):
            continue
        if key.is_prose and not key.public_heading:
            append(draft, new, name, value)
        elif name == "tested_by":
            draft.set(new, name, distinct([*ours.get(name, ()), *value]))
        elif name in ours:
            comments += [f"# From {old}: {line}" for line in lines_of(theirs, [name])]
        else:
            draft.set(new, name, value)
    return comments


def remove(draft: Draft, address: str) -> None:
    """An entry that restated this one takes its place, so that no shared reason is lost."""
    entry = entry_in(draft, address)
    draft.remove(address)
    for restater in draft.restaters(address):
        if is_bare_use(draft, restater):
            draft.remove(restater)
    if restaters := draft.restaters(address):
        heir, *others = restaters
        _bequeath(draft, entry, heir)
        for other in others:
            draft.set(other, "same_as", heir)


def _bequeath(draft: Draft, entry: Entry, heir: str) -> None:
    draft.set(heir, "same_as", None if entry.same_as == heir else entry.same_as)
    if entry.was:
        doubt(draft, heir, entry.was)
    if entry.why:
        append(draft, heir, "why", entry.why)
    elif not entry_in(draft, heir).is_answered:
        draft.set(heir, *(("inherited", True) if entry.inherited else ("why", "")))


def follow_setting(draft: Draft, address: str, settings: Sequence[str]) -> None:
    """Name the settings that the source reads now. A person's phrase stays, as a comment."""
    values = draft.values(address)
    if _holds_words("setting", values.get("setting", "")):
        draft.add_comments(address, [f"# {line}" for line in lines_of(values, ["setting"])])
    draft.set(address, "control", "operator" if settings else None)
    draft.set(address, "setting", ", ".join(settings) or None)


def extend_sweep(draft: Draft, name: str, items: Sequence[str]) -> None:
    """Add to a list under ``[sweep]`` those items that it lacks."""
    written = draft.value_at("sweep", name) or []
    draft.configure(("sweep",), name, [*written, *(item for item in items if item not in written)])
