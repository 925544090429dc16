"""Follow a dotted name to its definition, through imports, re-exports and base classes.

Where the source allows several, as when both ``base.py`` and ``prod.py`` define one of Django's
settings, the name leads to all of them. So a new file can add to a link, but cannot undo it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from pytest_limits.resolve.link.modules import Modules
from pytest_limits.resolve.link.tracked import TrackedRecords
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.topics import Topic
from pytest_limits.scan.sweep.tsconfig import Aliases

MAX_HOPS = 20

RECEIVERS = ("self", "cls", "this")
_DJANGO_SETTINGS = "django.conf:settings"
_Dotted = tuple[str, ...]
_Item = TypeVar("_Item")


class Target(NamedTuple):
    path: str
    symbol: str

    @property
    def address(self) -> str:
        return f"{self.path}:{self.symbol}"


class Names:
    def __init__(self, records: Mapping[str, Record], aliases: Aliases) -> None:
        self.records = TrackedRecords(records)
        self.files = self.records.cache(Modules(self.records, aliases).find)
        self._in_file = self.records.cache(self._look_in_file)
        self.ancestors = self.records.cache(self._ancestors)
        self.methods = self.records.cache(self._methods)

    def resolve(self, path: str, symbol: str, written: str) -> list[Target]:
        """What a name can stand for at the site ``symbol``."""
        names, scope = tuple(written.split(".")), symbol.partition("/")[0]
        owner = Target(path, self.class_around(path, symbol))
        if names[0] in RECEIVERS:
            return self.member(owner, names[1:]) if owner.symbol else []
        if names[0] == "super":
            return self.inherited(owner, names[1:]) if owner.symbol else []
        defined = self.records[path].definitions
        if origin := defined.imports.get(f"{scope}/{names[0]}"):
            return self._imported(path, origin, names[1:], 1)
        outer, own = self._look_in_file(path, names, 0), Target(path, f"{owner.symbol}.{written}")
        if own.symbol == symbol or not self.defines(*own):
            return outer
        # A class's own names come first only in its body, in Python. A default sees them too.
        is_in_body = scope not in defined.functions
        return [own] if is_in_body and language_of(path) is PYTHON else outer or [own]

    def qualified(self, path: str, written: str) -> str:
        """A name with its import spelled out, whether or not that module is in the repository."""
        head, dot, rest = written.partition(".")
        origin = self.records[path].definitions.imports.get(head, head).removesuffix(":default")
        return origin.replace(":", ".").rstrip(".") + dot + rest

    def is_foreign(self, path: str, written: str) -> bool:
        """Whether its first name is imported from another project."""
        origin = self.records[path].definitions.imports.get(written.partition(".")[0], "")
        module, _, name = origin.rpartition(":")
        inner = _submodule(module, name)
        return bool(origin) and not (self.files(path, module) or self.files(path, inner))

    def lineage(self, owner: Target, hops: int = 0) -> list[Target]:
        """A class and its bases in the project, nearest first."""
        return [owner, *self.ancestors(owner, hops)]

    def member(self, owner: Target, names: Sequence[str], hops: int = 0) -> list[Target]:
        return self._first_of(self.lineage(owner, hops), names)

    def inherited(self, owner: Target, names: Sequence[str]) -> list[Target]:
        return self._first_of(self.ancestors(owner, 0), names)

    def _first_of(self, owners: Iterable[Target], names: Sequence[str]) -> list[Target]:
        members = (Target(path, ".".join([symbol, *names])) for path, symbol in owners)
        return next(([member] for member in members if self.defines(*member)), [])

    def _ancestors(self, owner: Target, hops: int) -> list[Target]:
        """In Python's order, where a base that two classes share comes after both of them."""
        defined = self.records[owner.path].definitions
        instance = defined.instances.get(owner.symbol)
        bases = [instance] if instance else defined.classes.get(owner.symbol, ())
        found = (self._in_file(owner.path, tuple(base.split(".")), hops + 1) for base in bases)
        parents = [parent for parent in map(only, found) if parent and parent != owner]
        lines = [one for parent in parents for one in self.lineage(parent, hops + 1)]
        return list(dict.fromkeys(reversed(lines)))[::-1]

    def _methods(self, name: str, is_python: bool) -> list[Target]:
        """Each method of this name, in any class of the project."""
        return [
            Target(path, symbol)
            for path in self.records.offering(Topic.METHOD, name)
            if path.endswith(".py") == is_python
            for symbol in self.records[path].definitions.functions
            if symbol.endswith(f".{name}")
        ]

    def _look_in_file(self, path: str, names: _Dotted, hops: int) -> list[Target]:
        if hops > MAX_HOPS or not names:
            return []
        defined = self.records[path].definitions
        later = defined.stars_after.get(names[0], 0)
        starred = (self._in_module(path, star, names, hops + 1) for star in defined.star_imports)
        places = chain(islice(starred, later), self._own(path, names, hops), starred)
        return next(filter(None, places), [])

    def _own(self, path: str, names: _Dotted, hops: int) -> Iterator[list[Target]]:
        defined = self.records[path].definitions
        if self.defines(path, ".".join(names)):
            yield [Target(path, ".".join(names))]
        elif names[0] in defined.classes or names[0] in defined.instances:
            yield self.member(Target(path, names[0]), names[1:], hops)
        elif origin := defined.imports.get(names[0]):
            yield self._imported(path, origin, names[1:], hops + 1)

    def _imported(self, path: str, origin: str, rest: _Dotted, hops: int) -> list[Target]:
        if origin == _DJANGO_SETTINGS:
            return self._in_any(self.records.offering(Topic.DJANGO_SETTINGS), rest, hops)
        module, _, name = origin.rpartition(":")
        return self._in_module(path, module, (name, *rest) if name else rest, hops)

    def _in_module(self, path: str, module: str, names: _Dotted, hops: int) -> list[Target]:
        targets = self._in_any(self.files(path, module), names, hops)
        if targets or len(names) < 2 or language_of(path) is not PYTHON:
            return targets
        # In `from app import limits`, the name may be that of a module.
        return self._in_module(path, _submodule(module, names[0]), names[1:], hops)

    def _in_any(self, files: Iterable[str], names: _Dotted, hops: int) -> list[Target]:
        return sorted({target for file in files for target in self._in_file(file, names, hops)})

    def defines(self, path: str, symbol: str) -> bool:
        return self.records[path].defines(symbol)

    def class_around(self, path: str, symbol: str) -> str:
        scope = symbol.partition("/")[0]
        while scope and scope not in self.records[path].definitions.classes:
            scope = scope.rpartition(".")[0]
        return scope


def _submodule(module: str, name: str) -> str:
    return f"{module}{'' if module.endswith('.') else '.'}{name}"


def only(candidates: Iterable[_Item | None]) -> _Item | None:
    distinct = set(candidates) - {None}
    return distinct.pop() if len(distinct) == 1 else None
