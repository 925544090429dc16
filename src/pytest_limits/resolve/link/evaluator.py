"""Link each read of a name to what that name holds, and work out what it is worth."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Self

from pytest_limits.figures.expression import Expression, conditional
from pytest_limits.figures.filling import value_of
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import Lookup, amount_of
from pytest_limits.resolve.link.names import MAX_HOPS, RECEIVERS, Names, Target
from pytest_limits.resolve.link.namesakes import Namesakes
from pytest_limits.scan.sites.site import Site


class Evaluator:
    def __init__(self, names: Names, namesakes: Namesakes, given: Mapping[str, str] = {}) -> None:
        self._names, self._namesakes, self._given = names, namesakes, given
        self._values: dict[Target, Expression | None] = {}

    def overridden(self, figures: Mapping[str, str]) -> Self:
        """As they would be if the constants at some addresses had these figures."""
        return type(self)(self._names, self._namesakes, figures) if figures else self

    def afresh(self) -> Self:
        """One that has worked out no value yet, and so consults all that a value depends on."""
        return type(self)(self._names, self._namesakes)

    def read_by(self, path: str, site: Site) -> list[Target]:
        """The address of each figure that it reads. A name stands in for those of an object, and
        for whatever is handed to a parameter that has no default."""
        return list(dict.fromkeys(self._read_by(path, site, set())))

    def _read_by(self, path: str, reader: Site, seen: set[Target]) -> Iterator[Target]:
        for written in reader.names_read:
            for name in self._meant(path, reader.symbol, written, reader.has(Trait.FOLLOWED)):
                yield from self.held_by(name, reader, seen)

    def _meant(self, path: str, symbol: str, written: str, is_followed: bool) -> list[Target]:
        if "/" in written:
            return [Target(path, written)]
        found = self._variable(path, symbol, written) if looks_constant(written) else []
        if not (found or written.startswith("?")):
            found = self._names.resolve(path, symbol, written)
        if found := found or self._namesakes.of(path, symbol, written):
            return found
        receiver, _, name = written.partition(".")
        owner = is_followed and receiver in RECEIVERS and self._names.class_around(path, symbol)
        return [Target(path, f"{owner}.{name}")] if owner and "." not in name else []

    def held_by(self, name: Target, reader: Site | None, seen: set[Target]) -> Iterator[Target]:
        """Through ``ALIAS = MAX_ROWS`` or ``self.wait = wait``, what stands behind that."""
        if name in seen or len(seen) > MAX_HOPS:
            return
        seen.add(name)
        record = self._names.records[name.path]
        wants_a_value = bool(reader and reader.has(Trait.FOLLOWED) and not reader.has(Trait.OBJECT))
        if name.symbol in record.objects and not wants_a_value:
            if name.symbol not in record.definitions.classes or _enforces_a_class(reader):
                yield name
            return
        if reader and reader.has(Trait.OBJECT):
            return
        held = record.holders.get(name.symbol, [])
        sites = [site for site in held if site.is_value or not wants_a_value]
        if not self._names.defines(*name):
            yield name  # Such as a parameter with no default, which may be handed a limit.
        for alias in filter(_is_alias, sites):
            yield from self._read_by(name.path, alias, seen)
        own = (site for site in sites if not _is_alias(site))
        symbols = sorted({site.symbol for site in own if self._is_figure(name.path, site, seen)})
        yield from (Target(name.path, symbol) for symbol in symbols)

    def _is_figure(self, path: str, site: Site, seen: set[Target]) -> bool:
        """``WAIT = job.wait * 1000`` is one only if ``job.wait`` leads to one."""
        return not site.has(Trait.FOLLOWED) or any(self._read_by(path, site, set(seen)))

    def lookup(self, path: str, symbol: str) -> Lookup:
        value_named = partial(self.value_named, path, symbol, 0)
        return lambda written: amount_of(value) if (value := value_named(written)) else None

    def value_named(self, path: str, symbol: str, hops: int, written: str) -> Expression | None:
        if hops >= MAX_HOPS:
            return None
        names = self._variable(path, symbol, written) or self._meant(path, symbol, written, False)
        targets = dict.fromkeys(one for name in names for one in self.held_by(name, None, set()))
        values = list(dict.fromkeys(filter(None, (self.value_at(one, hops) for one in targets))))
        return conditional(*values) if values[1:] else next(iter(values), None)

    def _variable(self, path: str, symbol: str, written: str) -> list[Target]:
        """A figure spells ``fetch/wait`` as ``wait``."""
        scope = symbol.partition("/")[0] if "/" in symbol else ""
        while scope and f"{scope}/{written}" not in self._names.records[path].holders:
            scope = scope.rpartition(".")[0]
        return [Target(path, f"{scope}/{written}")] if scope else []

    def value_at(self, target: Target, hops: int = 0) -> Expression | None:
        """A constant's value, with the constants that it names filled in."""
        if target not in self._values:
            self._values[target] = None  # As it stays for `self.wait = self.wait * 2`.
            given, record = self._given.get(target.address), self._names.records.get(target.path)
            figures = record.named_figures.get(target.symbol, []) if record else []
            texts = [given or figure for figure in figures]
            self._values[target] = value_of(texts, partial(self.value_named, *target, hops + 1))
        return self._values[target]


def _is_alias(site: Site) -> bool:
    is_lone = [site.figure] == list(site.names_read)
    return site.has(Trait.PASSING) or (is_lone and not site.has(Trait.OBJECT))


def _enforces_a_class(reader: Site | None) -> bool:
    """A field whose type is a class mostly holds an object that was checked long before."""
    return bool(reader and reader.has(Trait.OBJECT) and reader.shape != "schema")
