"""What the other stages ask of the cache: records by content, and results by their inputs."""

import hashlib
import json
from functools import cached_property
from typing import Any

from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.folder import Folder, line_of
from pytest_limits.scan.cache.shelf import Shelf
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.sites.record import Record

MAX_SPARE_RECORDS = 5000


class Cache:
    """Holds this run's records and, for switching branches, some of the latest others."""

    def __init__(self, project: Project | None) -> None:
        """With no project, it holds nothing."""
        self._folder = Folder(project)
        self.is_on = self._folder.is_on
        self._used: dict[str, Record] = {}

    @staticmethod
    def key(path: str, source: bytes) -> str:
        # The format picks the language and its grammar. No other setting affects a record.
        return hashlib.sha256(source).hexdigest() + format_of(path)

    def get(self, key: str) -> Record | None:
        if key not in self._used and (line := self._records.lines.get(key)):
            self._used[key] = Record(line)
        return self._used.get(key)

    def put(self, key: str, record: Record) -> None:
        self._used[key] = record

    def save(self) -> None:
        stored = self._records.lines
        if self.is_on and not self._used.keys() <= stored.keys():
            spare = [item for item in stored.items() if item[0] not in self._used]
            used = {key: record.line for key, record in self._used.items()}
            self._records.replace(dict(spare[-MAX_SPARE_RECORDS:]) | used)

    def recall(self, name: str, inputs: object) -> Any:
        """What was last remembered under this name, if it came from the same inputs."""
        return next(map(json.loads, self._folder.read(name, inputs)), None)

    def remember(self, name: str, inputs: object, value: object) -> None:
        if self.is_on:
            self._folder.write(name, inputs, [line_of(value)])

    def shelf(self, name: str, inputs: object) -> Shelf:
        return Shelf(self._folder, name, inputs)

    @cached_property
    def _records(self) -> Shelf:
        return Shelf(self._folder, "sites")


def inventory_key(project: Project, content: bytes | None) -> list[str | None]:
    """The inputs of a result that holds only for this inventory, in this place."""
    digest = None if content is None else hashlib.sha256(content).hexdigest()
    return [project.inventory.name, project.from_root("."), digest]
