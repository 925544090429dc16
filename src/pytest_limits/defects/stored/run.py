"""Start from each file that has an input, and report the columns that hold less."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from pytest_limits.defects.defect import SETTINGS_FILE, Defect, DefectPlace, Program
from pytest_limits.defects.stored.fields import Field
from pytest_limits.defects.stored.following import Walk
from pytest_limits.defects.stored.model_classes import meta_of, store_own_models
from pytest_limits.defects.stored.source import Source
from pytest_limits.defects.stored.stores import Stores
from pytest_limits.defects.stored.values import Value
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.names import Target
from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, language_of
from pytest_limits.scan.sweep.run import deep_recursion

_OTHER_DATABASE = re.compile(r"postg|psycopg|mysql|mariadb|oracle|mssql|database_url|db_?engine")


def defects(program: Program) -> Iterator[Defect]:
    source, variables = Source(program), dict[str, Mapping[str, Value]]()

    def walked(path: str) -> Mapping[str, Value]:
        if path not in variables:
            walk = Walk(stores, Target(path, ""), {})
            variables[path] = walk.known
            walk.each(source.module(path).body)
        return variables[path]

    stores = Stores(source, walked)
    with deep_recursion():
        for path in _python_files(stores) if stores.models else ():
            walked(path)
            classes = source.records[path].definitions.classes
            store_own_models(stores, (Target(path, name) for name in classes))
        for path in _scripts(source) if stores.prisma else ():
            walked(path)
    found = list(_too_wide(stores))
    # Asked last, since it reads files on which the verdict then depends.
    if found and not _has_only_sqlite(program):
        yield from found


def _too_wide(stores: Stores) -> Iterator[Defect]:
    """Text that is stored twice fails once, in the first of the narrowest columns."""
    for given, columns in grouped(stores.found).items():
        held = min(columns, key=lambda column: column.length)
        if not 0 < given.length <= held.length and not _is_cleaned_by_its_form(given, stores):
            yield _defect(given, held)


def _has_only_sqlite(program: Program) -> bool:
    """It stores text of any length, whatever the column says."""
    paths = (path for path in program.limits.sweep.records if SETTINGS_FILE.search(path))
    text = " ".join([*map(program.text, paths), *program.manifests]).lower()
    return "backends.sqlite3" in text and not _OTHER_DATABASE.search(text)


def _python_files(stores: Stores) -> Iterator[str]:
    """Those that define an input, or import one or its module."""
    records = stores.source.records
    paths = [path for path in records if language_of(path) is PYTHON]
    classes = (Target(path, name) for path in paths for name in records[path].definitions.classes)
    inputs = list(filter(stores.kind, classes))
    homes = {target.path for target in inputs}
    files = list(map(PurePosixPath, homes))
    modules = {name for file in files for name in (file.stem, file.parent.name)}
    names = modules | {target.symbol for target in inputs}
    for path in paths:
        origins = records[path].definitions.imports.values()
        if path in homes or any(origin.rpartition(":")[2] in names for origin in origins):
            yield path


def _scripts(source: Source) -> Iterator[str]:
    for path, record in source.records.items():
        origins = " ".join(record.definitions.imports.values()).lower()
        if language_of(path) is TYPESCRIPT and ("zod" in origins or "schema" in origins):
            yield path


def _is_cleaned_by_its_form(field: Field, stores: Stores) -> bool:
    """Django checks each field that a ModelForm lists against the model's own."""
    owner, _, name = field.symbol.rpartition(".")
    form = Target(field.path, owner)
    if not stores.source.is_class(form) or stores.kind(form) != "form":
        return False
    model, listed = meta_of(stores, form)
    return bool(model) and (name in listed or not listed)


def _defect(given: Field, held: Field) -> Defect:
    wide, narrow = _place(given), _place(held)
    message = (
        f"{given.symbol} takes {wide.reading}, but it is stored in {held.symbol}, which holds "
        f"{narrow.reading}. Longer text passes the check, and then fails in the database."
    )
    remedy = f"Bound the input at {held.length:,}, or widen the column."
    return Defect("too-wide", [wide, narrow], message, remedy)


def _place(field: Field) -> DefectPlace:
    figure = str(field.length or None)
    reading = f"{field.length:,} characters" if field.length else "any length"
    return DefectPlace(f"{field.path}:{field.symbol}", field.path, field.line, figure, reading)
