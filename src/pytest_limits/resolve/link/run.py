"""Link the sites of a sweep, one file at a time and only when asked."""

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain

from pytest_limits.figures import address
from pytest_limits.figures.intake.outcome import is_required
from pytest_limits.figures.intake.steps import Intake, has_step, unknown, variables_in
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.roles import RANGE_ROLES, roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.evaluator import Evaluator
from pytest_limits.resolve.link.intakes import completed
from pytest_limits.resolve.link.known_settings import as_its_program_reads
from pytest_limits.resolve.link.linked import Linked
from pytest_limits.resolve.link.names import MAX_HOPS, RECEIVERS, Names, Target, only
from pytest_limits.resolve.link.namesakes import Namesakes
from pytest_limits.resolve.link.settings_classes import SettingsClasses
from pytest_limits.scan.sites.intake.expressions import NOT_UNDERSTOOD
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Call, Helper, Site
from pytest_limits.scan.sites.topics import Topic
from pytest_limits.scan.sweep.tsconfig import Aliases

_CONSTRUCTORS = ("__init__", "constructor")
# On an unknown receiver these are far more often the built-in method than the project's own.
_COMMON_METHODS = frozenset(
    [name for kind in (bytes, dict, list, set, str, io.BytesIO, re.Match) for name in dir(kind)]
    + "at charAt charCodeAt emit fill includes indexOf on push put repeat send splice".split()
)


class Links:
    def __init__(
        self, records: Mapping[str, Record], taught: Mapping[str, Sequence[str]], aliases: Aliases
    ) -> None:
        self._paths, self.names = records.keys(), Names(records, aliases)
        self._calls, self.settings = _Calls(self.names, taught), SettingsClasses(self.names)
        self.evaluator = Evaluator(self.names, Namesakes(self.names))
        self.recall: Callable[[str], Linked | None] = lambda path: None
        """What an earlier run found of a file, if that still holds."""
        self._linked = self.names.records.cache(self._link)
        self.of = cache(lambda path: self.recall(path) or self._linked(path))
        self._uses_in = cache(self._find_uses)

    @cached_property
    def reading_files(self) -> dict[str, list[str]]:
        """For each file, those that read its constants. Finding that out links every file."""
        pairs = ((target.path, path) for path in self._paths for target, _ in self.uses_by(path))
        return dict(grouped(dict.fromkeys(pairs)))

    def consulted_for(self, path: str) -> set[str]:
        """The files and the topics that the links of a file depend on."""
        return self.names.records.consulted_by(self._linked, path)

    def uses(self, constant: Target) -> Sequence[Site]:
        return self._uses_in(constant.path).get(constant, ())

    def uses_by(self, path: str) -> Iterator[tuple[Target, Site]]:
        """The sites of a file that read a constant or a field, each with what it reads."""
        sites, reads, _ = self.of(path)
        for ordinal, targets in reads.items():
            yield from ((target, sites[ordinal]) for target in targets if "/" not in target.symbol)

    def _find_uses(self, path: str) -> dict[Target, list[Site]]:
        uses = (use for reader in self.reading_files.get(path, ()) for use in self.uses_by(reader))
        return grouped(use for use in uses if use[0].path == path)

    def _link(self, path: str) -> Linked:
        record = self.names.records.get(path)
        linked = Linked(list(record.sites) if record else [], {}, {})
        for ordinal, site in enumerate(linked.sites):
            targets = self.evaluator.read_by(path, site) if site.names_read else None
            filled = self._overridden(path, site)
            if site.call and (targets or not site.has(Trait.READ)):
                linked.sites[ordinal], filled = self._calls.linked(path, site, site.call)
            if site.intake or ("/" not in site.symbol and "." in site.symbol):
                linked.sites[ordinal] = self._with_intake(path, linked.sites[ordinal])
            linked.sites[ordinal] = as_its_program_reads(path, linked.sites[ordinal])
            if targets:
                linked.reads[ordinal] = targets
            if filled:
                linked.fills[ordinal] = filled.address
        return linked

    def _with_intake(self, path: str, site: Site) -> Site:
        """The site with the variables that really move it, now that other files are known."""
        reads_one = site.shape != "lookup" or variables_in(site.intake)
        if site.intake and site.control == "operator" and reads_one:
            intake = completed(self.names, Target(path, site.symbol), site.line, site.intake)
        elif site.intake and not has_step(site.intake, "call"):
            intake = site.intake
        else:
            is_amount = site.is_value or any(role in RANGE_ROLES for role in roles_in(site.figure))
            intake = self.settings.intake_of(path, site.symbol) if is_amount else None
        return _moved_by(site, intake)

    def _overridden(self, path: str, site: Site) -> Target | None:
        """What a subclass gives another value. In configuration, the same key of any file."""
        if site.shape == "config":
            return None if site.has(Trait.WITHHELD) else Target("", site.symbol)
        owner, _, name = (site.held_as or site.symbol).rpartition(".")
        if "/" in name or not self.names.records[path].definitions.classes.get(owner):
            return None
        inherited = self.names.inherited(Target(path, owner), [name])
        return next(
            (held for one in inherited for held in self.evaluator.held_by(one, None, set())), None
        )


class _Calls:
    """Links an argument to the parameter that it fills, or the setting that it is a default of."""

    def __init__(self, names: Names, taught: Mapping[str, Sequence[str]]) -> None:
        """``taught`` gives the parameters of functions whose source is elsewhere."""
        self._names, self._taught = names, taught
        self._methods = names.records.cache(self._find_methods)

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
        return self._methods(method, path.endswith(".py"))

    def _find_methods(self, name: str, is_python: bool) -> list[Target]:
        records = self._names.records
        paths = records.offering(Topic.METHOD, name)
        return [
            Target(path, symbol)
            for path in paths
            if path.endswith(".py") == is_python
            for symbol in records[path].definitions.functions
            if symbol.endswith(f".{name}")
        ]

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


def _moved_by(site: Site, intake: Intake) -> Site:
    if not (variables := variables_in(intake)):
        is_read = site.shape == "environment"
        return site._replace(
            intake=unknown(NOT_UNDERSTOOD, ["get", site.setting]) if is_read else None
        )
    traits = site.traits & ~Trait.REQUIRED.value
    if not site.is_value or site.has(Trait.OFF):
        traits |= Trait.REQUIRED.value if is_required(intake) else 0
    setting = variables[0].name
    return site._replace(intake=intake, control="operator", setting=setting, traits=traits)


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
