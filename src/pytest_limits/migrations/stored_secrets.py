"""Formats 1 and 2 could hold a secret, as a figure or in an address. None of those is printed."""

from collections.abc import Iterator

from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.figure_lists import stored
from pytest_limits.figures.secrets import (
    hides,
    holds_a_token,
    is_credential,
    may_be_secret,
    screened,
)
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.phrases import counted
from pytest_limits.repository.project import Project
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.scan.sweep.run import Sweep


def take_out(project: Project, swept: Sweep, draft: Draft) -> Iterator[Change]:
    inventory, moved, removed = draft.before, dict[str, str](), 0
    for address in (*inventory.limits, *inventory.exclusions):
        record = inventory.limits.get(address) or inventory.exclusions[address]
        new = _without_secrets(address, " ".join(record.figure or ()), project, swept)
        new = new if split(new)[1] or new == address else ""
        if new != address:
            _move(draft, address, new)
            moved |= {address: new} if new else {}
            removed += not new
    draft.redirect(moved)
    _forget_old_addresses(draft)
    for old, new in moved.items():
        yield Change("moved", new, "a part of its address may have been a secret", origin=old)
    if removed:
        detail = "they may be secrets. Git's history still has them, so change any that are"
        yield Change("removed", counted(removed, "figure"), detail)


def _without_secrets(address: str, figure: str, project: Project, swept: Sweep) -> str:
    """The address that it should have, which is none if its figure may be a secret."""
    path, symbol = split(address)
    sites = swept.records[path].sites if path in swept.records else []
    if not path or "*" in address or any(symbol in (site.symbol, *site.aliases) for site in sites):
        return address
    keys = tuple(symbol.split("."))
    if language_of(path) is not CONFIG:
        if figure.isdigit() and is_credential(name_of(address)):
            return ""
        return f"{path}:{'.'.join(key for key in keys if '/' in key or not holds_a_token(key))}"
    is_private = path not in swept.listing.tree and project.has(path)
    if is_private or hides(keys, figure):
        return ""
    # An address no longer has the signs that show a secret, such as `?key=`. The source does.
    known = [site for site in sites if site.has(Trait.SCREENED)]
    shortened = (site.symbol for site in known if _is_part_of(site.symbol.split("."), keys))
    alike = (site.symbol for site in known if (site.names[0], site.figure) == (keys[-1], figure))
    new = max(shortened, key=len, default="") or next(alike, "") or ".".join(screened(keys))
    return f"{path}:{new}"


def _is_part_of(some: list[str], keys: tuple[str, ...]) -> bool:
    rest = iter(keys)
    return all(key in rest for key in some) and some[-1] in keys[-2:]


def _move(draft: Draft, old: str, new: str) -> None:
    if old not in draft.before.limits:
        draft.remove_exclusion(old, moved_to=new if new not in draft.before.exclusions else None)
    elif not new:
        editing.remove(draft, old)
    else:
        beside = editing.entry_in(draft, new).figure if draft.has(new) else []
        entry = editing.entry_in(draft, old)
        editing.carry(draft, old, new, entry.why, with_comments=True)
        draft.set(new, "figure", stored([*beside, *entry.figure]))
        for comment in draft.comments(new):
            if old in comment:  # It says where a key came from that there is no room for.
                draft.edit_comments(("limits", new), [comment.replace(old, new)], [comment])
        draft.remove(old)


def _forget_old_addresses(draft: Draft) -> None:
    """``was`` can hold the address that an entry has moved from."""
    for address in list(draft.value_at("limits") or ()):
        was = draft.value_at("limits", address, "was") or []
        was = [was] if isinstance(was, str) else was
        if any(":" in old and may_be_secret(split(old)[1]) for old in map(str, was)):
            draft.set(address, "was", "another address")
