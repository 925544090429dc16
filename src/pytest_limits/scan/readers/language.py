"""The whole interface between the sweep and a language."""

from collections.abc import Collection
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from pytest_limits.scan.readers.formats import SCRIPTS, format_of
from pytest_limits.scan.sites.site import Contents

RECURSION_FRAMES = 10_000


class NeedsIsolationError(Exception):
    """The file needs a parser that could crash, so a worker process has to read it."""


class Language(NamedTuple):
    name: str
    """Also the name of its folder, which holds a module ``reader`` with a function ``read``."""
    formats: tuple[str, ...]
    """As ``format_of`` gives them. For code, they are suffixes."""
    modules: tuple[str, ...] = ()
    """What the optional extra of the same name installs."""

    @property
    def is_installed(self) -> bool:
        return all(find_spec(module) for module in self.modules)


PYTHON = Language("python", (".py", ".pyw"))
_TREE_SITTER = ("tree_sitter", "tree_sitter_javascript", "tree_sitter_typescript")
TYPESCRIPT = Language("typescript", SCRIPTS, _TREE_SITTER)
CONFIG = Language("config", tuple("yaml toml json ini conf env dockerfile procfile".split()))
MARKUP = Language("markup", ("html", "template", "component"))
LANGUAGES = {language.name: language for language in (PYTHON, TYPESCRIPT, CONFIG, MARKUP)}
_BY_FORMAT = {name: language for language in LANGUAGES.values() for name in language.formats}


def language_of(path: str) -> Language | None:
    return _BY_FORMAT.get(format_of(path))


def readable(path: str, source: bytes, languages: Collection[str]) -> bytes:
    """What these languages can read of a file. The script of a component needs TypeScript."""
    if format_of(path) != "component" or TYPESCRIPT.name in languages:
        return source
    from pytest_limits.scan.readers.markup.scripts import without_scripts

    return without_scripts(source)


def read(path: str, source: bytes, *, isolated: bool) -> Contents:
    """``isolated``: this is a worker, whose crash would not take pytest down with it."""
    reader = import_module(f"{__package__}.{_BY_FORMAT[format_of(path)].name}.reader")
    contents: Contents = reader.read(source, format_of(path), isolated)
    return contents
