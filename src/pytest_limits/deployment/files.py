"""The files of a deployment, read for how they refer to each other. Nothing of them is kept."""

import posixpath
import re
from contextlib import suppress
from functools import cache
from typing import Any

import yaml

from pytest_limits.deployment.values import Given, Variables, read_env_file
from pytest_limits.errors import SourceError
from pytest_limits.repository.project import Project
from pytest_limits.scan.readers.config.templating import FILLER, masked
from pytest_limits.scan.readers.texts import text_of
from pytest_limits.scan.sweep.files import reader_of
from pytest_limits.scan.sweep.run import Sweep

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
SAMPLES = (".example", ".sample", ".template", ".dist")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F_]+|0o?[0-7_]+|0b[01_]+|[0-9][0-9_]*)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9][0-9_]*(?:\.[0-9_]*)?)(?:[eE][-+]?[0-9]{1,2})?")


class Table(dict[str, Any]):
    """A mapping of YAML."""

    replacing: frozenset[str] = frozenset()
    """The keys that Compose's ``!reset`` or ``!override`` keeps from being merged."""


class Files:
    def __init__(self, project: Project, swept: Sweep) -> None:
        self.swept, self._read = swept, reader_of(project)
        self._texts: dict[str, str] = {}
        self.documents = cache(self._documents)

    def text(self, path: str) -> str:
        """Empty for a file that is not swept."""
        if path in self.swept.files and path not in self._texts:
            self._texts[path] = text_of(self._read(path))
        return self._texts.get(path, "")

    def sample_of(self, path: str) -> str:
        """``.env.example`` for ``.env``, or "" if there is none."""
        return next((path + end for end in SAMPLES if path + end in self.swept.files), "")

    def env_file(self, path: str, known: Variables, earlier: Variables) -> Variables:
        """One that git ignores could differ between machines, so its sample stands in for it."""
        if path not in self._texts and path in self.swept.listing.tree:
            self._texts[path] = text_of(self._read(path))
        path = path if path in self._texts else self.sample_of(path)
        with suppress(SourceError):
            return read_env_file(path, self.text(path), known, earlier)
        return earlier

    def _documents(self, path: str) -> list[Table]:
        """Empty for a template that only rendering makes valid."""
        with suppress(yaml.YAMLError, RecursionError):
            nodes = yaml.compose_all(masked(self.text(path)), _LOADER)
            return [table for node in nodes if isinstance(table := _plain(node, path), Table)]
        return []


def beside(folder: str, written: Any) -> str:
    """A path that a file in this folder names."""
    return posixpath.normpath(posixpath.join(folder, word(written)))


def word(value: Any) -> str:
    return (value.text or "") if isinstance(value, Given) else ""


def table_in(value: Any, *keys: str) -> Table:
    for key in keys:
        value = value.get(key) if isinstance(value, Table) else None
    return value if isinstance(value, Table) else Table()


def list_in(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def filled_in(value: Given) -> Given:
    """A template's value is known only once it is rendered."""
    return value._replace(text=None) if FILLER in (value.text or "") else value


def _plain(node: yaml.Node, path: str) -> Any:
    if node.tag == "!reset" or node.tag.endswith(":null"):
        return None
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, path) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        is_bare = not node.style and not node.tag.startswith("!")
        return Given(
            _as_number(node.value) if is_bare else node.value, path, node.end_mark.line + 1
        )
    table = Table((str(key.value), _plain(value, path)) for key, value in node.value)
    if len(table) < len(node.value):
        raise yaml.YAMLError("each branch of a template gives this key")
    resetting = {str(key.value) for key, value in node.value if value.tag == "!reset"}
    for merged in list_in(table.pop("<<", None)):
        own = {key for key in table if key not in resetting or table[key]}
        table.update({key: value for key, value in table_in(merged).items() if key not in own})
    table.replacing = frozenset(
        str(key.value) for key, value in node.value if value.tag in ("!reset", "!override")
    )
    return table


def _as_number(text: str) -> str:
    """A bare number is parsed and then written out again, so ``060`` arrives as 48."""
    digits = text.replace("_", "")
    with suppress(ValueError):
        if _INTEGER.fullmatch(text):
            return str(int(digits, 8 if re.fullmatch(r"[-+]?0[0-7]+", digits) else 0))
    return f"{float(digits):.15g}" if _FLOAT.fullmatch(text) else text
