"""Link each read of a constant to that constant, and work out what a name is worth."""

from __future__ import annotations

from functools import cached_property, partial

from pytest_limits.figures.figure import Figure
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import Amount, Lookup, amount_of, plain_role
from pytest_limits.link.names import MAX_HOPS, Names, Target
from pytest_limits.sites.site import Site


class Constants:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._amounts: dict[Target, Amount | None] = {}

    def read_by(self, path: str, site: Site) -> list[Target]:
        found = (self.named(path, site.symbol, each) for each in site.constants)
        return list(dict.fromkeys(filter(None, found)))

    def named(self, path: str, symbol: str, written: str) -> Target | None:
        """The constant that a name reads. Through ``ALIAS = MAX_ROWS``, that is MAX_ROWS."""
        for _ in range(MAX_HOPS):
            if written.rpartition(".")[2] not in self._possible:
                return None
            target = self._names.resolve(path, symbol, written)
            sites = target and self._names.records[target.path].constants.get(target.symbol)
            if not target or not sites:
                return None
            if [site.text for site in sites] != list(sites[0].constants):
                return target
            path, symbol, written = target.path, target.symbol, sites[0].text
        return None

    def lookup(self, user: Figure) -> Lookup:
        return partial(self._amount_named, user.path, user.symbol, 0)

    def _amount_named(self, path: str, symbol: str, hops: int, written: str) -> Amount | None:
        target = self.named(path, symbol, written) if hops < MAX_HOPS else None
        if target and target not in self._amounts:
            lookup = partial(self._amount_named, *target, hops + 1)
            sites = self._names.records[target.path].constants[target.symbol]
            parts = [part for site in sites for part in parse(site.text)]
            # What is read from a field with bounds is its default.
            parts = [part for part in parts if not plain_role(part.role)] or parts
            amounts = {amount_of(part.expression, lookup) for part in parts}
            self._amounts[target] = amounts.pop() if len(amounts) == 1 else None
        return self._amounts.get(target) if target else None

    @cached_property
    def _possible(self) -> set[str]:
        """The last names that can lead to a number. Most constants that are read are strings."""
        records = self._names.records.values()
        names = {symbol.rpartition(".")[2] for record in records for symbol in record.constants}
        imports = (each for record in records for each in record.definitions.imports.items())
        renamed = [
            (alias, name) for alias, at in imports if alias != (name := at.rpartition(":")[2])
        ]
        while more := {alias for alias, name in renamed if name in names} - names:
            names |= more
        return names
