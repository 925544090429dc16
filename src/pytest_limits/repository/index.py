"""What git knows of the files in a checkout, and the content that it holds for them."""

import io
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from pytest_limits.errors import LimitsError
from pytest_limits.repository.git import git, records

_LINK, _SUBMODULE = "120000", "160000"


class Index:
    """Paths are from the repository's root."""

    def __init__(self, root: Path, *, is_staged: bool) -> None:
        """Lists the files: with ``is_staged`` those of the next commit, else the work tree's."""
        self._root, self.is_staged = root, is_staged
        # Not --exclude-standard: one person's own ignore files must not hide code from the gate.
        others = [] if is_staged else ["--others", "--exclude-per-directory=.gitignore"]
        listed = records(git(root, "ls-files", "-zv", "--stage", "--cached", *others))
        self.paths = [row[2:] if row[0] == "?" else row.partition("\t")[2] for row in listed]
        self._rows = dict(zip(self.paths, listed, strict=True))
        self._fetched: dict[str, bytes] = {}
        if is_staged and (unmerged := [path for path, row in self._rows.items() if row[0] == "M"]):
            raise LimitsError(f"{unmerged[0]} is not merged yet, so nothing can be committed")

    def __contains__(self, path: str) -> bool:
        return path in self._rows

    def is_tracked(self, path: str) -> bool:
        return self._rows.get(path, "?")[0] != "?"

    def is_private(self, path: str) -> bool:
        """Whether it is untracked, and a person's own or global excludes ignore it."""
        return not self.is_tracked(path) and path not in self._untracked_and_not_ignored

    @cached_property
    def _untracked_and_not_ignored(self) -> set[str]:
        return set(records(git(self._root, "ls-files", "-z", "--others", "--exclude-standard")))

    def is_link(self, path: str) -> bool:
        """With ``core.symlinks=false``, a link is a plain file that holds its target's name."""
        return self._rows.get(path, "")[1:9] == f" {_LINK} " and self._rows[path][0] != "?"

    def is_sparse(self, path: str) -> bool:
        """Whether a sparse checkout leaves it out of the work tree."""
        return self._rows.get(path, " ")[0] in "Ss"

    @cached_property
    def unstaged(self) -> set[str]:
        """The files that may differ in the work tree, or that git has been told not to look at."""
        changed = records(git(self._root, "diff-files", "-z", "--name-only", "--ignore-submodules"))
        return {*changed, *(path for path, row in self._rows.items() if row[0] in "Ssh")}

    def content(self, path: str) -> bytes | None:
        self.fetch([path])
        return self._fetched.pop(path, None)

    def fetch(self, paths: Iterable[str]) -> None:
        """Asking for many files at once is much faster than asking for each."""
        rows = {path: self._rows[path].split(" ", 3) for path in paths if path not in self._fetched}
        wanted = {path: row[2] for path, row in rows.items() if row[1] not in (_LINK, _SUBMODULE)}
        self._fetched.update(zip(wanted, blobs(self._root, list(wanted.values())), strict=True))


def blobs(root: Path, names: list[str]) -> list[bytes]:
    if not names:
        return []
    output = io.BytesIO(git(root, "cat-file", "--batch", stdin="\n".join([*names, ""]).encode()))
    # Each blob comes after a line that ends in its size, and before one more line end.
    sizes = (output.readline().split()[-1] for _ in names)
    try:
        return [output.read(int(size) + 1)[:-1] for size in sizes]
    except ValueError:
        problem = "git lacks the content of a file. Fetch it, or widen the checkout"
        raise LimitsError(problem) from None
