"""Link the sites of a sweep, one file at a time and only when asked."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from pytest_limits.figures import address
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.evaluator import Evaluator
from pytest_limits.resolve.link.names import MAX_HOPS, RECEIVERS, Names, Target, only
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Call, Helper, Site

_CONSTRUCTORS = ("__init__", "constructor")
# On an unknown receiver these are far more often the built-in method than the project's own.
_COMMON_METHODS = frozenset(
    [name for kind in (bytes, dict, list, set, str, io.BytesIO, re.Match) for name in dir(kind)]
    + "at charAt charCodeAt emit fill includes indexOf on push put repeat send splice".split()
)


class Linked(NamedTuple):
    sites: list[Site]
    """In the order of the file's record."""
    reads: dict[int, list[Target]]
    """The constants that a site reads, by its ordinal: its index in ``sites``."""


class Links:
    def __init__(self, records: Mapping[str, Record], taught: Mapping[str, Sequence[str]]) -> None:
        self.records = records
        names = Names(records)
        self._calls, self.evaluator = _Calls(names, taught), Evaluator(names)
        self.of = cache(self._link)
        self._uses_in = cache(self._find_uses)

    @cached_property
    def reading_files(self) -> dict[str, list[str]]:
        """For each file, those that read its constants. Finding that out links every file."""
        reads = ((path, chain(*self.of(path).reads.values())) for path in self.records)
        pairs = ((target.path, path) for path, targets in reads for target in targets)
        return dict(grouped(dict.fromkeys(pairs)))

    def uses(self, constant: Target) -> Sequence[Site]:
        return self._uses_in(constant.path).get(constant, ())

    def _find_uses(self, path: str) -> dict[Target, list[Site]]:
        readers = map(self.of, self.reading_files.get(path, ()))
        uses = ((sites[ordinal], reads[ordinal]) for sites, reads in readers for ordinal in reads)
        return grouped((target, site) for site, targets in uses for target in targets)

    def _link(self, path: str) -> Linked:
        linked = Linked(list(self.records[path].sites) if path in self.records else [], {})
        for ordinal, site in enumerate(linked.sites):
            targets = self.evaluator.read_by(path, site) if site.names_read else None
            if site.call and (targets or not site.has(Trait.READ)):
                linked.sites[ordinal] = self._calls.linked(path, site, site.call)
            if targets:
                linked.reads[ordinal] = targets
        return linked


class _Calls:
    """Links an argument to the parameter that it fills, or the setting that it is a default of."""

    def __init__(self, names: Names, taught: Mapping[str, Sequence[str]]) -> None:
        """``taught`` gives the parameters of functions whose source is elsewhere."""
        self._names, self._taught = names, taught

    def linked(self, path: str, site: Site, call: Call) -> Site:
        """The site as it is once its callee is known."""
        function = self._function(path, site.symbol, call.callee)
        if call.key and function and (setting := self._setting(function, call)):
            return _as_setting(site, call, setting)
        if site.shape != "argument" or isinstance(call.slot, str) or call.slot < 0:
            return site
        choices = [self._parameters(function)] if function else self._guessed(path, site, call)
        parameter = only("".join(names[call.slot : call.slot + 1]) for names in choices)
        if not parameter or parameter == "_":
            return site
        return _as_parameter(site, parameter, is_own=bool(function))

    def _function(self, path: str, symbol: str, callee: str) -> Target | None:
        target = self._names.resolve(path, symbol, callee)
        if target and target.symbol in self._names.records[target.path].definitions.classes:
            made = (self._names.member(target, [name]) for name in _CONSTRUCTORS)
            return next(filter(None, made), None)
        return target

    def _parameters(self, function: Target) -> list[str]:
        functions = self._names.records[function.path].definitions.functions
        return functions.get(function.symbol, "").split()

    def _guessed(self, path: str, site: Site, call: Call) -> Sequence[Sequence[str]]:
        """From the vocabulary or, for a method of an unknown object, each method of that name."""
        callee = f".{self._names.qualified(path, call.callee)}" if self._taught else ""
        if taught := [names for key, names in self._taught.items() if callee.endswith(f".{key}")]:
            return taught
        receiver, _, method = call.callee.rpartition(".")
        origin = self._names.records[path].definitions.imports.get(receiver.partition(".")[0])
        is_known = origin or receiver in ("", *RECEIVERS, "super")
        if is_known or method in _COMMON_METHODS or site.has(Trait.KNOWN_LIMIT):
            return []
        return list(map(str.split, self._methods.get((path.endswith(".py"), method), [])))

    @cached_property
    def _methods(self) -> dict[tuple[bool, str], list[str]]:
        """The parameters of every method, by whether it is in Python and by its name."""
        return grouped(
            ((path.endswith(".py"), symbol.rpartition(".")[2]), parameters)
            for path, record in self._names.records.items()
            for symbol, parameters in record.definitions.functions.items()
            if "." in symbol
        )

    def _setting(self, function: Target, call: Call) -> str:
        """The variable that one of the project's helpers reads, if this is its default."""
        helper = self._helper(function)
        names: dict[int | str, str] = dict(enumerate(self._parameters(function)))
        given = [names.get(slot, slot) for slot in (call.key_slot, call.slot)]
        return helper.prefix + call.key if helper and given == [*helper[:2]] else ""

    def _helper(self, function: Target, hops: int = 0) -> Helper | None:
        helper = self._names.records[function.path].definitions.helpers.get(function.symbol)
        if not helper or not helper.through:
            return helper
        inner = self._function(function.path, f"{function.symbol}/", helper.through)
        reader = self._helper(inner, hops + 1) if inner and hops < MAX_HOPS else None
        return reader and helper._replace(prefix=reader.prefix + helper.prefix)


def _as_parameter(site: Site, parameter: str, *, is_own: bool) -> Site:
    scope, _, subject = site.symbol.rpartition("/")
    # The project's own function outranks a library's of the same name.
    traits = site.traits & ~(Trait.KNOWN_LIMIT | Trait.KNOWN_HARMLESS) if is_own else site.traits
    return site._replace(
        symbol=f"{scope}/{address.subject([*subject.split('.'), parameter])}",
        aliases=[site.symbol, *site.aliases],
        names=[parameter],
        traits=int(traits),
        unit=unit_of(parameter) or ("" if is_own else site.unit),
    )


def _as_setting(site: Site, call: Call, setting: str) -> Site:
    # A lookup has its address from its key already.
    symbol = call.key_symbol if site.shape == "argument" else site.symbol
    name = address.name_of(f":{symbol}")
    return site._replace(
        shape="environment",
        symbol=symbol,
        aliases=[site.symbol, *site.aliases],
        names=list(dict.fromkeys([setting, name])),
        traits=site.traits | (Trait.DECLARED if symbol.isidentifier() and symbol.isupper() else 0),
        unit=site.unit or unit_of(name) or unit_of(setting),
        control="operator",
        setting=setting,
    )
