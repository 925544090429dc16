"""Where the inventory is, and where the repository around it ends."""

from __future__ import annotations

import os
import stat
from dataclasses import dataclass
from pathlib import Path

from pytest_limits.errors import LimitsError

INVENTORY = "limits.toml"


@dataclass(frozen=True)
class Project:
    inventory: Path
    root: Path
    """The top of the checkout or, without git, the inventory's folder."""

    @classmethod
    def at(cls, inventory: Path) -> Project:
        folder = Path(os.path.realpath(inventory.parent))
        root = next((each for each in (folder, *folder.parents) if _is_checkout(each)), folder)
        return cls(folder / inventory.name, root)

    @classmethod
    def find(cls, *starts: Path) -> Project:
        """Search upward from each start in turn, as far as its repository's root."""
        for start in starts:
            for folder in (start, *start.parents):
                if os.path.lexists(folder / INVENTORY):
                    return cls.at(folder / INVENTORY)
                if _is_checkout(folder):
                    break
        raise LimitsError(
            f"no {INVENTORY} in {starts[0]} or above it. Run `pytest-limits init` to write one."
        )

    @property
    def folder(self) -> Path:
        return self.inventory.parent

    @property
    def is_checkout(self) -> bool:
        return _is_checkout(self.root)

    def resolve(self, path: str) -> Path:
        """Follow a path from the inventory's folder, refusing one that leaves the repository."""
        if "\0" in path:
            raise LimitsError(f"{path!r} is not a path")
        real = Path(os.path.realpath(self.folder / path))
        if not real.is_relative_to(self.root):
            raise LimitsError(f"{path}: leads outside the repository, to {real}")
        return real

    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if there is no such file."""
        real = self.resolve(path)
        try:
            if not stat.S_ISREG(real.stat().st_mode):
                raise LimitsError(f"{path}: is not a regular file")
            return real.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise LimitsError(f"{path}: cannot be read: {error.strerror}") from None

    def from_root(self, path: str) -> str:
        """The path as the repository's host knows it."""
        return Path(os.path.relpath(self.folder / path, self.root)).as_posix()


def _is_checkout(folder: Path) -> bool:
    marker = folder / ".git"
    return os.path.isfile(marker) or os.path.isfile(marker / "HEAD")
