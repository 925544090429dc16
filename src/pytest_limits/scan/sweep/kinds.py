"""``[sweep.exclude_if]``: leave a file out for what it is, and not for its name alone."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from pytest_limits import lazy_re
from pytest_limits.figures.names import says
from pytest_limits.phrases import grouped
from pytest_limits.repository.kinds import FileKind
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.readers.language import CONFIG, MARKUP, language_of
from pytest_limits.scan.sweep import signs_of_kinds as signs
from pytest_limits.scan.sweep.default_patterns import DEFAULTS
from pytest_limits.scan.sweep.ignoring import IgnoreRules, PatternMatch, excluder

INSTALLED = ("node_modules", "site-packages")
# These kinds are of configuration. Code is never left out as one of them.
_ONLY_CONFIGURATION = ("tooling", "translation", "data")
_OF_TRANSLATIONS = ("json", "yaml", "toml", "ini", "conf")
_NUMBERED = lazy_re.compile(r"(?:^|/)[_v]?\d")
_NOTICES = ("license", "licence", "copying", "notice", "vendor.txt", "readme")
_SHALLOW_PACKAGE = lazy_re.compile(r"((?:[^/]*/)?[^/]*/)__init__\.py")
_ENTRY_POINTS = ("__init__.py", "app.py", "wsgi.py", "asgi.py")
_APPLICATION = ("apps.py", "models.py", "urls.py", "views.py")
_ROLE = ("tasks/main.yml", "defaults/main.yml")
_ENVIRONMENTS = lazy_re.compile(r"(?:^|/)(?:envs?|environments|overlays|stages|inventor\w+)/test/$")
_MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "Chart.yaml")
# Below these, a folder is a part of the program, whatever it is called.
_SOURCE_FOLDERS = frozenset("api app components features pages routes src templates views".split())
_STATIC_FOLDERS = frozenset("assets public static".split())
# Below `pages/` or `routes/` every file is a route. Below `app/`, one with such a name is.
_ROUTE = lazy_re.compile(r"(?:^|/)(?:(?:pages|routes)/|app/(?:.*/)?(?:page|route)\.[jt]sx?$)")
_KIND_OF_TESTS = lazy_re.compile(
    r"(?i)(?:^|[/_.-])(?:e2e|(?:unit|integration|smoke)[-_]?tests?)[^/]*/$"
)
_TEST_SUFFIX = lazy_re.compile(r"\.(?:test|spec)\.")
_TEST_HELPERS = frozenset("factories fixtures helpers mocks setup".split())
_DEPLOYMENTS = frozenset("deploy deployment helm k8s kubernetes prod production terraform".split())
_IMPORTS_FROM_OUTSIDE = rb"""from ['"](?:[@~]/|\$lib|(?:\.\./){%d})"""

Read = Callable[[str], bytes]


class LeftOut(NamedTuple):
    kind: FileKind
    pattern: str


class Kinds:
    """Each kind's method takes a folder or file that a pattern matches, with its files, and gives
    those of them that are of that kind. A folder's name counts for more if a pattern spells it out.
    """

    def __init__(self, tree: Collection[str], read: Read) -> None:
        self._tree, self._read = tree, read

    def left_out(
        self, paths: list[str], patterns: Mapping[FileKind, Sequence[str]]
    ) -> dict[str, LeftOut]:
        """A file that an outer folder's match does not leave out is judged by the next one."""
        left_out: dict[str, LeftOut] = {}
        for kind, lines in patterns.items():
            rules, is_for_code = IgnoreRules(lines), kind not in _ONLY_CONFIGURATION
            rest = (path for path in paths if is_for_code or language_of(path) is CONFIG)
            unjudged = (path for path in rest if path not in left_out)
            matches = grouped((match, path) for path in unjudged for match in rules.matches(path))
            for match in sorted(matches):
                if files := [path for path in matches[match] if path not in left_out]:
                    verdict = LeftOut(kind, match.pattern)
                    left_out |= dict.fromkeys(getattr(self, f"_{kind}")(match, files), verdict)
        return left_out

    def _test(self, match: PatternMatch, files: list[str]) -> list[str]:
        """Helpers count with the tests beside them."""
        if match.path.endswith("__/") or (_is_folder(match) and self._is_for_tests(match, files)):
            return files
        code = (path for path in files if language_of(path) is not MARKUP)
        return [path for path in code if signs.is_test(path, self._read(path))]

    def _is_for_tests(self, match: PatternMatch, files: list[str]) -> bool:
        folder = match.path
        if _ENVIRONMENTS.search(folder):
            return False
        if not (_is_spelled_out(match) or _KIND_OF_TESTS.search(folder)):
            own = [path for path in files if _is_code(path) and "/" not in path[len(folder) :]]
            tests = [path for path in own if signs.is_test(path, self._read(path))]
            is_named_so = says(posixpath.basename(folder[:-1]), signs.TEST_WORDS)
            return is_named_so and len(tests) > len(own) / 2
        is_application = self._has_any(folder, ["__init__.py"]) and self._has_any(
            folder, _APPLICATION
        )
        if not (is_application or self._is_in_program(folder)):
            return True
        if _holds_routes(folder, files) or _holds_what_it_tests(files):
            return False
        likeliest = sorted(
            filter(_is_code, files), key=lambda path: "test" not in path[len(folder) :]
        )
        if is_application or self._is_in_package(folder):
            return any(signs.is_test(path, self._read(path)) for path in likeliest)
        return all(language_of(path) is CONFIG for path in files) or any(
            says(path[len(folder) :], _TEST_HELPERS) or signs.helps_tests(self._read(path))
            for path in likeliest
        )

    def _migration(self, match: PatternMatch, files: list[str]) -> list[str]:
        """Each file by itself, since the code that runs migrations often stands among them."""
        numbered = {path for path in files if _NUMBERED.search(path.removeprefix(match.path))}
        found = (path for path in files if path in numbered or signs.is_migration(self._read(path)))
        return [path for path in found if _is_code(path) or not signs.is_deployed(self._read(path))]

    def _vendored(self, match: PatternMatch, files: list[str]) -> list[str]:
        """Other people's code imports nothing of the project. Amid its code, it has a licence."""
        folder, name = match.path, posixpath.basename(match.path[:-1])
        if name in INSTALLED:
            return files
        uses_project = (self._imports_project(folder, path) for path in files)
        if (
            self._has_any(folder, (*_APPLICATION, *_ROLE))
            or _holds_routes(folder, files)
            or any(uses_project)
        ):
            return []
        may_be_ours = self._is_in_program(folder) or any(path.endswith(".py") for path in files)
        is_theirs = not may_be_ours or name.startswith("_") or self._has_licence(folder, files)
        return files if is_theirs else []

    def _documentation(self, match: PatternMatch, files: list[str]) -> list[str]:
        is_package = "example" not in match.path and self._has_any(match.path, _ENTRY_POINTS)
        if is_package or self._has_any(match.path, _APPLICATION):
            return []
        is_served = "example" not in match.path and self._has_any(match.path, ["Dockerfile"])
        return [path for path in files if not is_served or language_of(path) is not CONFIG]

    def _generated(self, match: PatternMatch, files: list[str]) -> list[str]:
        if not _is_folder(match):
            is_built = signs.has_a_built_name(match.path)
            return files if is_built or signs.is_built(match.path, self._read(match.path)) else []
        # `build` can be the very package that a repository ships, or hold its Dockerfiles.
        is_ours = self._has_any(match.path, ["__init__.py"]) or self._is_in_program(match.path)
        if is_ours or not _is_spelled_out(match) or "dockerfile" in map(format_of, files):
            return []
        return [path for path in files if language_of(path) is not CONFIG]

    def _tooling(self, match: PatternMatch, files: list[str]) -> list[str]:
        """A manifest, Terraform or a folder for deployments is no tool's setting."""
        if not _is_folder(match):
            return files if signs.may_be_for_a_tool(match.path, self._read) else []
        is_hidden = posixpath.basename(match.path[:-1]).startswith(".")
        if not is_hidden and (not _is_spelled_out(match) or self._is_a_service(match.path)):
            return []
        return [
            path
            for path in files
            if format_of(path) != "terraform"
            and _DEPLOYMENTS.isdisjoint(path[len(match.path) :].split("/")[:-1])
            and not signs.is_deployed(self._read(path))
        ]

    def _translation(self, match: PatternMatch, files: list[str]) -> list[str]:
        start = len(match.path) if _is_folder(match) else 0
        texts = [path for path in files if format_of(path) in _OF_TRANSLATIONS]
        known = {path for path in texts if signs.names_a_language(path[start:])}
        return [
            path
            for path in (texts if known else ())
            if path in known or signs.may_be_a_translation(path[start:], self._read(path))
        ]

    def _data(self, match: PatternMatch, files: list[str]) -> list[str]:
        """A folder of fixtures is data, unless it is a service that only has such a name."""
        is_fixtures = _is_folder(match) and match.pattern.endswith("/")
        if is_fixtures and not self._is_a_service(match.path):
            return files
        return [path for path in files if signs.is_data(self._read(path))]

    def _is_a_service(self, folder: str) -> bool:
        """Whether it is an application or an Ansible role, whatever it is called."""
        return self._has_any(folder, (*_APPLICATION, *_MANIFESTS, *_ROLE))

    def _is_in_program(self, folder: str) -> bool:
        """Whether it stands amid the program's own code, and not at the top of a project."""
        parent = folder[:-1].rpartition("/")[0]
        if self._is_in_package(folder):
            return True
        above = parent.split("/")
        is_amid_source = _STATIC_FOLDERS.isdisjoint(above) and not _SOURCE_FOLDERS.isdisjoint(above)
        return is_amid_source and not self._has_any(f"{parent}/", ("Dockerfile", *_MANIFESTS))

    def _has_licence(self, folder: str, files: list[str]) -> bool:
        names = (posixpath.basename(path).lower() for path in self._tree if path.startswith(folder))
        return any(name.startswith(_NOTICES) for name in names) or any(
            signs.LICENCE.search(self._read(path)) for path in files
        )

    def _has_any(self, folder: str, names: Sequence[str]) -> bool:
        return any(folder + name in self._tree for name in names)

    def _is_in_package(self, folder: str) -> bool:
        return f"{posixpath.dirname(folder[:-1])}/__init__.py" in self._tree

    def _imports_project(self, folder: str, path: str) -> bool:
        depth = path.removeprefix(folder).count("/") + 1
        if not path.endswith(".py"):
            return _is_code(path) and bool(
                re.search(_IMPORTS_FROM_OUTSIDE % depth, self._read(path))
            )
        own = posixpath.basename(folder[:-1]).encode()
        imports = re.findall(rb"(?m)^(?:from|import) +([\w.]+)(.*)", self._read(path))
        return any(
            (module.startswith(b"." * (depth + 1)) or module.partition(b".")[0] in self._packages)
            and own not in module + rest
            for module, rest in imports
        )

    @cached_property
    def _packages(self) -> set[bytes]:
        """The names of the project's own packages, such as ``app`` for ``src/app/``."""
        vendored = excluder(DEFAULTS["vendored"])
        return {
            posixpath.basename(top[1][:-1]).encode()
            for top in filter(None, map(_SHALLOW_PACKAGE.fullmatch, self._tree))
            if not self._is_in_package(top[1]) and not vendored(f"{top[1]}_")
        }


def _is_folder(match: PatternMatch) -> bool:
    return match.path.endswith("/")


def _is_spelled_out(match: PatternMatch) -> bool:
    """``tests/`` is. ``*test*/`` also matches latest, and ``*.js`` the project chart.js."""
    name = match.pattern.rstrip("/").rpartition("/")[2]
    return "*" not in name or not name.strip("*")


def _is_code(path: str) -> bool:
    return language_of(path) not in (CONFIG, MARKUP)


def _holds_what_it_tests(files: list[str]) -> bool:
    """``api.ts`` beside ``api.test.ts`` is no helper."""
    subjects = {_TEST_SUFFIX.sub(".", path) for path in files if _TEST_SUFFIX.search(path)}
    return not subjects.isdisjoint(files)


def _holds_routes(folder: str, files: list[str]) -> bool:
    """Where paths are routes, ``vendor`` and ``tests`` are pages like any other."""
    starts = (_ROUTE.search(path) for path in files if not path.endswith(".py"))
    return any(route and route.start() < len(folder) - 1 for route in starts)
