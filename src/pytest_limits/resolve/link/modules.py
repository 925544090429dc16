"""Which file an import means, as Python and TypeScript decide that."""

import posixpath
import re
import sys
from collections.abc import Iterator

from pytest_limits.resolve.link.tracked import TrackedRecords, module_of, without_index
from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, Language, language_of
from pytest_limits.scan.sites.topics import Topic
from pytest_limits.scan.sweep.tsconfig import Aliases

# Frameworks read these as the top of the source, with settings that are not checked in.
_ROOT_ALIASES = ("@/", "~/", "#/", "$lib/")


class Modules:
    def __init__(self, records: TrackedRecords, aliases: Aliases) -> None:
        self._records, self._aliases = records, aliases
        self._roots = records.cache(self._find_roots)

    def find(self, importer: str, module: str) -> list[str]:
        """None for another project's module, and several where nothing shows which is meant."""
        if language_of(importer) is PYTHON:
            return self._python(importer, module)
        return self._script(importer, module)

    def _python(self, importer: str, module: str) -> list[str]:
        name = module.lstrip(".").replace(".", "/")
        if level := len(module) - len(module.lstrip(".")):
            return self._at(PYTHON, posixpath.join(importer, *[".."] * level, name))
        candidates = self._roots(PYTHON, name).items()
        # Inside a package, `import json` does not mean the json.py beside it.
        roots = {path: root for path, root in candidates if not self._is_package(root)}
        if module.partition(".")[0] in sys.stdlib_module_names:
            # Only a file beside a script can hide a module of the standard library.
            return [
                path
                for path, root in roots.items()
                if root == importer.rpartition("/")[0] + "/" * bool(root)
            ]
        return _nearest(importer, roots)

    def _script(self, importer: str, module: str) -> list[str]:
        if not module:
            return [importer]
        stem, suffix = posixpath.splitext(module)
        name = (stem if suffix in TYPESCRIPT.formats else module).removesuffix("/index")
        if module.startswith("."):
            return self._at(TYPESCRIPT, posixpath.join(posixpath.dirname(importer), name))
        if aliased := next(filter(None, self._aliased(importer, name)), None):
            return aliased
        inner = name.partition("/")[2]
        if module.startswith(_ROOT_ALIASES):
            return _nearest(importer, self._roots(TYPESCRIPT, inner))
        # Another package of the same repository: @acme/schema is packages/schema/src/index.ts.
        deep, whole = [inner.replace("/", "/src/", 1), inner], [f"{inner}/src", f"packages/{inner}"]
        homes = [] if "@" not in name else deep if "/" in inner else whole
        return _nearest(
            importer, next(filter(None, (self._roots(TYPESCRIPT, home) for home in homes)), {})
        )

    def _aliased(self, importer: str, name: str) -> Iterator[list[str]]:
        """By the nearest tsconfig.json above the importer, whose longest pattern comes first."""
        folders = (folder for folder in self._aliases if importer.startswith(folder))
        for pattern, target in self._aliases.get(max(folders, key=len, default="/"), ()):
            start, star, end = pattern.partition("*")
            if name == pattern or (star and name.startswith(start) and name.endswith(end)):
                path = target.replace("*", name[len(start) : len(name) - len(end)])
                yield self._at(TYPESCRIPT, without_index(re.sub(r"\.[cm]?[jt]sx?$", "", path)))

    def _at(self, language: Language, path: str) -> list[str]:
        """The file that a path leads to."""
        roots = self._roots(language, posixpath.normpath(path))
        return [file for file, root in roots.items() if not root]

    def _is_package(self, folder: str) -> bool:
        return self._records.has(f"{folder}__init__.py")

    def _find_roots(self, language: Language, name: str) -> dict[str, str]:
        """The files that could be a module: ``src/a/b.py`` is ``a/b`` from the root ``src/``."""
        paths = self._records.offering(Topic.MODULE, name.rpartition("/")[2])
        modules = ((path, module_of(path)) for path in paths if language_of(path) is language)
        return {
            path: module.removesuffix(name)
            for path, module in modules
            if f"/{module}".endswith(f"/{name}")
        }


def _nearest(importer: str, roots: dict[str, str]) -> list[str]:
    """Of several, the one whose root is the closest folder above the importer."""
    above = [root for root in roots.values() if importer.startswith(root)]
    closest = max(above, key=len, default=None)
    return [path for path, root in roots.items() if closest in (None, root)]
