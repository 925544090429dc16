"""Read the merge base through git, without touching the work tree or the index."""

from __future__ import annotations

import os
from dataclasses import replace

from pytest_limits.errors import LimitsError
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.repository import index
from pytest_limits.repository.git import GitError, abbreviated, git, records
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.language import readable
from pytest_limits.scan.sweep.files import Listing, Scope, listing_of, relative_to_inventory, within
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep_of
from pytest_limits.scan.sweep.sources import MAX_SOURCE_BYTES

_DEEPEN = (
    "This clone is shallow. Run `git fetch --unshallow`; in CI, set `fetch-depth: 0` on "
    "GitHub's checkout step or `GIT_DEPTH: 0` on GitLab."
)


def merge_base(project: Project, ref: str) -> str:
    if not project.is_checkout:
        raise LimitsError(f"diff needs a git repository, and {project.folder} is not in one")
    is_shallow = _line(project, "rev-parse", "--is-shallow-repository") == "true"
    try:
        commit = _line(project, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except GitError:
        remedy = "Check its spelling, or fetch it: `git fetch origin BRANCH`, then `origin/BRANCH`."
        raise LimitsError(
            f"git knows no revision {ref}. {remedy} {_DEEPEN * is_shallow}".strip()
        ) from None
    try:
        return _line(project, "merge-base", commit, "HEAD")
    except GitError:
        remedy = _DEEPEN if is_shallow else "Name a revision that this branch grew from."
        raise LimitsError(f"{ref} and HEAD have no commit in common. {remedy}") from None


def project_at(project: Project, commit: str) -> Project:
    """Where the inventory stood at a commit: here, or else where the one that is now gone did."""
    paths = records(git(project.root, "ls-tree", "-rz", "--name-only", commit))
    if project.from_root(project.inventory.name) in paths:
        return project
    named = (
        each for each in paths if each.rpartition("/")[2] in (INVENTORY, project.inventory.name)
    )
    gone = [each for each in named if not os.path.lexists(project.root / each)]
    return Project(project.root / gone[0], project.root) if len(gone) == 1 else project


def inventory_at(project: Project, commit: str) -> Loaded | None:
    path = project.resolve(project.inventory.name).relative_to(project.root).as_posix()
    if not git(project.root, "ls-tree", commit, "--", path):
        return None
    name = f"{project.inventory.name} at {abbreviated(commit)}"
    return parse(name, git(project.root, "cat-file", "blob", f"{commit}:{path}"))


def sweep_at(project: Project, commit: str, scope: Scope, how: SweepOptions) -> Sweep:
    """A file that cannot be read there is left out, so all that it now holds counts as new."""
    listed = [row.split("\t", 1) for row in records(git(project.root, "ls-tree", "-rlz", commit))]
    blobs = {
        path: fields[2]
        for (described, _), path in zip(
            listed, relative_to_inventory(project, (path for _, path in listed)), strict=True
        )
        if (fields := described.split())[0].startswith("100") and int(fields[3]) <= MAX_SOURCE_BYTES
    }
    paths = within(blobs, scope)
    sources = dict(zip(paths, index.blobs(project.root, [blobs[at] for at in paths]), strict=True))
    files = listing_of(blobs, scope, lambda path: sources.get(path, b"")).files
    cached_in = project if how.use_cache and project.inventory.exists() else None
    swept = sweep_of(((at, readable(at, sources[at], scope.languages)) for at in files), cached_in)
    return replace(swept, listing=Listing(files, tree=blobs))


def _line(project: Project, *arguments: str) -> str:
    return os.fsdecode(git(project.root, *arguments)).strip()
