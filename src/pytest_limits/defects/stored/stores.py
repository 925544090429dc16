"""What the walk needs to know of other files, and where it notes the columns that it reaches."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property

from pytest_limits.defects.stored.fields import Field, column, input_fields, is_table, kind_of_input
from pytest_limits.defects.stored.source import Source
from pytest_limits.defects.stored.values import Bag, ModelRow, Value, items_in
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.names import Target, only
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sites.topics import Topic, last_name
from pytest_limits.scan.sites.tree import dotted

_PRISMA_WRITE = re.compile(r"\.(\w+)\.(?:create|update|upsert|updateMany)$")


class Stores:
    def __init__(self, source: Source, variables_of: Callable[[str], Mapping[str, Value]]) -> None:
        """``variables_of`` gives what stands at the top of a script, such as its schemas."""
        self.source, self._variables_of = source, variables_of
        self.found: list[tuple[Field, Field]] = []
        """Each input, with a column that it is stored in."""
        self.checked: set[Field] = set()
        self.kind = cache(lambda target: kind_of_input(source, target))
        self.fields = cache(lambda target: dict(input_fields(source, target, self.kind(target))))
        self.column = cache(lambda model, name: column(source, model, name))
        self._is_cleaned = False

    @contextmanager
    def unless_checked(self, *, is_called: bool) -> Iterator[None]:
        """What a function stores does not count if it measures that text, or cleans the row.

        A text that a called function measures, as a validator does, is measured for its caller too.
        """
        start, outer, was_cleaned = len(self.found), set(self.checked), self._is_cleaned
        yield
        kept = [pair for pair in self.found[start:] if pair[0] not in self.checked]
        self.found[start:] = [] if self._is_cleaned else kept
        self.checked, self._is_cleaned = self.checked if is_called else outer, was_cleaned

    def note_checked(self, value: Value) -> None:
        """A text has been measured or, if ``value`` is no text, a whole row has been cleaned."""
        if isinstance(value, Field):
            self.checked.add(value)
        else:
            self._is_cleaned = True

    def store(self, model: Target, values: Mapping[str, Value]) -> None:
        for name, value in values.items():
            if isinstance(value, Field) and (found := self.column(model, name)):
                self.found.append((value, found))

    def store_with_prisma(self, callee: str, argument: Value) -> bool:
        write = _PRISMA_WRITE.search(callee)
        columns = self.prisma.get(write[1].lower(), {}) if write else {}
        for key in ("data", "create", "update"):
            for name, value in items_in(items_in(argument).get(key)).items():
                if isinstance(value, Field) and name in columns:
                    self.found.append((value, columns[name]))
        return bool(columns)

    @cached_property
    def prisma(self) -> dict[str, dict[str, Field]]:
        """The columns of each model. Of several schemas, the widest counts."""
        sites = (site for site in self.source.program.guarded if site.path.endswith(".prisma"))
        sized = [
            site for site in sites if site.figure.startswith("length=") and site.unit == "chars"
        ]
        models: dict[str, dict[str, Field]] = {}
        for length, site in sorted((int(site.figure.partition("=")[2]), site) for site in sized):
            model, _, name = site.symbol.partition(".")
            if name not in _foreign_keys(self.source.program.text(site.path), model):
                field = Field(site.path, site.symbol, site.line, length)
                models.setdefault(model.lower(), {})[name] = field
        return models

    def object_of(self, target: Target | None) -> Value:
        """What calling a class gives."""
        if not target or not self.source.is_class(target):
            return None
        if self.kind(target) and not is_table(self.source, target):
            return Bag(dict(self.fields(target)), made_by=target)
        return ModelRow(target)

    def given_to_a_method(self, owner: Target) -> dict[str, Value]:
        """A form's own methods store its fields too, and so do those of a view that names it."""
        own = self.object_of(owner)
        if isinstance(own, Bag):
            return {"self": own, "validated_data": own}
        kinds = ("form", "serializer") if own else ()
        return {kind: self.object_of(self.input_of_view(owner, kind)) for kind in kinds}

    def input_of_view(self, view: Target, kind: str) -> Target | None:
        """Its ``form_class`` or ``serializer_class``, unless it chooses one as it runs."""
        members = self.source.members(view)
        owner, line = members.get(f"{kind}_class", (view, None))
        if not line or f"get_{kind}_class" in members:
            return None
        return self.source.named(owner.path, dotted(getattr(line, "value", None)))

    def callee(self, scope: Target, written: str) -> Target | None:
        if written.startswith(("self.", "cls.", "this.")):
            return only(self.source.names.resolve(*scope, written))
        return self.source.named(scope.path, written)

    def imported(self, path: str, written: str) -> Value:
        """A class, or a schema of another script."""
        if path.endswith(".py"):
            target = self.source.named(path, written)
            is_model = target and self.source.is_class(target) and self._is_row(target)
            return ModelRow(target) if target and is_model else None
        origin = self.source.records[path].definitions.imports.get(written, "")
        module, _, name = origin.rpartition(":")
        files = self.source.names.files(path, module) if module and "schema" in name.lower() else ()
        return next(filter(None, (self._variables_of(file).get(name) for file in files)), None)

    def _is_row(self, target: Target) -> bool:
        return not self.kind(target) or is_table(self.source, target)

    def row_named(self, variable: str) -> Value:
        """What ``member`` holds where nothing says, if one class of the project is Member."""
        model = only(self.models.get(variable.replace("_", ""), ()))
        return ModelRow(model) if model else None

    @cached_property
    def models(self) -> Mapping[str, list[Target]]:
        """The classes that have a column with a length, by their names in lower case."""
        named = filter(may_be_a_column, self.source.program.guarded)
        owners = {Target(site.path, site.symbol.rpartition(".")[0]) for site in named}
        schemas = {one.symbol for one in filter(self.source.is_class, owners) if self.kind(one)}
        offering = self.source.names.records.offering
        heirs = (  # An SQLModel table often has all its fields from a schema.
            Target(path, name)
            for path in {path for one in schemas for path in offering(Topic.CLASS, last_name(one))}
            for name, bases in self.source.records[path].definitions.classes.items()
            if any(base in schemas for base in bases)
        )
        classes = filter(self._is_row, {*filter(self.source.is_class, owners), *heirs})
        tables = filter(self._has_a_column, classes)
        return dict(grouped((owner.symbol.lower(), owner) for owner in tables))

    def _has_a_column(self, model: Target) -> bool:
        return any(self.column(model, name) for name in self.source.members(model))


def may_be_a_column(site: ResolvedSite) -> bool:
    return site.shape == "schema" and "length=" in site.figure and site.path.endswith(".py")


def _foreign_keys(schema: str, model: str) -> list[str]:
    """Of a Prisma model. Such a text must name a row that exists, whatever its length."""
    block = schema.partition(f"model {model} ")[2].partition("\n}")[0]
    return re.findall(r"\w+", " ".join(re.findall(r"\bfields: *\[([\w, ]*)", block)))
