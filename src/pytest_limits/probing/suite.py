"""The project's tests, as their source shows them. Nothing here runs one."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, cached_property

from pytest_limits.errors import LimitsError, SourceError, located
from pytest_limits.repository.git import GitError, git
from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.files import reader_of

_TEST_FILE = re.compile(r"(?i)(?:^|/|_)(?:conf)?tests?(?:_[^/]*|/.*)?\.py$")


class Suite:
    def __init__(self, project: Project, tree: Collection[str]) -> None:
        self._project, self._tree = project, tree
        self._read: Callable[[str], bytes] = cache(reader_of(project))
        self._tests_in = cache(lambda path: tests_in(self._read(path)))

    def has(self, test: str) -> bool:
        """As in ``tests/test_a.py::TestUpload::test_too_large``, or one case of that."""
        path, name = _parts(test)
        try:
            return path.endswith(".py") and name in self._tests_in(path)
        except SourceError as error:  # Its tests are not gone, and `update` must not drop them.
            raise LimitsError(located(path, error.line, str(error))) from None

    def mention(self, name: str) -> bool:
        whole = re.compile(rb"\b%b\b" % re.escape(name.encode()))
        return any(whole.search(self._read(path)) for path in self._files)

    def moved(self, test: str) -> str:
        """The one other test of that name, unless git shows that it was there beside this one."""
        path, name = _parts(test)
        function = name.rpartition("::")[2]
        files = (file for file in self._files if function.encode() in self._read(file))
        found = list[str]()
        for file in files:
            with suppress(SourceError):
                new = self._tests_in(file) - self._tests_beside(test, file)
                found += (f"{file}::{one}" for one in new if one.rpartition("::")[2] == function)
        found = [other for other in found if _parts(other)[1] == name] or found
        return found[0] + test.removeprefix(f"{path}::{name}") if len(found) == 1 else ""

    def _tests_beside(self, test: str, file: str) -> set[str]:
        """Those that ``file`` had in the last commit that had ``test``."""
        (path, name), root = _parts(test), self._project.root

        def tests_at(commit: str, own: str) -> set[str]:
            with suppress(GitError, SourceError):
                return tests_in(
                    git(root, "cat-file", "blob", f"{commit}:{self._project.from_root(own)}")
                )
            return set()

        if name in tests_at("HEAD", path):
            return tests_at("HEAD", file)
        with suppress(GitError):
            removal = f"-Sdef {name.rpartition('::')[2]}("
            log = git(
                root, "log", "-1", "--format=%H", removal, "--", self._project.from_root(path)
            )
            return tests_at(f"{log.decode().strip()}^", file)
        return set()

    @cached_property
    def _files(self) -> list[str]:
        return sorted(filter(_TEST_FILE.search, self._tree))


def _parts(test: str) -> tuple[str, str]:
    path, _, name = test.partition("::")
    return path, name.partition("[")[0]


def tests_in(source: bytes) -> set[str]:
    """Every function and method, with those that a class inherits within the file."""
    from pytest_limits.scan.readers.python.parsing import parse

    return set(_defined(parse(source, isolated=True)[0], {}))


def _defined(holder: ast.AST, classes: dict[str, list[str]]) -> Iterator[str]:
    for node in ast.iter_child_nodes(holder):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.ClassDef):
            inherited = (name for base in node.bases for name in classes.get(ast.unparse(base), ()))
            classes[node.name] = [*inherited, *_defined(node, classes)]
            yield from (f"{node.name}::{name}" for name in classes[node.name])
        elif isinstance(node, ast.stmt):  # Such as `if sys.platform == "linux":`.
            yield from _defined(node, classes)
