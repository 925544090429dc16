"""Follow a dotted name to its definition, through imports, re-exports and base classes."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pytest_limits.resolve.link.modules import Modules, only
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.sites.record import Record

MAX_HOPS = 20

RECEIVERS = ("self", "cls", "this")
_DJANGO_SETTINGS = "django.conf:settings"
_Dotted = tuple[str, ...]


class Target(NamedTuple):
    path: str
    symbol: str

    @property
    def address(self) -> str:
        return f"{self.path}:{self.symbol}"


class Names:
    def __init__(self, records: Mapping[str, Record]) -> None:
        self.records = records
        self._module = cache(Modules(records).find)
        self._in_file = cache(self._look_in_file)

    def resolve(self, path: str, symbol: str, written: str) -> Target | None:
        """What a name stands for at the site ``symbol``. None unless exactly one thing can."""
        names = tuple(written.split("."))
        owner = self._class_around(path, symbol)
        if names[0] in RECEIVERS:
            return self.member(Target(path, owner), names[1:]) if owner else None
        if names[0] == "super":
            return self._inherited(Target(path, owner), names[1:], 0) if owner else None
        functions = self.records[path].definitions.functions
        is_in_class_body = owner and symbol.partition("/")[0] not in functions
        if is_in_class_body and (own := f"{owner}.{written}") != symbol and self._has(path, own):
            return Target(path, own)
        return self._in_file(path, names, 0)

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
        record = self.records[path]
        functions, classes = record.definitions.functions, record.definitions.classes
        return symbol in record.constants or symbol in functions or symbol in classes

    def _class_around(self, path: str, symbol: str) -> str:
        scope = symbol.partition("/")[0]
        while scope and scope not in self.records[path].definitions.classes:
            scope = scope.rpartition(".")[0]
        return scope

    @cached_property
    def _settings_files(self) -> list[str]:
        return [path for path in self.records if "settings" in path and path.endswith(".py")]
