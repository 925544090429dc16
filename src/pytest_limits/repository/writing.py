"""Writes that happen whole or not at all."""

import glob
import hashlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from pytest_limits.errors import LimitsError
from pytest_limits.repository.project import Project

LOCK_TIMEOUT_S = 600


class Write(NamedTuple):
    path: str
    before: bytes | None
    """What the file held when it was read, or None if there was no file."""
    after: bytes


def save(project: Project, writes: Sequence[Write]) -> None:
    """Stage every file before replacing any, so that a full disk changes none of them."""
    staged: dict[Write, Path] = {}
    current = ""
    try:
        for write in writes:
            current, target = write.path, project.resolve(write.path)
            # Writers take turns, so any such file was left by one that was killed.
            for left in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 16}.tmp"):
                left.unlink(missing_ok=True)
            if write.after != write.before:
                target.parent.mkdir(parents=True, exist_ok=True)
                staged[write] = target.with_name(f".{target.name}.{os.urandom(8).hex()}.tmp")
                _stage(staged[write], write.after, target)
        for write in staged:
            if project.read(write.path) != write.before:
                raise LimitsError(f"{write.path} was edited meanwhile. Run the command again.")
        for write, temporary in staged.items():
            current = write.path
            temporary.replace(project.resolve(write.path))
    except OSError as error:
        raise LimitsError(f"{current}: cannot be written: {error.strerror}") from None
    finally:
        for temporary in staged.values():
            temporary.unlink(missing_ok=True)


def _stage(path: Path, content: bytes, target: Path) -> None:
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, path)


def locked(project: Project) -> AbstractContextManager[object]:
    """Keep other commands from editing this inventory between a read and the write it leads to."""
    from filelock import FileLock, Timeout

    # Outside the repository, so that no lock file is left for someone to commit.
    name = hashlib.sha256(os.fsencode(project.inventory)).hexdigest()
    lock = FileLock(Path(tempfile.gettempdir(), f"pytest-limits-{name}.lock"), mode=0o666)
    try:
        return lock.acquire(timeout=LOCK_TIMEOUT_S)
    except Timeout:
        raise LimitsError(f"another command is still writing {project.inventory.name}") from None
