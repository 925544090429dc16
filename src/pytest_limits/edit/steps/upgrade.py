"""Bring an inventory of format 1 to format 2. The other steps add what only format 2 records."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.figures.address import split
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.scan.sweep.ignoring import excluder
from pytest_limits.scan.sweep.kinds import DEFAULTS

# What else `init` wrote under `exclude` in format 1, which `exclude_if` now covers.
_FORMER_DEFAULTS = ("/dist/", "**/dist/**/*js", "*.min.js", "*.min.mjs", "*.bundle.js")


def exclude_by_kind(inventory: Inventory, draft: Draft) -> Iterator[Change]:
    """The patterns that ``init`` wrote went by name alone, and so could hide shipped code."""
    defaults = {each for patterns in DEFAULTS.values() for each in patterns if each[-2:] != "js"}
    written = draft.setting("sweep", "exclude") or []
    # Someone who left one of these out, or wrote the list by hand, meant it as it stands.
    is_inits = {"conftest.py", "**/alembic/versions/", "_vendored/"} <= set(written)
    if is_inits and not inventory.sweep.exclude_if:
        moved = defaults | set(_FORMER_DEFAULTS)
        draft.configure(("sweep",), "exclude", [each for each in written if each not in moved])
        for kind, patterns in DEFAULTS.items():
            kept = [
                each for each in patterns if each in written or _is_safe_to_add(each, inventory)
            ]
            draft.configure(("sweep", "exclude_if"), kind, kept)
        yield Change("changed", "sweep.exclude", "init's patterns now go by what a file is")


def _is_safe_to_add(pattern: str, inventory: Inventory) -> bool:
    """It must not undo a person's edit, nor hide a file that has entries."""
    paths = {split(address)[0] for address in inventory.limits}
    hides = not pattern.endswith("js") and any(map(excluder([pattern]), paths))
    return not (hides or _was_always_written(pattern))


def _was_always_written(pattern: str) -> bool:
    """If such a pattern is missing, a person took it out."""
    return pattern.endswith("/") and pattern not in (
        "__tests__/",
        "__mocks__/",
        "/e2e/",
        "cypress/",
        "dist/",
    )


def excuse_defaults(inventory: Inventory, draft: Draft) -> Iterator[Change]:
    if "implicit" not in inventory.sweep.reason_optional:
        written = draft.setting("sweep", "reason_optional") or []
        draft.configure(("sweep",), "reason_optional", [*written, "implicit"])
        yield Change("added", "sweep.reason_optional", "implicit, for libraries' own defaults")


def finish(inventory: Inventory, draft: Draft) -> Iterator[Change]:
    """The public page printed ``why``. It now prints ``description``, so that gets a copy."""
    for address, entry in inventory.limits.items():
        if (
            inventory.is_outdated
            and entry.public
            and not entry.description
            and (why := inventory.reason_for(address))
        ):
            draft.set(address, "description", why)
    for name, other in inventory.unswept.items():
        if inventory.is_outdated and other.public and other.why and not other.description:
            draft.configure(("unswept", name), "description", other.why)
    draft.configure((), "format", FORMAT)
    yield Change("changed", "format", f"from {inventory.format} to {FORMAT}")
