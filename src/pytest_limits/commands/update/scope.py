"""Bring ``[sweep]`` in line. It decides what is read, so this comes before the sweep."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_limits.commands.leaving_out import data_files, files_of
from pytest_limits.commands.update.step import UpdateOptions
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.editing import extend_sweep
from pytest_limits.inventory.load import Loaded
from pytest_limits.match.excludes import stale_excludes
from pytest_limits.repository.project import Project
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, MARKUP
from pytest_limits.scan.sweep.files import Listing, list_files
from pytest_limits.scan.sweep.run import SweepOptions


def rescope(
    project: Project, how: SweepOptions, loaded: Loaded, options: UpdateOptions
) -> tuple[Loaded, Listing, list[Change]]:
    """Also gives the files that are to be swept, which it has had to list."""
    scope = _Rescoping(project, how, loaded, options)
    changes: list[Change] = []
    for edit in (scope.follow_excludes, scope.leave_out_data, scope.list_languages):
        changes += edit(draft := Draft(scope.loaded))
        scope.accept(draft.finish())
    return scope.loaded, scope.listing, changes


class _Rescoping:
    def __init__(
        self, project: Project, how: SweepOptions, loaded: Loaded, options: UpdateOptions
    ) -> None:
        self.project, self.how, self.loaded, self.options = project, how, loaded, options
        self.listing = list_files(project, sweep_scope(loaded.inventory))

    def accept(self, edited: Loaded) -> None:
        if edited is not self.loaded:
            self.loaded = edited
            self.listing = list_files(self.project, sweep_scope(edited.inventory))

    def follow_excludes(self, draft: Draft) -> Iterator[Change]:
        inventory = self.loaded.inventory
        if stale := stale_excludes(self.listing.tree, inventory):
            lines = map(stale.get, inventory.sweep.exclude, draft.setting("sweep", "exclude"))
            draft.configure(("sweep",), "exclude", list(filter(None, lines)))
        for old, new in stale.items():
            if new:
                yield Change("moved", new, f"an exclude, from {old}")
            else:
                yield Change("removed", old, "an exclude that matches nothing")

    def leave_out_data(self, draft: Draft) -> Iterator[Change]:
        """Before configuration is first swept, as ``init`` does."""
        if new := sorted(self.listing.unlisted.keys() & {CONFIG.name, MARKUP.name}):
            scope = replace(sweep_scope(self.loaded.inventory), languages=new)
            patterns = data_files(self.project, list_files(self.project, scope).files, self.how)
            extend_sweep(draft, "exclude", patterns)
            for pattern in patterns:
                yield Change("excluded", pattern, "it is data, and no configuration")

    def list_languages(self, draft: Draft) -> Iterator[Change]:
        """A language that cannot be read here is excluded instead, but only at adoption."""
        for name in self.listing.unlisted:
            if LANGUAGES[name].is_installed:
                extend_sweep(draft, "languages", [name], self.loaded.inventory.sweep.languages)
                yield Change("added", "sweep.languages", name)
            elif self.options.inherit:
                extend_sweep(draft, "exclude", files_of(name))
                cause = f"pytest-limits[{name}] is not installed"
                yield Change("excluded", " ".join(files_of(name)), cause)
