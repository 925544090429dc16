"""Read source files from the work tree, within bounds."""

import os
import stat
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from pytest_limits import lazy_re
from pytest_limits.errors import LimitsError, located
from pytest_limits.repository.project import Project

MAX_SOURCE_BYTES = 8 * 1024 * 1024
TOO_LARGE = (
    f"is larger than {MAX_SOURCE_BYTES // 1024**2} MiB. "
    "If it is generated, add it to [sweep] exclude"
)

_UNFIT_IN_PATHS = lazy_re.compile(r"[\x00-\x1f\ud800-\udfff]")

Source = tuple[str, bytes]


def read_sources(project: Project, paths: Collection[str], errors: list[str]) -> Iterator[Source]:
    """Yield each file once, and add to ``errors`` for each that cannot be read."""
    swept = set(paths)

    @cache
    def real_folder(folder: str) -> str:
        parent, _, name = folder.rpartition("/")
        if name in ("", "..") or os.path.islink(plain := f"{real_folder(parent)}/{name}"):
            return os.fspath(project.resolve(folder))
        return plain

    in_git = _only_in_git(project, paths)
    for path in paths:
        folder, _, name = path.rpartition("/")
        try:
            real = "" if path in in_git else f"{real_folder(folder)}/{name}"
            content = _on_disk(project, path, real, swept) if real else project.read(path)
            if content is not None:
                yield path, content
        except OSError as error:
            errors.append(located(path, 0, f"cannot be read: {error.strerror}"))
        except LimitsError as error:
            errors.append(str(error))


def _on_disk(project: Project, path: str, real: str, swept: set[str]) -> bytes | None:
    """None if there is nothing to sweep under this name."""
    try:
        status = os.lstat(real)
    except (FileNotFoundError, NotADirectoryError):
        return None  # Still in git's index, but deleted.
    if stat.S_ISLNK(status.st_mode):
        real = os.fspath(project.resolve(path))
        status = os.stat(real)
        if os.path.relpath(real, project.folder).replace(os.sep, "/") in swept:
            return None
    elif project.index and project.index.is_link(project.from_root(path)):
        return None  # Its target is swept under its own name, if at all.
    if stat.S_ISDIR(status.st_mode):
        return None  # A submodule with a name such as chart.js.
    _refuse_unfit(path, status)
    # A file object would take half as long again, for every file on every run.
    descriptor = os.open(real, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        content = os.read(descriptor, status.st_size + 1)
    finally:
        os.close(descriptor)
    return content if len(content) == status.st_size else Path(real).read_bytes()


def _only_in_git(project: Project, paths: Collection[str]) -> set[str]:
    """Those that a sparse checkout leaves out, or that are staged otherwise than they stand."""
    if not (index := project.index):
        return set()
    unstaged = index.unstaged if project.is_staged else ()
    absent = {
        path
        for path, name in zip(paths, map(project.from_root, paths), strict=True)
        if name in unstaged or (index.is_sparse(name) and not os.path.lexists(project.root / name))
    }
    index.fetch(map(project.from_root, absent))
    return absent


def _refuse_unfit(path: str, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise LimitsError(located(path, 0, "is not a regular file"))
    if status.st_size > MAX_SOURCE_BYTES:
        raise LimitsError(located(path, 0, TOO_LARGE))
    is_garbled = not path.isprintable() and _UNFIT_IN_PATHS.search(path)
    if is_garbled or "\\" in path or path[:1].isspace():
        problem = "has a name that an address cannot hold. Rename it, or exclude it"
        raise LimitsError(located(path, 0, problem))
