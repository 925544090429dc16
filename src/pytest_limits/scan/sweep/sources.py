"""Read source files from the work tree, within bounds."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Collection, Iterator
from functools import cache
from io import FileIO

from pytest_limits.errors import LimitsError, located
from pytest_limits.repository.project import Project

MAX_SOURCE_BYTES = 8 * 1024 * 1024
TOO_LARGE = (
    f"is larger than {MAX_SOURCE_BYTES // 1024**2} MiB. "
    "If it is generated, add it to [sweep] exclude"
)

_UNFIT_IN_PATHS = re.compile(r"[\\\x00-\x1f\ud800-\udfff]|^\s")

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

    index = project.index
    in_git = {path: project.from_root(path) for path in paths} if index else {}
    elsewhere = _only_in_git(project, in_git)
    for path in paths:
        try:
            if path in elsewhere:
                yield from [(path, content)] if (content := project.read(path)) is not None else ()
                continue
            folder, _, name = path.rpartition("/")
            real = f"{real_folder(folder)}/{name}"
            try:
                status = os.lstat(real)
            except (FileNotFoundError, NotADirectoryError):
                continue  # Still in git's index, but deleted.
            if stat.S_ISLNK(status.st_mode):
                real = os.fspath(project.resolve(path))
                status = os.stat(real)
                if os.path.relpath(real, project.folder).replace(os.sep, "/") in swept:
                    continue
            elif index and index.is_link(in_git[path]):
                continue  # Its target is swept under its own name, if at all.
            if stat.S_ISDIR(status.st_mode):
                continue  # A submodule with a name such as chart.js.
            _refuse_unfit(path, status)
            with FileIO(real) as file:
                content = file.read(status.st_size + 1)
                if len(content) != status.st_size:
                    content += file.readall()
            yield path, content
        except OSError as error:
            errors.append(located(path, 0, f"cannot be read: {error.strerror}"))
        except LimitsError as error:
            errors.append(str(error))


def _only_in_git(project: Project, in_git: dict[str, str]) -> set[str]:
    """Those that a sparse checkout leaves out, or that are staged otherwise than they stand."""
    if not (index := project.index):
        return set()
    unstaged = index.unstaged if project.is_staged else ()
    found = {
        path
        for path, at in in_git.items()
        if at in unstaged or (index.is_sparse(at) and not os.path.lexists(project.root / at))
    }
    index.fetch(in_git[path] for path in found)
    return found


def _refuse_unfit(path: str, status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise LimitsError(located(path, 0, "is not a regular file"))
    if status.st_size > MAX_SOURCE_BYTES:
        raise LimitsError(located(path, 0, TOO_LARGE))
    if _UNFIT_IN_PATHS.search(path):
        problem = "has a name that an address cannot hold. Rename it, or exclude it"
        raise LimitsError(located(path, 0, problem))
