"""Bring ``[sweep]`` in line. It decides what is read, so this comes before the sweep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pytest_limits.compare.scope import stale_excludes
from pytest_limits.compare.selection import sweep_scope
from pytest_limits.edit.leaving_out import data_files
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, MARKUP
from pytest_limits.scan.sweep.files import Listing
from pytest_limits.scan.sweep.run import SweepOptions


def follow_excludes(listing: Listing, inventory: Inventory, draft: Draft) -> Iterator[Change]:
    stale = stale_excludes(listing, inventory)
    if stale:
        written = zip(inventory.sweep.exclude, draft.setting("sweep", "exclude"), strict=True)
        kept = [stale.get(pattern, spelled) for pattern, spelled in written]
        draft.configure(("sweep",), "exclude", [each for each in kept if each])
    for old, new in stale.items():
        yield (
            Change("moved", new, f"an exclude, from {old}")
            if new
            else Change("removed", old, "an exclude that matches nothing")
        )


def leave_out_data(
    project: Project, how: SweepOptions, listing: Listing, inventory: Inventory, draft: Draft
) -> Iterator[Change]:
    """Before configuration is first swept, as ``init`` does."""
    new = [each.name for each in (CONFIG, MARKUP) if each.name in listing.unlisted]
    if patterns := new and data_files(project, replace(sweep_scope(inventory), languages=new), how):
        draft.configure(
            ("sweep",), "exclude", [*(draft.setting("sweep", "exclude") or ()), *patterns]
        )
        yield from (
            Change("excluded", each, "it is data, and no configuration") for each in patterns
        )


def list_languages(
    listing: Listing, inventory: Inventory, draft: Draft, *, is_adoption: bool
) -> Iterator[Change]:
    """A language that cannot be read here is excluded instead, but only at adoption."""
    added = [name for name in listing.unlisted if LANGUAGES[name].is_installed]
    if added:
        draft.configure(("sweep",), "languages", [*inventory.sweep.languages, *added])
    yield from (Change("added", "sweep.languages", name) for name in added)
    for name in sorted(listing.unlisted.keys() - added) if is_adoption else ():
        patterns = [f"*{suffix}" for suffix in LANGUAGES[name].formats]
        draft.configure(
            ("sweep",), "exclude", [*(draft.setting("sweep", "exclude") or ()), *patterns]
        )
        yield Change("excluded", " ".join(patterns), f"pytest-limits[{name}] is not installed")
