"""Which file an import means."""

import posixpath
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, Language, language_of

_FAMILIES: dict[Language | None, str] = {PYTHON: "python", TYPESCRIPT: "script"}
_INDEXES = ("/__init__", "/index")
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
            stem = posixpath.normpath(posixpath.join(importer, *[".."] * level, name))
            return self._only(self._by_stem.get(("python", stem), []))
        roots = {
            path: root
            for path, root in self._roots("python", name).items()
            # Inside a package, `import json` does not mean the json.py beside it.
            if f"{root}__init__.py" not in self._paths
        }
        return self._nearest(importer, roots)

    def _script(self, importer: str, module: str) -> str | None:
        if module == ".":
            return importer
        stem, suffix = posixpath.splitext(module)
        name = (stem if suffix in TYPESCRIPT.formats else module).removesuffix("/index")
        if module.startswith("."):
            stem = posixpath.normpath(posixpath.join(posixpath.dirname(importer), name))
            return self._only(self._by_stem.get(("script", stem), []))
        inner = name.partition("/")[2]
        if module.startswith(_ROOT_ALIASES):
            return self._nearest(importer, self._roots("script", inner))
        # Another package of the same repository: @acme/schema is packages/schema/src/index.ts.
        roots = self._roots("script", f"{inner}/src") if "@" in name else {}
        return self._nearest(importer, roots)

    def _nearest(self, importer: str, roots: dict[str, str]) -> str | None:
        """Of several, the one whose root is the closest folder above the importer."""
        above = [root for root in roots.values() if importer.startswith(root)]
        closest = max(above, key=len, default=None)
        return self._only([path for path, root in roots.items() if closest in (None, root)])

    def _only(self, paths: list[str]) -> str | None:
        return paths[0] if len(paths) == 1 else None

    def _roots(self, family: str, name: str) -> dict[str, str]:
        """The files that could be this module: ``src/a/b.py`` is ``a/b`` from the root ``src/``."""
        return {
            path: stem.removesuffix(name)
            for stem in self._by_last_name.get((family, posixpath.basename(name)), ())
            if f"/{stem}".endswith(f"/{name}")
            for path in self._by_stem[family, stem]
        }

    @cached_property
    def _by_stem(self) -> dict[tuple[str, str], list[str]]:
        paths = defaultdict(list)
        for path in self._paths:
            if family := _FAMILIES.get(language_of(path)):
                stem = f"/{posixpath.splitext(path)[0]}"
                stem = posixpath.dirname(stem) if stem.endswith(_INDEXES) else stem
                paths[family, stem[1:] or "."].append(path)
        return dict(paths)

    @cached_property
    def _by_last_name(self) -> dict[tuple[str, str], list[str]]:
        stems = defaultdict(list)
        for family, stem in self._by_stem:
            stems[family, posixpath.basename(stem)].append(stem)
        return stems
