"""Read the merge base through git, without touching the work tree or the index."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from pytest_limits.errors import LimitsError
from pytest_limits.figures.figure import Figure
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.repository.git import GitError, abbreviated, git, records
from pytest_limits.repository.project import Project
from pytest_limits.sweep.candidate import MARKER
from pytest_limits.sweep.files import Scope, relative_to_inventory, within
from pytest_limits.sweep.run import sweep_one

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


def inventory_at(project: Project, commit: str) -> Loaded | None:
    path = project.resolve(project.inventory.name).relative_to(project.root).as_posix()
    if not git(project.root, "ls-tree", commit, "--", path):
        return None
    name = f"{project.inventory.name} at {abbreviated(commit)}"
    return parse(name, git(project.root, "cat-file", "blob", f"{commit}:{path}"))


def figures_at(project: Project, commit: str, scope: Scope, wanted: Iterable[str]) -> list[Figure]:
    """The figures that some files held at a commit, with those of any that held a comment."""
    try:
        found = records(git(project.root, "grep", "-z", "-l", "-F", "-e", MARKER, commit))
    except GitError:
        found = []  # No file holds one.
    paths = relative_to_inventory(project, (each.partition(":")[2] for each in found))
    figures: list[Figure] = []
    for path in within([*paths, *wanted], scope):
        # If the file cannot be read there, its exclusions count as new, which is the safe side.
        with suppress(LimitsError):
            content = git(project.root, "cat-file", "blob", f"{commit}:{project.from_root(path)}")
            figures += sweep_one(path, content).figures
    return figures


def _line(project: Project, *arguments: str) -> str:
    return os.fsdecode(git(project.root, *arguments)).strip()
