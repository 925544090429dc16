"""Remember each file's record by its content. Whatever goes wrong here costs only time."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pytest_limits.readers.formats import format_of
from pytest_limits.readers.language import LANGUAGES

FOLDER = ".limits_cache"
MAX_SPARE_RECORDS = 5000
_FILE = "sites"


class Cache:
    """Holds this run's records and, for switching branches, some of the latest others."""

    def __init__(self, beside: Path | None) -> None:
        folder = beside and beside / FOLDER
        self._folder = None if folder is None or folder.is_symlink() else folder
        self._stored = self._load()
        self._used: dict[str, Any] = {}

    @staticmethod
    def key(path: str, source: bytes) -> str:
        # The format picks the language and its grammar. No other setting affects a record.
        return hashlib.sha256(source).hexdigest() + format_of(path)

    def get(self, key: str) -> Any:
        if key in self._stored:
            self._used[key] = self._stored[key]
        return self._used.get(key)

    def put(self, key: str, record: Any) -> None:
        self._used[key] = record

    def save(self) -> None:
        if self._folder is None or self._used.keys() <= self._stored.keys():
            return
        spare = [item for item in self._stored.items() if item[0] not in self._used]
        body = json.dumps(
            dict(spare[-MAX_SPARE_RECORDS:]) | self._used, check_circular=False
        ).encode()
        staging = self._folder / f"{os.urandom(8).hex()}.tmp"
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            for leftover in self._folder.glob("*.tmp"):
                shutil.rmtree(leftover, ignore_errors=True)
            staging.mkdir()
            for name, content in ((".gitignore", b"*\n"), (_FILE, self._seal(body) + body)):
                (staging / name).write_bytes(content)
                (staging / name).replace(self._folder / name)
        shutil.rmtree(staging, ignore_errors=True)

    def _load(self) -> dict[str, Any]:
        file = self._folder and self._folder / _FILE
        with suppress(OSError, ValueError):
            if file and file.is_file() and not file.is_symlink():
                seal, newline, body = file.read_bytes().partition(b"\n")
                if seal + newline == self._seal(body):
                    return dict(json.loads(body))
        return {}

    def _seal(self, body: bytes) -> bytes:
        """Ties the records to the code that made them, and shows any damage to them."""
        return hashlib.sha256(_tool_digest() + body).hexdigest().encode() + b"\n"


@cache
def _tool_digest() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    package = Path(__file__).parent.parent
    for folder in ("decide", "figures", "libraries", "readers", "sites", "sweep"):
        for file in sorted((package / folder).rglob("*")):
            if file.suffix in (".py", ".toml", ".tsv"):
                digest.update(file.read_bytes())
    # A parser's version stands in the name of its metadata folder, which is cheap to list.
    parsers = [
        "libcst",
        "yaml",
        "dotenv",
        *(name for each in LANGUAGES.values() for name in each.modules),
    ]
    for parser in parsers:
        spec = find_spec(parser)
        if spec and spec.origin:
            for metadata in sorted(Path(spec.origin).parents[1].glob(f"{parser}-*-info")):
                digest.update(os.fsencode(metadata.name))
    return digest.digest()
