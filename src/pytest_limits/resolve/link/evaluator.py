"""Link each read of a constant to that constant, and work out what a name is worth."""

from collections.abc import Mapping
from functools import partial
from typing import Self

from pytest_limits.figures.expression import Expression
from pytest_limits.figures.filling import value_of
from pytest_limits.figures.value import Lookup, amount_of
from pytest_limits.resolve.link.names import MAX_HOPS, Names, Target
from pytest_limits.scan.sites.site import Site


class Evaluator:
    def __init__(self, names: Names, given: Mapping[str, str] = {}) -> None:
        self._names, self._given = names, given
        self._values: dict[Target, Expression | None] = {}

    def overridden(self, figures: Mapping[str, str]) -> Self:
        """As they would be if the constants at some addresses had these figures."""
        return type(self)(self._names, figures) if figures else self

    def read_by(self, path: str, site: Site) -> list[Target]:
        targets = (self.named(path, site.symbol, name) for name in site.names_read)
        return list(dict.fromkeys(filter(None, targets)))

    def named(self, path: str, symbol: str, written: str) -> Target | None:
        """The constant that a name reads. Through ``ALIAS = MAX_ROWS``, that is MAX_ROWS."""
        for _ in range(MAX_HOPS):
            target = self._names.resolve(path, symbol, written)
            if not target or not (sites := self._sites_of(target)):
                return None
            if [site.figure for site in sites] != list(sites[0].names_read):
                return target
            path, symbol, written = target.path, target.symbol, sites[0].figure
        return None

    def lookup(self, path: str, symbol: str) -> Lookup:
        value_named = partial(self.value_named, path, symbol, 0)
        return lambda written: amount_of(value) if (value := value_named(written)) else None

    def value_named(self, path: str, symbol: str, hops: int, written: str) -> Expression | None:
        target = self.named(path, symbol, written) if hops < MAX_HOPS else None
        return self.value_at(target, hops) if target else None

    def value_at(self, target: Target, hops: int = 0) -> Expression | None:
        """A constant's value, with the constants that it names filled in."""
        if target not in self._values:
            given = self._given.get(target.address)
            texts = [given or site.figure for site in self._sites_of(target)]
            self._values[target] = value_of(texts, partial(self.value_named, *target, hops + 1))
        return self._values[target]

    def _sites_of(self, constant: Target) -> list[Site]:
        record = self._names.records.get(constant.path)
        return record.named_sites.get(constant.symbol, []) if record else []
