"""The whole interface between the sweep and a language."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pytest_limits.sweep.candidate import Reading


class NeedsIsolationError(Exception):
    """The file needs a parser that could crash, so a worker process has to read it."""


@dataclass(frozen=True)
class Language:
    name: str
    """Also the name of its folder, which holds a module ``reader`` with a function ``read``."""
    suffixes: tuple[str, ...]
    comment: str
    modules: tuple[str, ...] = ()
    """What the optional extra of the same name installs."""

    @property
    def is_installed(self) -> bool:
        return all(find_spec(module) for module in self.modules)

    def read(self, source: bytes, suffix: str, *, isolated: bool) -> Reading:
        reader = import_module(f"pytest_limits.sweep.{self.name}.reader")
        read: Callable[[bytes, str, bool], Reading] = reader.read
        return read(source, suffix, isolated)


PYTHON = Language("python", (".py", ".pyw"), "#")
TYPESCRIPT = Language(
    "typescript",
    (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"),
    "//",
    ("tree_sitter", "tree_sitter_javascript", "tree_sitter_typescript"),
)
LANGUAGES = {language.name: language for language in (PYTHON, TYPESCRIPT)}
_BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.suffixes}


def suffix_of(path: str) -> str:
    return path[path.rfind(".") :]


def language_of(path: str) -> Language | None:
    return _BY_SUFFIX.get(suffix_of(path))
