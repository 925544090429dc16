"""The whole interface between the sweep and a language."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pytest_limits.sites.site import Contents


# NOT_A_LIMIT: room for ten Python frames on each level of the deepest syntax that is allowed
RECURSION_FRAMES = 10_000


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


def read(path: str, source: bytes, *, isolated: bool) -> Contents:
    """``isolated``: this is a worker, whose crash would not take pytest down with it."""
    reader = import_module(f"{__package__}.{_BY_SUFFIX[suffix_of(path)].name}.reader")
    contents: Contents = reader.read(source, suffix_of(path), isolated)
    return contents
