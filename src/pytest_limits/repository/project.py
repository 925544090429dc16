"""Where the inventory is, and where the repository around it ends."""

import os
import posixpath
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Self

from pytest_limits.errors import LimitsError
from pytest_limits.repository.index import Index

INVENTORY = "limits.toml"


class Project:
    def __init__(self, inventory: Path, root: Path, *, is_staged: bool = False) -> None:
        self.inventory, self.root = inventory, root
        """The root is the top of the checkout or, without git, the inventory's folder."""
        self.is_staged = is_staged
        """Whether its files are read as git is about to commit them."""
        self._listeners: list[dict[str, str]] = []

    @classmethod
    def at(cls, inventory: Path) -> Self:
        folder = Path(os.path.realpath(inventory.parent))
        root = next(filter(_is_checkout, (folder, *folder.parents)), folder)
        return cls(folder / inventory.name, root)

    @classmethod
    def find(cls, *starts: Path) -> Self:
        """Search upward from each start in turn, as far as its repository's root."""
        for start in starts:
            for folder in (start, *start.parents):
                if os.path.lexists(folder / INVENTORY):
                    return cls.at(folder / INVENTORY)
                if _is_checkout(folder):
                    break
        remedy = "Run `pytest-limits init` to write one."
        raise LimitsError(f"no {INVENTORY} in {starts[0]} or above it. {remedy}")

    @cached_property
    def folder(self) -> Path:
        return self.inventory.parent

    @property
    def is_checkout(self) -> bool:
        return _is_checkout(self.root)

    @cached_property
    def index(self) -> Index | None:
        if self.is_checkout and shutil.which("git"):
            return Index(self.root, is_staged=self.is_staged)
        if self.is_staged:
            raise LimitsError(f"--staged needs a git repository, and {self.folder} is not in one")
        return None

    def resolve(self, path: str) -> Path:
        """Follow a path from the inventory's folder, refusing one that leaves the repository."""
        if "\0" in path:
            raise LimitsError(f"{path!r} is not a path")
        real = Path(os.path.realpath(os.path.join(self.folder, path)))
        if not real.is_relative_to(self.root):
            raise LimitsError(f"{path}: leads outside the repository, to {real}")
        return real

    def has(self, path: str) -> bool:
        """Whether a listed file is there. Git's index still lists one that has been deleted."""
        is_sparse = self.index is not None and self.index.is_sparse(self.from_root(path))
        return self.is_staged or is_sparse or os.path.lexists(self.folder / path)

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is no such file."""
        if not self._listeners:
            return self._read(path)
        try:
            content = self._read(path)
        except LimitsError:
            self._note(path, "unreadable")
            raise
        self._note(path, "missing" if content is None else sha256(content).hexdigest())
        return content

    @contextmanager
    def noting_reads(self) -> Iterator[dict[str, str]]:
        """Gives a digest of what ``read`` has found under each path meanwhile."""
        self._listeners.append({})
        try:
            yield self._listeners[-1]
        finally:
            self._listeners.pop()

    def digests_of(self, paths: Iterable[str]) -> dict[str, str]:
        """What ``noting_reads`` would give for these files now."""
        with self.noting_reads() as digests:
            for path in paths:
                with suppress(LimitsError):
                    self.read(path)
        return digests

    def _note(self, path: str, digest: str) -> None:
        for digests in self._listeners:
            if digests.setdefault(path, digest) != digest:
                digests[path] = "saved meanwhile"  # No digest is, so the next run checks again.

    def _read(self, path: str) -> bytes | None:
        real = self.resolve(path)
        in_git = "/".join(real.parts[len(self.root.parts) :])
        staged = self.index if self.is_staged else None
        if staged and (in_git not in staged or in_git in staged.unstaged):
            return staged.content(in_git) if in_git in staged else None
        try:
            if not stat.S_ISREG(real.stat().st_mode):
                raise LimitsError(f"{path}: is not a regular file")
            return real.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            index = self.index
            return index.content(in_git) if index and index.is_sparse(in_git) else None
        except OSError as error:
            raise LimitsError(f"{path}: cannot be read: {error.strerror}") from None

    def from_root(self, path: str) -> str:
        """The path as the repository's host knows it."""
        is_plain = self._from_root == "." and "./" not in path
        return path if is_plain else posixpath.normpath(f"{self._from_root}/{path}")

    @cached_property
    def _from_root(self) -> str:
        return self.folder.relative_to(self.root).as_posix()


def _is_checkout(folder: Path) -> bool:
    marker = folder / ".git"
    return os.path.isfile(marker) or os.path.isfile(marker / "HEAD")
