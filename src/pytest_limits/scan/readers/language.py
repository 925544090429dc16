"""The whole interface between the sweep and a language."""

import ast
import re
from collections.abc import Collection
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.formats import BY_FIRST_LINE, SCRIPTS, format_of
from pytest_limits.scan.sites.site import Contents

RECURSION_FRAMES = 10_000

_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#!.{0,80}?\b(?:a|ba|da|k|z)?sh\b")
_STAND_INS = (b"version https://git-lfs.", b"\0GITCRYPT\0", b"$ANSIBLE_VAULT;")
_TEMPLATE_TAG = re.compile(rb"\{%[- ]|\{\{-? ?[\w.]+ ?(?:\}\}|[|(])|<%")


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
_CONFIGURATION = "yaml toml json ini conf env dockerfile procfile shell terraform hcl prisma"
CONFIG = Language("config", (*_CONFIGURATION.split(), BY_FIRST_LINE))
MARKUP = Language("markup", ("html", "template", "component"))
LANGUAGES = {language.name: language for language in (PYTHON, TYPESCRIPT, CONFIG, MARKUP)}
_BY_FORMAT = {name: language for language in LANGUAGES.values() for name in language.formats}


def language_of(path: str) -> Language | None:
    return _BY_FORMAT.get(format_of(path))


def is_shell_script(source: bytes) -> bool:
    return bool(_SHEBANG.match(source))


def is_stand_in(source: bytes) -> bool:
    """A Git LFS pointer, or what git-crypt or Ansible Vault has made of a file."""
    return source.startswith(_STAND_INS)


def readable(path: str, source: bytes, languages: Collection[str]) -> bytes:
    """What these languages can read of a file. The script of a component needs TypeScript."""
    if is_stand_in(source):
        return b""
    if format_of(path) != "component" or TYPESCRIPT.name in languages:
        return source
    from pytest_limits.scan.readers.markup.scripts import without_scripts

    return without_scripts(source)


def read(path: str, source: bytes, *, isolated: bool) -> Contents:
    """``isolated``: this is a worker, whose crash would not take pytest down with it."""
    format = format_of(path)
    language = _BY_FORMAT[format]
    try:
        return _read(language, source, "shell" if format == BY_FIRST_LINE else format, isolated)
    except SourceError as error:
        line = b"".join(source.split(b"\n")[error.line - 1 : error.line])
        if language not in (PYTHON, TYPESCRIPT) or not _TEMPLATE_TAG.search(line):
            raise
    # It is a template of code. What has a limit's name there is still found, line by line.
    return _read(CONFIG, source, "text", isolated)


def syntax_of(path: str, source: bytes) -> ast.Module:
    """Of a file of code that the sweep has read. A template of code has none."""
    format = format_of(path)
    reader = import_module(f"{__package__}.{_BY_FORMAT[format].name}.reader")
    try:
        module: ast.Module = reader.syntax_of(source, format)
    except SourceError:
        return ast.Module([], [])
    return module


def _read(language: Language, source: bytes, format: str, isolated: bool) -> Contents:
    reader = import_module(f"{__package__}.{language.name}.reader")
    contents: Contents = reader.read(source, format, isolated)
    return contents
