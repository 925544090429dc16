"""What ``init`` leaves out of the sweep. A name alone does not make shipped code a test."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from pytest_limits.readers.language import PYTHON, language_of
from pytest_limits.sweep.ignoring import excluder

# No one writes lines this long on average. Minifiers do.
MINIFIED_LINE_CHARS = 500

_TEST = re.compile(
    rb"^\s*(?:(?:async )?def test|class Test[A-Z_(:]|(?:import|from) (?:pytest|unittest)\b)", re.M
)
_MIGRATION = re.compile(rb"^(?:class Migration\(|down_revision\b|def (?:upgrade|migrate)\()", re.M)
_BUNDLE = re.compile(
    rb"^(?://# sourceMappingURL=|/\*! |\s*\{%)|__webpack_require__|__commonJS\b", re.M
)

_FOLDERS = {"tests": _TEST, "migrations": _MIGRATION}
_FILES = ("test_*.py", "*_test.py", "tests.py")
_VENDORED = ("vendor/", "_vendor/", "vendored/", "_vendored/", "third_party/")
_TOP_LEVEL = ("test", "docs", "doc", "examples", "build", "dist")
_TYPESCRIPT = (
    "__tests__/", "__mocks__/", "*.test.*", "*.spec.*", "*.d.ts", "*.d.mts", "*.d.cts",
    "*.min.js", "*.min.mjs", "*.bundle.js", "*.stories.*", "**/dist/**/*js", "/e2e/",
)  # fmt: skip

Reader = Callable[[str], bytes]


def default_excludes(paths: Sequence[str], read: Reader, *, typescript: bool) -> list[str]:
    python = [path for path in paths if language_of(path) is PYTHON]
    packages = {posixpath.dirname(path) for path in python if path.endswith("/__init__.py")}
    patterns = [*(f"{name}/" for name in _FOLDERS), "conftest.py", "**/alembic/versions/"]
    patterns += _VENDORED
    # `build` can be the very package that a repository ships.
    shipped = {"build", "dist"} & packages
    patterns += [f"/{name}/" for name in _TOP_LEVEL if name not in shipped]
    patterns[len(_FOLDERS) : len(_FOLDERS)] = _shipped_folders(python, packages, read)
    patterns += _test_files(_remaining(python, patterns), read)
    if typescript:
        patterns += _TYPESCRIPT
        scripts = [path for path in _remaining(paths, patterns) if language_of(path) is not PYTHON]
        patterns += _built_scripts(scripts, read)
    return patterns


def _remaining(paths: Sequence[str], patterns: list[str]) -> list[str]:
    is_excluded = excluder(patterns)
    return [path for path in paths if not is_excluded(path)]


def _shipped_folders(paths: Sequence[str], packages: set[str], read: Reader) -> Iterator[str]:
    """Take back each ``tests`` or ``migrations`` in a package that holds code of another kind."""
    members = defaultdict(list)
    for path in paths:
        parts = path.split("/")[:-1]
        depth = next((at for at, part in enumerate(parts) if part in _FOLDERS), None)
        if depth and "/".join(parts[:depth]) in packages:
            members["/".join(parts[: depth + 1])].append(path)
    for folder, inside in sorted(members.items()):
        sign = _FOLDERS[posixpath.basename(folder)]
        modules = [path for path in inside if not path.endswith("/__init__.py")]
        if modules and not any(sign.search(read(path)) for path in modules):
            yield f"!{_literal(folder)}/"


def _test_files(paths: Sequence[str], read: Reader) -> Iterator[str]:
    """A pattern for tests that stand beside the code, if there are any, less what it would miss."""
    for pattern in _FILES:
        is_named = excluder([pattern])
        is_test = {path: bool(_TEST.search(read(path))) for path in paths if is_named(path)}
        if any(is_test.values()):
            yield pattern
            yield from (f"!{_literal(path)}" for path in sorted(is_test) if not is_test[path])


def _built_scripts(paths: Sequence[str], read: Reader) -> Iterator[str]:
    """Bundles, minified files and templates, by their content."""
    by_folder: dict[str, dict[str, bool]] = defaultdict(dict)
    for path in sorted(paths):
        if path.endswith("js"):
            by_folder[posixpath.dirname(path)][path] = _is_built(read(path))
    for folder, is_built in by_folder.items():
        # Built files are often named by their hash, so the next build would bring new names.
        if folder and len(is_built) > 1 and all(is_built.values()):
            yield f"{_literal(folder)}/*js"
        else:
            yield from (_literal(path) for path in is_built if is_built[path])


def _is_built(content: bytes) -> bool:
    is_minified = len(content) > MINIFIED_LINE_CHARS * (content.count(b"\n") + 1)
    return is_minified or _BUNDLE.search(content) is not None


def _literal(path: str) -> str:
    return "/" + re.sub(r"([\[\]*?])", r"\\\1", path)
