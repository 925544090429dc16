"""Link an argument to the parameter that it fills, or to the setting that it is a default of."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import chain

from pytest_limits.figures import address
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.link.names import MAX_HOPS, RECEIVERS, Names, Target, only
from pytest_limits.scan.sites.site import Call, Helper, Site

_CONSTRUCTORS = ("__init__", "constructor")
# On an unknown receiver these are far more often the built-in method than the project's own.
_COMMON_METHODS = frozenset(
    [name for kind in (bytes, dict, list, set, str, io.BytesIO, re.Match) for name in dir(kind)]
    + "at charAt charCodeAt emit fill includes indexOf on push put repeat send splice".split()
)


class Calls:
    def __init__(self, names: Names, taught: Mapping[str, Sequence[str]]) -> None:
        """``taught`` gives the parameters of functions whose source is elsewhere."""
        self._names, self._taught = names, taught

    def linked(self, path: str, site: Site, call: Call) -> tuple[Site, Target | None]:
        """The site as it is once its callee is known, and the parameter that it fills."""
        functions = self._functions(path, site.symbol, call.callee)
        if (
            call.key
            and (function := only(functions))
            and (setting := self._setting(function, call))
        ):
            return _as_setting(site, call, setting), None
        is_argument = site.shape in ("argument", "mapping") or site.has(Trait.OFF)
        if not is_argument or (isinstance(call.slot, int) and call.slot < 0):
            return site, None
        callees = functions or self._methods_named(path, site, call)
        if isinstance(call.slot, str):
            return site, self._parameter(only(callees), call.slot)
        choices = list(map(self._parameters, functions)) or self._taught_for(path, call)
        choices = choices or list(map(self._parameters, callees))
        names = {"".join(parameters[call.slot : call.slot + 1]) for parameters in choices}
        if (parameter := only(names)) and parameter != "_":
            named = _as_parameter(site, parameter, is_own=bool(functions))
            return named, self._parameter(only(callees), parameter)
        # An entry that was written while there was one answer still holds its figure.
        symbols = (
            _as_parameter(site, name, is_own=False).symbol for name in sorted(names - {"", "_"})
        )
        return site._replace(aliases=[*site.aliases, *symbols]), None

    def _functions(self, path: str, symbol: str, callee: str) -> list[Target]:
        """A class stands for its constructor, if it has one."""
        return list(map(self._constructor, self._names.resolve(path, symbol, callee)))

    def _constructor(self, target: Target) -> Target:
        is_class = target.symbol in self._names.records[target.path].definitions.classes
        made = (self._names.member(target, [name]) for name in _CONSTRUCTORS if is_class)
        return next(chain.from_iterable(made), target)

    def _parameter(self, function: Target | None, name: str) -> Target | None:
        """``fetch/timeout``, or ``Plan.seats`` for a class whose fields are its parameters."""
        if function is None:
            return None
        path, symbol = function
        if symbol in self._names.records[path].definitions.classes:
            return only(self._names.member(function, [name])) or Target(path, f"{symbol}.{name}")
        return Target(path, f"{symbol}/{name}")

    def _parameters(self, function: Target) -> list[str]:
        functions = self._names.records[function.path].definitions.functions
        return functions.get(function.symbol, "").split()

    def _taught_for(self, path: str, call: Call) -> list[Sequence[str]]:
        callee = f".{self._names.qualified(path, call.callee)}" if self._taught else ""
        return [names for key, names in self._taught.items() if callee.endswith(f".{key}")]

    def _methods_named(self, path: str, site: Site, call: Call) -> list[Target]:
        """For a method of an unknown object, each method of that name."""
        receiver, _, method = call.callee.rpartition(".")
        origin = self._names.records[path].definitions.imports.get(receiver.partition(".")[0])
        is_known = (origin and self._names.is_foreign(path, receiver)) or receiver in (
            "",
            *RECEIVERS,
            "super",
        )
        if is_known or method in _COMMON_METHODS or site.has(Trait.KNOWN_LIMIT):
            return []
        return self._names.methods(method, path.endswith(".py"))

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
        inner = only(self._functions(function.path, f"{function.symbol}/", helper.through))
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
