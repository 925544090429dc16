"""Bring ``[sweep]`` in line. It decides what is read, so this comes before the sweep."""

from collections.abc import Iterator
from functools import partial

from pytest_limits.commands.leaving_out import data_files, files_of
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.editing import extend_sweep
from pytest_limits.inventory.load import Loaded
from pytest_limits.match.excludes import stale_excludes
from pytest_limits.repository.project import Project
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, MARKUP
from pytest_limits.scan.sweep.files import Listing, list_files
from pytest_limits.scan.sweep.run import SweepOptions


def rescope(
    project: Project, how: SweepOptions, loaded: Loaded, *, is_adoption: bool
) -> tuple[Loaded, Listing, list[Change]]:
    """Also gives the files that are to be swept, which it has had to list."""
    leave_out_data = partial(_leave_out_data, project, how)
    listing, changes = list_files(project, sweep_scope(loaded.inventory)), list[Change]()
    for edit in (_follow_excludes, leave_out_data, partial(_list_languages, is_adoption)):
        changes += edit(listing, draft := Draft(loaded))
        if (edited := draft.finish()) is not loaded:
            loaded, listing = edited, list_files(project, sweep_scope(edited.inventory))
    return loaded, listing, changes


def _follow_excludes(listing: Listing, draft: Draft) -> Iterator[Change]:
    if stale := stale_excludes(listing.tree, draft.before):
        lines = map(stale.get, draft.before.sweep.exclude, draft.value_at("sweep", "exclude"))
        draft.configure(("sweep",), "exclude", list(filter(None, lines)))
    for old, new in stale.items():
        if new:
            yield Change("moved", new, f"an exclude, from {old}")
        else:
            yield Change("removed", old, "an exclude that matches nothing")


def _leave_out_data(
    project: Project, how: SweepOptions, listing: Listing, draft: Draft
) -> Iterator[Change]:
    """Before configuration is first swept, as ``init`` does."""
    if new := sorted(listing.unlisted.keys() & {CONFIG.name, MARKUP.name}):
        paths = list_files(project, sweep_scope(draft.before)._replace(languages=new)).files
        for pattern in data_files(project, paths, how):
            extend_sweep(draft, "exclude", [pattern])
            yield Change("excluded", pattern, "it is data, and no configuration")


def _list_languages(is_adoption: bool, listing: Listing, draft: Draft) -> Iterator[Change]:
    """A language that cannot be read here is excluded instead, but only at adoption."""
    for name in listing.unlisted:
        if LANGUAGES[name].is_installed:
            extend_sweep(draft, "languages", [*draft.before.sweep.languages, name])
            yield Change("added", "sweep.languages", name)
        elif is_adoption:
            extend_sweep(draft, "exclude", patterns := files_of(name))
            yield Change("excluded", " ".join(patterns), f"pytest-limits[{name}] is not installed")
