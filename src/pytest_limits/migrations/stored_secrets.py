"""Formats 1 and 2 could hold a secret, as a figure or in an address. None of those is printed."""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import Any

from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.secrets import hides, is_credential, screened, screened_in_code
from pytest_limits.figures.tokens import holds_a_token, may_be_secret
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.entry import Unswept
from pytest_limits.migrations.respelling import move_figure
from pytest_limits.repository.project import Project
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sweep.run import Sweep

_ANOTHER_ADDRESS = "another address"
_KEPT = Unswept.model_fields.keys() - {"public"}


def take_out(project: Project, swept: Sweep, draft: Draft) -> Iterator[Change]:
    inventory, moved = draft.before, dict[str, str]()
    for address in (*inventory.limits, *inventory.exclusions):
        record = inventory.limits.get(address) or inventory.exclusions[address]
        new = _without_secrets(address, " ".join(record.figure or ()), project, swept)
        if new == address:
            continue
        if split(new)[1]:
            moved[address] = _move(draft, address, new)
            yield Change("moved", new, "a part of its address may be a secret", origin=address)
        else:
            yield _remove(draft, address, record.figure or ())
    draft.redirect(moved)
    _forget_old_addresses(draft)


def _without_secrets(address: str, figure: str, project: Project, swept: Sweep) -> str:
    """The address that it should have, which is none if its figure may be a secret."""
    path, symbol = split(address)
    sites = swept.records[path].sites if path in swept.records else []
    if not path or "*" in address or any(symbol in (site.symbol, *site.aliases) for site in sites):
        return address
    keys, is_code = tuple(re.split("[./]", symbol)), language_of(path) is not CONFIG
    if is_code and figure.removeprefix("== ").isdigit() and is_credential(name_of(address)):
        return ""
    if is_code:
        secret = {*keys} - {*filterfalse(holds_a_token, screened_in_code(keys))}
        alike = (site.symbol for site in sites if site.figure == figure and _is_alike(site, keys))
        rest = re.sub(
            r"[^./]+\.?", lambda key: "" if key[0].rstrip(".") in secret else key[0], symbol
        )
        return f"{path}:{next(alike, rest.rstrip('.'))}" if secret else address
    is_private = path not in swept.listing.tree and project.has(path)
    if is_private or hides(keys, figure):
        return ""
    # An address no longer has the signs that show a secret, such as `?key=`. The source does.
    known = [site for site in sites if site.has(Trait.SCREENED)]
    known = [site for site in known if not set(keys) <= set(site.symbol.split("."))]
    shortened = [site for site in known if _is_part_of(site.symbol.split("."), keys)]
    alike = (site.symbol for site in known if site.figure == figure and _is_alike(site, keys))
    fitting = (site.symbol for site in shortened if site.figure == figure or _is_alike(site, keys))
    new = max(fitting, key=len, default="") or next(alike, "")
    return f"{path}:{new or '.'.join(screened(keys))}"


def _is_alike(site: Site, keys: tuple[str, ...]) -> bool:
    own = re.split("[./]", site.symbol)
    return own[0] == keys[0] and own[-1] in keys[-2:]


def _is_part_of(some: list[str], keys: tuple[str, ...]) -> bool:
    rest = iter(keys)
    return all(key in rest for key in some)


def _move(draft: Draft, old: str, new: str) -> str:
    if old not in draft.before.limits:
        draft.remove_exclusion(old, moved_to=new if new not in draft.before.exclusions else None)
        return new
    is_shared = draft.has(new)
    for figure in draft.before.limits[old].figure:
        move_figure(draft, old, figure, new, figure)
    if is_shared and editing.entry_in(draft, new).why:
        editing.doubt(draft, new, [_ANOTHER_ADDRESS])
    for comment in draft.comments(new):
        if old in comment:  # It says where a key came from that there is no room for.
            draft.edit_comments(("limits", new), [comment.replace(old, new)], [comment])
    return new


def _remove(draft: Draft, address: str, figures: Sequence[str]) -> Change:
    """A person's words stay, under ``[unswept]`` and without the figure."""
    path, symbol = split(address)
    shown = f"{path}:{'.'.join(screened(tuple(symbol.split('.'))))}"
    detail = "its figure may be a secret. Git's history still has it"
    if address not in draft.before.limits:
        draft.remove_exclusion(address)
    elif not editing.words_in(draft, address):
        editing.remove(draft, address)
    else:
        name = re.sub(r"\W+", "-", shown).strip("-")
        while draft.value_at("unswept", name):
            name += "-"
        kept = {key: draft.values(address)[key] for key in draft.values(address) if key in _KEPT}
        draft.create(("unswept", name), _masked(kept, figures) | {"figure": "not kept"})
        draft.edit_comments(("unswept", name), add=_masked(draft.comments(address), figures))
        editing.remove(draft, address)
        detail += f", and unswept.{name} has its reason"
    return Change("removed", shown, detail)


def _masked(value: Any, figures: Sequence[str]) -> Any:
    if isinstance(value, dict):
        return {key: _masked(inner, figures) for key, inner in value.items()}
    if isinstance(value, list):
        return [_masked(item, figures) for item in value]
    for figure in figures if isinstance(value, str) else ():
        value = re.sub(rf"\b{re.escape(figure)}\b", "...", value)
    return value


def _forget_old_addresses(draft: Draft) -> None:
    """``was`` can hold the address that an entry has moved from."""
    for address in list(draft.value_at("limits") or ()):
        was = draft.value_at("limits", address, "was") or []
        was = [was] if isinstance(was, str) else was
        if any(":" in old and may_be_secret(split(old)[1]) for old in map(str, was)):
            draft.set(address, "was", _ANOTHER_ADDRESS)
