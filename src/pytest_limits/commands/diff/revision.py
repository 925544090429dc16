"""Read the merge base through git, without touching the work tree or the index."""

import os
from contextlib import suppress

from pytest_limits.errors import LimitsError
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.repository import index
from pytest_limits.repository.git import GitError, abbreviated, git, records
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.language import readable
from pytest_limits.scan.sweep.files import Listing, Scope, listing_of, relative_to_inventory, within
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep_of
from pytest_limits.scan.sweep.sources import MAX_SOURCE_BYTES
from pytest_limits.scan.sweep.tsconfig import Aliases, aliases_in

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
        remedy += f" {_DEEPEN}" if is_shallow else ""
        raise LimitsError(f"git knows no revision {ref}. {remedy}") from None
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
    names = (INVENTORY, project.inventory.name)
    inventories = (path for path in paths if path.rpartition("/")[2] in names)
    gone = [path for path in inventories if not os.path.lexists(project.root / path)]
    return Project(project.root / gone[0], project.root) if len(gone) == 1 else project


def inventory_at(project: Project, commit: str) -> Loaded | None:
    path = project.resolve(project.inventory.name).relative_to(project.root).as_posix()
    if not git(project.root, "ls-tree", commit, "--", path):
        return None
    name = f"{project.inventory.name} at {abbreviated(commit)}"
    return parse(name, git(project.root, "cat-file", "blob", f"{commit}:{path}"))


def sweep_at(project: Project, commit: str, scope: Scope, how: SweepOptions) -> Sweep:
    """A file that cannot be read there is left out, so all that it now holds counts as new."""
    blobs = _blobs_at(project, commit)
    paths = within(blobs, scope)
    contents = index.blobs(project.root, [blobs[path] for path in paths])
    sources = dict(zip(paths, contents, strict=True))
    files = listing_of(blobs, scope, lambda path: sources.get(path, b"")).files
    cached_in = project if how.use_cache and project.inventory.exists() else None
    readables = ((path, readable(path, sources[path], scope.languages)) for path in files)
    aliases: Aliases = {}
    with suppress(LimitsError):
        aliases = aliases_in(
            blobs,
            lambda path: index.blobs(project.root, [blobs[path]])[0] if path in blobs else None,
        )
    swept = sweep_of(readables, cached_in)
    return swept._replace(listing=Listing(files, tree=blobs), aliases=aliases)


def _blobs_at(project: Project, commit: str) -> dict[str, str]:
    """Git's name for the content of each regular file that is small enough to sweep."""
    blobs = {}
    for row in records(git(project.root, "ls-tree", "-rlz", commit)):
        described, path = row.split("\t", 1)
        mode, _, blob, size = described.split()
        if mode.startswith("100") and int(size) <= MAX_SOURCE_BYTES:
            blobs[path] = blob
    return dict(zip(relative_to_inventory(project, blobs), blobs.values(), strict=True))


def _line(project: Project, *arguments: str) -> str:
    return os.fsdecode(git(project.root, *arguments)).strip()
