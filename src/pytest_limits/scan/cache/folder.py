"""The files of the cache. Each is sealed, so that a damaged or foreign one reads as empty."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from pytest_limits.repository.project import Project
from pytest_limits.scan.cache import tool
from pytest_limits.scan.sites.record import packed

FOLDER = ".limits_cache"
_BUFFER_BYTES = 1024 * 1024  # NOT_A_LIMIT: any size gives the same result
_SEAL = re.compile(rb"([0-9a-f]{64}) ")


class Folder:
    def __init__(self, project: Project | None) -> None:
        """With no project, it holds nothing."""
        self._path = project.folder / FOLDER if project and _is_trusted(project) else None
        self.is_on = self._path is not None

    def read(self, name: str, inputs: object) -> list[bytes]:
        """The lines that were last written under this name, if they came from the same inputs."""
        with suppress(OSError):
            if self._path and (file := self._path / name).is_file() and not file.is_symlink():
                with file.open("rb", _BUFFER_BYTES) as opened:
                    seal, lines = opened.readline(), opened.readlines()
                return lines if seal == _seal(inputs, lines) else []
        return []

    def write(self, name: str, inputs: object, lines: Sequence[bytes]) -> None:
        """Each line has its line end."""
        if not self._path:
            return
        with suppress(OSError):
            self._path.mkdir(exist_ok=True)
            for file in self._path.iterdir():
                if file.suffix == ".tmp" or _is_from_other_code(file):
                    file.unlink()
            sealed = [_seal(inputs, lines), *lines]
            for target, pieces in ((".gitignore", [b"*\n"]), (name, sealed)):
                staged = self._path / f"{os.urandom(8).hex()}.tmp"
                with staged.open("xb", _BUFFER_BYTES) as opened:
                    opened.writelines(pieces)
                staged.replace(self._path / target)


def line_of(value: object) -> bytes:
    return f"{packed(value)}\n".encode()


def _is_trusted(project: Project) -> bool:
    """A cache that came with the checkout could say anything."""
    folder, listed = f"{project.from_root(FOLDER)}/", project.index.paths if project.index else ()
    is_listed = any(path.startswith(folder) for path in listed)
    return not is_listed and not (project.folder / FOLDER).is_symlink()


def _is_from_other_code(file: Path) -> bool:
    """It is of no use, and may hold what this version would not keep."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        seal = _SEAL.match(opened.read(len(tool.digest()) + 1))
    return bool(seal and seal[1].decode() != tool.digest())


def _seal(inputs: object, lines: Sequence[bytes]) -> bytes:
    """Ties a file to the code and the inputs that it came from, and shows any damage to it."""
    checksum = 0
    for line in lines:
        checksum = crc32(line, checksum)
    source = hashlib.sha256(line_of(inputs)).hexdigest()
    return f"{tool.digest()} {source} {sum(map(len, lines))} {checksum}\n".encode()
