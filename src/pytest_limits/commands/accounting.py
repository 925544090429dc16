"""Say of each file whether it is swept and, if it is not, what leaves it out."""

import posixpath
from collections import Counter
from functools import cached_property

from pytest_limits.gate import Survey
from pytest_limits.migrations.run import scope_of
from pytest_limits.repository.kinds import FileKind
from pytest_limits.scan.readers.formats import BY_FIRST_LINE, format_of
from pytest_limits.scan.readers.language import language_of
from pytest_limits.scan.sweep.files import includes, is_source, judged, reader_of
from pytest_limits.scan.sweep.ignoring import excluder
from pytest_limits.scan.sweep.kinds import LeftOut

_SUFFIXES = {
    "Astro": ".astro", "Bicep": ".bicep", "C": ".c .h", "C#": ".cs .cshtml .razor",
    "C++": ".cc .cpp .cxx .hpp", "Clojure": ".clj .cljs", "CoffeeScript": ".coffee", "CUE": ".cue",
    "Cython": ".pyx", "Dart": ".dart", "Elixir": ".ex .exs .heex", "Erlang": ".erl", "Go": ".go",
    "GraphQL": ".graphql .gql", "Groovy": ".groovy", "Haskell": ".hs", "Java": ".java",
    "JSON5": ".json5", "Jsonnet": ".jsonnet .libsonnet", "Jupyter": ".ipynb", "Kotlin": ".kt .kts",
    "Lua": ".lua", "Nix": ".nix", "Objective-C": ".m", "Perl": ".pl .pm", "PHP": ".php",
    "PowerShell": ".ps1 .psm1", "Protobuf": ".proto", "Puppet": ".pp", "R": ".r", "Ruby": ".rb",
    "Rust": ".rs", "Salt": ".sls", "Scala": ".scala", "SQL": ".sql", "Swift": ".swift",
    "Varnish": ".vcl", "Windows batch": ".bat .cmd", "XML": ".xml", "Zig": ".zig",
}  # fmt: skip
_UNREADABLE = {suffix: name for name, listed in _SUFFIXES.items() for suffix in listed.split()}
_BY_NAME = {"makefile": "Makefile", "justfile": "justfile", "crontab": "crontab"}
_OTHER_SCRIPTS = "scripts with no suffix"
_KINDS: dict[FileKind, str] = {
    "test": "a test, or belongs to tests",
    "migration": "a migration",
    "vendored": "other people's code",
    "documentation": "documentation",
    "generated": "built from other source",
    "tooling": "for a developer's tool or for CI",
    "translation": "a translation",
    "data": "data, and no configuration",
}


class Account:
    def __init__(self, survey: Survey) -> None:
        self._sweep, self._name = survey.limits.sweep, survey.loaded.name
        self._scope, self._read = (
            scope_of(survey.project, survey.limits.inventory),
            reader_of(survey.project),
        )
        self._excluding = excluder(self._scope.exclude)

    @cached_property
    def left_out(self) -> dict[str, LeftOut]:
        return judged(self._sweep.listing.tree, self._scope, self._read)[1]

    def of(self, path: str) -> str:
        """A clause such as ``swept, as "python"``."""
        language = language_of(path)
        if path in self._sweep.files and language:
            return f'swept, as "{language.name}"'
        return f"not swept: {self._why_not(path)}"

    def _why_not(self, path: str) -> str:
        if posixpath.normpath(path) == self._name:
            return "it is the inventory"
        if not any(includes(included, path) for included in self._scope.include):
            return "[sweep] include does not cover it"
        if path not in self._sweep.listing.tree:
            return "git ignores it, or it is in a submodule or among installed packages"
        if match := self._excluding(path):
            return f'"{match.pattern}" under [sweep] exclude matches it'
        if left_out := self.left_out.get(path):
            kind, pattern = left_out
            return (
                f'"{pattern}" under [sweep.exclude_if] {kind} matches it, and it is {_KINDS[kind]}'
            )
        if not (language := language_of(path)) or not is_source(path, self._read):
            return f"this tool cannot read {self._unreadable_kind(path) or 'such a file'}"
        if format_of(path) in self._scope.waiting:
            return (
                "such files are read once `pytest-limits update --inherit` upgrades the inventory"
            )
        if language.name not in self._scope.languages:
            return f'"{language.name}" is not among the [sweep] languages'
        return "it is deleted, or is a link to a file that is swept under its own name"

    def _unreadable_kind(self, path: str) -> str:
        if named := _BY_NAME.get(posixpath.basename(path).lower()):
            return named
        if format_of(path) != BY_FIRST_LINE:
            return _UNREADABLE.get(format_of(path), "")
        return _OTHER_SCRIPTS if self._read(path).startswith(b"#!") else ""

    def unreadable(self) -> list[tuple[str, int]]:
        """Each kind of source that the tool cannot read, with how many files it has."""
        paths = (
            path
            for path in self._sweep.listing.tree
            if not (self._excluding(path) or path in self.left_out or is_source(path, self._read))
            and any(includes(included, path) for included in self._scope.include)
        )
        counts = Counter(filter(None, map(self._unreadable_kind, paths)))
        return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
