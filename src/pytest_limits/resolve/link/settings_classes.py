"""Which variables pydantic-settings reads for a field, across base classes and nested ones."""

from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from pytest_limits.figures.intake.steps import (
    REQUIRED,
    Intake,
    first_given,
    replaced,
    unknown,
    unless_none,
)
from pytest_limits.resolve.link.classes import Classes
from pytest_limits.resolve.link.names import MAX_HOPS, Names, Target, only
from pytest_limits.scan.sites.intake.models import GIVEN
from pytest_limits.scan.sites.site import Model, ModelField
from pytest_limits.scan.sites.topics import Topic

_NO_MODEL = Model({}, {}, [])
_UNFOLLOWED = (
    "alias_generator", "secrets_dir", "cli_parse_args", "fields", "strict", "env_nested_max_split",
    "env_parse_none_str", "env_prefix_target",
)  # fmt: skip


class _Route(NamedTuple):
    """The way from a class that reads the environment to one of its fields, or a nested one."""

    options: Mapping[str, Any]
    names: list[str]
    """The variables that stand for the field."""
    in_json: Intake
    """Its key in the variable of a field above it."""
    doubt: str
    may_be_absent: bool
    """Whether a field above it has a default."""


class SettingsClasses:
    def __init__(self, names: Names) -> None:
        self._names, self._classes = names, Classes(names)
        self._settings = names.records.cache(self._find_settings)
        self._holders = names.records.cache(self._find_holders)
        self._with_fields = names.records.cache(self._find_with_fields)

    def intake_of(self, path: str, symbol: str) -> Intake:
        """None unless that is a field which an environment variable can set."""
        owner, name = Target(path, symbol.rpartition(".")[0]), symbol.rpartition(".")[2]
        field = self._model(owner).fields.get(name)
        if not field or owner not in self._with_fields():
            return None
        routes = (
            (user, route)
            for user in self._users(owner, name)
            for route in self._routes(user, name, 0)
        )
        intakes = [self._intake(user, name, field, route) for user, route in routes]
        different = [one for place, one in enumerate(intakes) if one not in intakes[:place]]
        return reduce(lambda one, other: ["either", one, other], different) if different else None

    def without_defaults(self) -> Iterator[Target]:
        for owner in self._with_fields():
            fields = self._model(owner).fields.items()
            required = (name for name, field in fields if field.intake and not field.has_default)
            yield from (Target(owner.path, f"{owner.symbol}.{name}") for name in required)

    def _intake(self, user: Target, name: str, field: ModelField, route: _Route) -> Intake:
        step = "get" if route.options.get("case_sensitive") else "get-any-case"
        reads: list[Intake] = [[step, one if step == "get" else one.upper()] for one in route.names]
        if route.options.get("env_ignore_empty"):
            reads = [["or", read, None] for read in reads]
        text = first_given(*reads, *filter(None, [route.in_json]))
        own = field.intake or unknown(
            f"the tool does not follow its type {field.kind}".strip(" ?"), GIVEN
        )
        value = replaced(
            own, lambda inner: text if inner == GIVEN else self._in_version(user, inner)
        )
        unset: Intake = ["default"] if field.has_default or route.may_be_absent else REQUIRED
        if field.has_default and route.in_json and not route.may_be_absent:
            unset = [
                "hidden",
                "its group has no default, so one of its variables must be set",
                None,
            ]
        intake = unless_none(text, value, default=unset)
        if isinstance(file := route.options.get("env_file"), str):
            intake = ["loads", intake, file]
        doubt = route.doubt or self._doubt_of_instances()
        if self._is_validated(user, name):  # Even a default is validated.
            doubt = "a validator of its class may change or refuse it"
        return ["hidden", doubt, intake] if doubt else intake

    def _doubt_of_instances(self) -> str:
        is_in_doubt = self._names.records.offering(Topic.SETTINGS_INSTANCE)
        return "an instance is given other options than its class has" if is_in_doubt else ""

    def _in_version(self, user: Target, step: list[Any]) -> Intake:
        """pydantic 1 converted as Python does."""
        if step[0] == "as" and step[2].startswith("pydantic") and self._is_version_1(user):
            kind = step[2].split()[1]
            is_plain = kind in ("int", "float")
            return (
                ["as", step[1], kind]
                if is_plain
                else unknown(f"it is a {kind} of pydantic 1", step[1])
            )
        return step

    def _routes(self, owner: Target, name: str, hops: int) -> Iterator[_Route]:
        """Through each class that has a field of this one's type, and then through its own."""
        field, options = self._field(owner, name), self._options(owner)
        doubts = (f"its class sets {option}" for option in _UNFOLLOWED if options.get(option))
        doubt = options.get("unknown") or next(doubts, "")
        aliases = field.env if self._is_version_1(owner) else field.aliases
        by_name = not aliases or options.get("populate_by_name") or options.get("validate_by_name")
        texts = [*aliases, options.get("env_prefix", ""), options.get("env_nested_delimiter") or ""]
        if not all(isinstance(text, str) for text in texts):
            doubt, texts = doubt or "the name of its variable is not written out", ["", ""]
            by_name = True
        *written, prefix, _ = texts
        keys = [*written, name] if by_name else written
        for outer, holder in self._holders().get(owner, ()) if hops < MAX_HOPS // 4 else ():
            for user in self._users(outer, holder):
                for above in self._routes(user, holder, hops + 1):
                    inner_doubt = doubt or (
                        "a validator of its class may change it"
                        if self._is_validated(user, holder)
                        else ""
                    )
                    yield _below(above, keys, inner_doubt, self._field(user, holder).has_default)
        if self._bases(owner):
            yield _Route(
                options, [*written, prefix + name] if by_name else written, None, doubt, False
            )

    def _users(self, owner: Target, name: str) -> list[Target]:
        """The classes with this very field that are made, or else those that have no heir."""
        family = [owner, *self._classes.heirs(owner)]
        sharing = [one for one in family if self._definer(one, name) == owner]
        in_use = [one for one in sharing if one in self._holders() or self._classes.is_made(one)]
        return in_use or [one for one in sharing if not self._classes.heirs(one)] or [owner]

    def _definer(self, owner: Target, name: str) -> Target:
        return next(one for one in self._names.lineage(owner) if name in self._model(one).fields)

    def _field(self, owner: Target, name: str) -> ModelField:
        return self._model(self._definer(owner, name)).fields[name]

    def _is_validated(self, owner: Target, name: str) -> bool:
        return any(
            {name, "*"} & {*self._model(one).validated} for one in self._names.lineage(owner)
        )

    def _options(self, owner: Target) -> dict[str, Any]:
        """Those of a later base win over an earlier one's, and its own over both."""
        defined = self._names.records[owner.path].definitions
        options: dict[str, Any] = {}
        for base in defined.classes.get(owner.symbol, ()):
            parent = only(self._names.resolve(owner.path, "", base))
            if parent and owner not in self._names.lineage(parent):
                options |= self._options(parent)
            elif not self._names.qualified(owner.path, base).endswith(
                ("BaseSettings", "BaseModel", "Generic", "ABC", "object")
            ):
                options["unknown"] = f"its base class {base} is not in this project"
        own = self._model(owner).options.items()
        return options | {name: self._constant(owner.path, value) for name, value in own}

    def _constant(self, path: str, value: Intake) -> Intake:
        match value:
            case ["constant", written]:
                places = self._names.resolve(path, "", written)
                texts = (
                    self._names.records[one.path].definitions.prefixes.get(one.symbol)
                    for one in places
                )
                return only(texts) or value
        return value

    def _bases(self, owner: Target) -> list[str]:
        """The ``BaseSettings`` that it comes from, if any, with its module."""
        classes = (
            (path, self._names.records[path].definitions.classes.get(symbol, ()))
            for path, symbol in self._names.lineage(owner)
        )
        written = (self._names.qualified(path, base) for path, bases in classes for base in bases)
        return [base for base in written if base.endswith("BaseSettings")]

    def _is_version_1(self, owner: Target) -> bool:
        return any(base.startswith("pydantic.") for base in self._bases(owner))

    def _model(self, owner: Target) -> Model:
        return self._names.records[owner.path].definitions.models.get(owner.symbol, _NO_MODEL)

    def _find_settings(self) -> list[Target]:
        """The classes that come from ``BaseSettings``."""
        near = self._classes.defined_in(self._names.records.offering(Topic.SETTINGS_CLASS))
        roots = list(filter(self._bases, near))
        return self._classes.in_order(set(roots).union(*map(self._classes.heirs, roots)))

    def _find_with_fields(self) -> Mapping[Target, None]:
        """Those, the classes that are nested in them, and the bases of both."""
        users = *self._settings(), *self._holders()
        return dict.fromkeys(
            self._classes.in_order({one for user in users for one in self._names.lineage(user)})
        )

    def _find_holders(self) -> Mapping[Target, list[tuple[Target, str]]]:
        """For each class that settings are nested in, the fields that have it as their type."""
        owners = [one for one in self._settings() if self._model(one) is not _NO_MODEL]
        holders: dict[Target, list[tuple[Target, str]]] = {}
        for owner in owners:
            for definer in self._names.lineage(owner):
                for name, field in self._model(definer).fields.items():
                    inner = self._class_named(definer, field.kind)
                    if inner and (definer, name) not in holders.get(inner, ()):
                        owners += [] if inner in owners else [inner]
                        holders.setdefault(inner, []).append((definer, name))
        return holders

    def _class_named(self, beside: Target, written: str) -> Target | None:
        is_name = written and "?" not in written
        return (
            only(self._names.resolve(beside.path, f"{beside.symbol}.", written))
            if is_name
            else None
        )


def _below(above: _Route, keys: list[str], doubt: str, has_default: bool) -> _Route:
    step = "get" if above.options.get("case_sensitive") else "get-any-case"
    whole = first_given(
        *([step, name.upper() if step != "get" else name] for name in above.names), above.in_json
    )
    delimiter = above.options.get("env_nested_delimiter")
    names = [f"{name}{delimiter}{key}" for name in above.names for key in keys] if delimiter else []
    in_json = first_given(*(["key", whole, key] for key in keys))
    return _Route(
        above.options, names, in_json, above.doubt or doubt, above.may_be_absent or has_default
    )
