"""``[sweep.exclude_if]``: leave a file out for what it is, and not for its name alone."""

import posixpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from pytest_limits.phrases import grouped
from pytest_limits.repository.kinds import FileKind
from pytest_limits.scan.sweep.ignoring import excluder

# No one writes lines this long on average. Minifiers do.
MINIFIED_LINE_CHARS = 500

DEFAULTS: dict[FileKind, list[str]] = {
    "test": [
        "tests/", "/test/", "conftest.py", "test_*.py", "*_test.py", "tests.py", "__tests__/",
        "__mocks__/", "/e2e/", "cypress/", "*.test.*", "*.spec.*", "*.cy.*", "*.stories.*",
    ],
    "migration": ["migrations/", "**/alembic/versions/"],
    "vendored": ["vendor/", "_vendor/", "vendored/", "_vendored/", "third_party/"],
    "documentation": ["/docs/", "/doc/", "/examples/"],
    "generated": ["/build/", "dist/", "*.js", "*.mjs", "*.cjs", "*.d.ts", "*.d.mts", "*.d.cts"],
}  # fmt: skip

_TEST = re.compile(
    rb"(?m)^[ \t]*(?:(?:async )?def test|class Test[A-Z_(:]"
    rb"|(?:import|from) (?:pytest|unittest|django\.test)\b"
    rb"|(?:await )?(?:describe|it|test|suite|bench|expect\w*|Deno\.test)(?:\.\w+)*[(<`])"
    rb"|from ['\"](?:vitest|node:test|@jest/|@playwright/test|ava['\"])",
)
_MIGRATION = re.compile(
    rb"(?m)^(?:class Migration\(|down_revision\b|(?:async )?def (?:upgrade|migrate|forwards?)\()"
    rb"|^from alembic import context|\bMigrationInterface\b|exports\.up\b|(?:function|const) up\b",
)
_NUMBERED = re.compile(r"(?:^|/)[_v]?\d")
_BUILT = re.compile(rb"^(?://# sourceMappingURL=|[ \t]*\{%)|__webpack_require__|__commonJS\b", re.M)
# A licence alone may be the project's own. A release of some library also gives its version.
_RELEASE_BANNER = re.compile(rb"\A\s*/\*[*!](?:[^*]|\*(?!/)){0,300}?[ @]v?\d+\.\d+\.\d+")
_LICENCE = re.compile(rb"(?i)copyright|licen[cs]e|__version__")
_NOTICES = ("license", "licence", "copying", "notice", "vendor.txt", "readme")
_SHALLOW_PACKAGE = re.compile(r"((?:[^/]*/)?[^/]*/)__init__\.py")
_ENTRY_POINTS = ("__init__.py", "app.py", "wsgi.py", "asgi.py")
_APPLICATION = ("apps.py", "models.py", "urls.py", "views.py")

Read = Callable[[str], bytes]


class Kinds:
    """Judges a *match*: the outermost folder or file that a pattern matches, with its files."""

    def __init__(self, tree: Collection[str], read: Read) -> None:
        self._tree, self._read = tree, read

    def left_out(self, paths: list[str], patterns: Mapping[FileKind, Sequence[str]]) -> set[str]:
        left_out: set[str] = set()
        for kind, lines in patterns.items():
            match_of, rest = excluder(lines), (path for path in paths if path not in left_out)
            matches = grouped((match, path) for path in rest if (match := match_of(path)))
            for match, files in matches.items():
                left_out.update(getattr(self, f"_{kind}")(match, files))
        return left_out

    def _test(self, match: str, files: list[str]) -> list[str]:
        """Helpers count with the tests beside them. A folder outside any package is all tests."""
        if match.endswith("/") and (match.endswith("__/") or not self._is_in_package(match)):
            return files
        is_named_so = match.endswith("conftest.py") or ".stories." in match
        likeliest = sorted(files, key=lambda path: "test" not in posixpath.basename(path))
        return files if is_named_so or self._any_holds(likeliest, _TEST) else []

    def _migration(self, match: str, files: list[str]) -> list[str]:
        """Each file by itself, since the code that runs migrations often stands among them."""
        numbered = {path for path in files if _NUMBERED.search(path.removeprefix(match))}
        return [path for path in files if path in numbered or _MIGRATION.search(self._read(path))]

    def _vendored(self, match: str, files: list[str]) -> list[str]:
        """Other people's code imports nothing of the project. Python also needs a licence."""
        uses_project = (self._imports_project(match, path) for path in files)
        if self._has_any(match, _APPLICATION) or any(uses_project):
            return []
        is_python = any(path.endswith(".py") for path in files)
        is_private = posixpath.basename(match[:-1]).startswith("_")
        return files if not is_python or is_private or self._has_licence(match, files) else []

    def _documentation(self, match: str, files: list[str]) -> list[str]:
        is_package = "example" not in match and self._has_any(match, _ENTRY_POINTS)
        return [] if is_package or self._has_any(match, _APPLICATION) else files

    def _generated(self, match: str, files: list[str]) -> list[str]:
        if match.endswith(("js/", ".ts/")) and "." in posixpath.basename(match[:-1]):
            # `*.js` also matches the folder of a project such as chart.js.
            return [path for path in files if self._generated(path, [path])]
        if match.endswith("/"):
            # `build` can be the very package that a repository ships.
            return [] if f"{match}__init__.py" in self._tree else files
        is_named_so = re.search(r"\.(?:d\.[cm]?ts|(?:min|bundle)\.[cm]?js)$", match)
        return files if is_named_so or _is_built(self._read(match)) else []

    def _has_licence(self, folder: str, files: list[str]) -> bool:
        names = (posixpath.basename(path).lower() for path in self._tree if path.startswith(folder))
        return any(name.startswith(_NOTICES) for name in names) or self._any_holds(files, _LICENCE)

    def _any_holds(self, files: list[str], pattern: re.Pattern[bytes]) -> bool:
        return any(map(pattern.search, map(self._read, files)))

    def _has_any(self, folder: str, names: Sequence[str]) -> bool:
        return any(folder + name in self._tree for name in names)

    def _is_in_package(self, folder: str) -> bool:
        return f"{posixpath.dirname(folder[:-1])}/__init__.py" in self._tree

    def _imports_project(self, folder: str, path: str) -> bool:
        depth = path.removeprefix(folder).count("/") + 1
        own = posixpath.basename(folder[:-1]).encode()
        imports = re.findall(rb"(?m)^(?:from|import) +([\w.]+)(.*)", self._read(path))
        return path.endswith(".py") and any(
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


def _is_built(content: bytes) -> bool:
    is_minified = len(content) > MINIFIED_LINE_CHARS * (content.count(b"\n") + 1)
    return bool(is_minified or _BUILT.search(content) or _RELEASE_BANNER.match(content))
