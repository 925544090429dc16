"""Lines by key, in two files, so that changing a few does not mean writing them all again."""

import json
import os
from collections.abc import Mapping

from pytest_limits.scan.cache.folder import Folder, line_of

MAX_SHARE_OF_CHANGES = 0.1

_REMOVED = b"\n"


class Shelf:
    """The first file has it as it once was. The second has all that has changed since then."""

    def __init__(self, folder: Folder, name: str, inputs: object = None) -> None:
        self._folder, self._name, self._inputs = folder, name, inputs
        self._edition, self._base = self._read(name, inputs)
        _, changes = self._read(f"{name}.changes", self._edition)
        lines = (self._base | changes).items()
        self.lines = {key: line for key, line in lines if line != _REMOVED}

    def replace(self, lines: dict[str, bytes]) -> None:
        if lines == self.lines:
            return
        changes = dict.fromkeys(self._base.keys() - lines.keys(), _REMOVED)
        changes |= {key: line for key, line in lines.items() if self._base.get(key) != line}
        if _size(changes) < MAX_SHARE_OF_CHANGES * _size(self._base):
            self._write(f"{self._name}.changes", self._edition, changes)
        else:
            self._edition, self._base = self._write(self._name, self._inputs, lines), lines
        self.lines = lines

    def _read(self, name: str, inputs: object) -> tuple[str, dict[str, bytes]]:
        if not (lines := self._folder.read(name, inputs)):
            return "", {}
        edition, keys = json.loads(lines[0])
        return edition, dict(zip(keys, lines[1:], strict=True))

    def _write(self, name: str, inputs: object, lines: Mapping[str, bytes]) -> str:
        """Another run may write meanwhile, so changes name the edition that they belong to."""
        edition = os.urandom(16).hex()
        self._folder.write(name, inputs, [line_of([edition, list(lines)]), *lines.values()])
        return edition


def _size(lines: Mapping[str, bytes]) -> int:
    return sum(map(len, lines.values()))
