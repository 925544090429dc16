"""Follow a dotted name to its definition, through imports, re-exports and base classes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, Language, language_of
from pytest_limits.scan.sites.record import Record

MAX_HOPS = 20

RECEIVERS = ("self", "cls", "this")
_DJANGO_SETTINGS = "django.conf:settings"
_Dotted = tuple[str, ...]
_Item = TypeVar("_Item")
_FAMILIES: dict[Language | None, str] = {PYTHON: "python", TYPESCRIPT: "script"}
_INDEX = re.compile(r"(?:^|/)(?:__init__|index)\Z")
# Bundlers are commonly set up to read these as the top of the source.
_ROOT_ALIASES = ("@/", "~/", "#/", "$lib/")


class Target(NamedTuple):
    path: str
    symbol: str

    @property
    def address(self) -> str:
        return f"{self.path}:{self.symbol}"


class Names:
    def __init__(self, records: Mapping[str, Record]) -> None:
        self.records = records
        self._module = cache(_Modules(records).find)
        self._in_file = cache(self._look_in_file)

    def resolve(self, path: str, symbol: str, written: str) -> Target | None:
        """What a name stands for at the site ``symbol``. None unless exactly one thing can."""
        names = tuple(written.split("."))
        owner = self._class_around(path, symbol)
        if names[0] in RECEIVERS:
            return self.member(Target(path, owner), names[1:]) if owner else None
        if names[0] == "super":
            return self._inherited(Target(path, owner), names[1:], 0) if owner else None
        outer, own = self._in_file(path, names, 0), Target(path, f"{owner}.{written}")
        if own.symbol == symbol or not self._has(*own):
            return outer
        # A class's own names come first only in its body, in Python. A default sees them too.
        is_in_body = symbol.partition("/")[0] not in self.records[path].definitions.functions
        return own if is_in_body and language_of(path) is PYTHON else outer or own

    def qualified(self, path: str, written: str) -> str:
        """A name with its import spelled out, whether or not that module is in the repository."""
        head, dot, rest = written.partition(".")
        origin = self.records[path].definitions.imports.get(head, head).removesuffix(":default")
        return origin.replace(":", ".").rstrip(".") + dot + rest

    def member(self, owner: Target, names: Sequence[str], hops: int = 0) -> Target | None:
        symbol = ".".join([owner.symbol, *names])
        if self._has(owner.path, symbol):
            return Target(owner.path, symbol)
        return self._inherited(owner, names, hops)

    def _inherited(self, owner: Target, names: Sequence[str], hops: int) -> Target | None:
        defined = self.records[owner.path].definitions
        instance = defined.instances.get(owner.symbol)
        for base in [instance] if instance else defined.classes.get(owner.symbol, ()):
            parent = self._in_file(owner.path, tuple(base.split(".")), hops + 1)
            if parent and parent != owner and (target := self.member(parent, names, hops + 1)):
                return target
        return None

    def _look_in_file(self, path: str, names: _Dotted, hops: int) -> Target | None:
        defined = self.records[path].definitions
        if hops > MAX_HOPS or not names:
            return None
        if self._has(path, ".".join(names)):
            return Target(path, ".".join(names))
        if names[0] in defined.classes or names[0] in defined.instances:
            return self.member(Target(path, names[0]), names[1:], hops)
        if origin := defined.imports.get(names[0]):
            return self._imported(path, origin, names[1:], hops + 1)
        return only(self._in_module(path, star, names, hops + 1) for star in defined.star_imports)

    def _imported(self, path: str, origin: str, rest: _Dotted, hops: int) -> Target | None:
        if origin == _DJANGO_SETTINGS:
            return only(self._in_file(file, rest, hops) for file in self._settings_files)
        module, _, name = origin.rpartition(":")
        return self._in_module(path, module, (name, *rest) if name else rest, hops)

    def _in_module(self, path: str, module: str, names: _Dotted, hops: int) -> Target | None:
        file = self._module(path, module)
        target = self._in_file(file, names, hops) if file else None
        if target or len(names) < 2 or language_of(path) is not PYTHON:
            return target
        # In `from app import limits`, the name may be that of a module.
        inner = f"{module}{'' if module.endswith('.') else '.'}{names[0]}"
        return self._in_module(path, inner, names[1:], hops)

    def _has(self, path: str, symbol: str) -> bool:
        constants, defined = self.records[path].named_sites, self.records[path].definitions
        return symbol in constants or symbol in defined.functions or symbol in defined.classes

    def _class_around(self, path: str, symbol: str) -> str:
        scope = symbol.partition("/")[0]
        while scope and scope not in self.records[path].definitions.classes:
            scope = scope.rpartition(".")[0]
        return scope

    @cached_property
    def _settings_files(self) -> list[str]:
        return [path for path in self.records if "settings" in path and path.endswith(".py")]


class _Modules:
    """Which file an import means."""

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
        if not module:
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
