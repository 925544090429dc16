"""Which file an import means."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TypeVar

from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, Language, language_of

_Item = TypeVar("_Item")
_FAMILIES: dict[Language | None, str] = {PYTHON: "python", TYPESCRIPT: "script"}
_INDEX = re.compile(r"(?:^|/)(?:__init__|index)\Z")
# Bundlers are commonly set up to read these as the top of the source.
_ROOT_ALIASES = ("@/", "~/", "#/", "$lib/")


class Modules:
    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths

    def find(self, importer: str, module: str) -> str | None:
        """None for another project's module, and where several files could be meant."""
        if language_of(importer) is PYTHON:
            return self._python(importer, module)
        return self._script(importer, module)

    def _python(self, importer: str, module: str) -> str | None:
        name = module.lstrip(".").replace(".", "/")
        if level := len(module) - len(module.lstrip(".")):
            return self._at("python", posixpath.join(importer, *[".."] * level, name))
        candidates = self._roots["python", name].items()
        # Inside a package, `import json` does not mean the json.py beside it.
        roots = {path: root for path, root in candidates if f"{root}__init__.py" not in self._paths}
        return self._nearest(importer, roots)

    def _script(self, importer: str, module: str) -> str | None:
        if module == ".":
            return importer
        stem, suffix = posixpath.splitext(module)
        name = (stem if suffix in TYPESCRIPT.formats else module).removesuffix("/index")
        if module.startswith("."):
            return self._at("script", posixpath.join(posixpath.dirname(importer), name))
        inner = name.partition("/")[2]
        if module.startswith(_ROOT_ALIASES):
            return self._nearest(importer, self._roots["script", inner])
        # Another package of the same repository: @acme/schema is packages/schema/src/index.ts.
        roots = self._roots["script", f"{inner}/src"] if "@" in name else {}
        return self._nearest(importer, roots)

    def _nearest(self, importer: str, roots: dict[str, str]) -> str | None:
        """Of several, the one whose root is the closest folder above the importer."""
        above = [root for root in roots.values() if importer.startswith(root)]
        closest = max(above, key=len, default=None)
        return only(path for path, root in roots.items() if closest in (None, root))

    def _at(self, family: str, path: str) -> str | None:
        """The file that a relative import leads to."""
        roots = self._roots[family, posixpath.normpath(path)]
        return only(file for file, root in roots.items() if not root)

    @cached_property
    def _roots(self) -> dict[tuple[str, str], dict[str, str]]:
        """The files that could be each module: ``src/a/b.py`` is ``a/b`` from the root ``src/``."""
        roots: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for path in self._paths:
            if family := _FAMILIES.get(language_of(path)):
                name = stem = _INDEX.sub("", posixpath.splitext(path)[0]) or "."
                while name:
                    roots[family, name][path] = stem.removesuffix(name)
                    name = name.partition("/")[2]
        return roots


def only(candidates: Iterable[_Item | None]) -> _Item | None:
    distinct = set(candidates) - {None}
    return distinct.pop() if len(distinct) == 1 else None
