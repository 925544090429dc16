"""Look a call up in ``libraries.toml``, whose opening comment explains each key."""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cache
from typing import NamedTuple

from pytest_limits.phrases import grouped
from pytest_limits.scan.libraries.table import libraries


class KnownCall(NamedTuple):
    library: str
    modules: frozenset[str]
    parameters: str = ""
    limits: Mapping[str, str] = {}
    harmless: str = ""
    bounds: str | None = None
    off: Mapping[str, str] = {}
    after: Mapping[str, str] = {}
    defaults: Mapping[str, str] = {}
    unless: str = ""
    main: str = ""
    variable: str = ""
    default: str = ""
    chained: str = ""
    counts: bool = False
    binary_sizes: bool = False
    imported: bool = False
    text_unit: str = ""
    last: str = ""
    made_by: str = ""
    anywhere: bool = False
    bare: bool = False
    column: bool = False

    def parameter(self, slot: int | str) -> str:
        """The name of a positional parameter, if it is known, or else a keyword as it is."""
        return slot if isinstance(slot, str) else "".join(self.parameters.split()[slot : slot + 1])


def known_call(language: str, callee: str, imported: Set[str]) -> KnownCall | None:
    """The row for a dotted callee, in a file that imports these modules."""
    for row in _rows_for(language, callee):
        if not row.imported or not row.modules.isdisjoint(imported):
            return row
    return None


def chained_role(language: str, method: str) -> str:
    """The role of a method's argument in a chain such as zod's: ``ge`` for ``.gte(1)``."""
    return max((row.chained for row in _table().get((language, f"*.{method}"), ())), default="")


def calls_with_defaults(language: str, imported: Set[str]) -> set[str]:
    """The keys of those that these modules offer."""
    by_module = _defaults_by_module(language)
    return {key for module in by_module.keys() & {"", *imported} for key in by_module[module]}


@cache
def _defaults_by_module(language: str) -> dict[str, list[str]]:
    """Under "" are those that need no import."""
    rows = ((key, row) for (of, key), row in _with_defaults() if of == language)
    return grouped(
        (module, key) for key, row in rows for module in ([""] if row.anywhere else row.modules)
    )


@cache
def limit_parameters() -> frozenset[tuple[str, str]]:
    """The last name of each call, with each of its parameters that is a limit."""
    rows = ((key, row) for (_, key), rows in _table().items() for row in rows)
    return frozenset((key.rpartition(".")[2], name) for key, row in rows for name in row.limits)


@cache
def has_default(library: str, parameter: str) -> bool:
    return any(row.library == library and parameter in row.defaults for _, row in _with_defaults())


@cache
def _with_defaults() -> list[tuple[tuple[str, str], KnownCall]]:
    return [(key, row) for key in _table() for row in _table()[key] if row.defaults or row.main]


@cache
def schema_roots() -> frozenset[str]:
    """The names that such chains start from."""
    modules = (row.modules for rows in _table().values() for row in rows if row.chained)
    return frozenset().union(*modules)


@cache
def _rows_for(language: str, callee: str) -> list[KnownCall]:
    """The longest key first."""
    names, table = callee.split("."), _table()
    keys = [".".join(names[start:]) for start in range(len(names))]
    if names[1:]:
        keys.insert(-1, f"*.{names[-1]}")
    return [row for key in keys for row in table.get((language, key), ())]


@cache
def _table() -> dict[tuple[str, str], list[KnownCall]]:
    table = defaultdict(list)
    for name, library in libraries().items():
        for keys, row in library.get("calls", {}).items():
            known = KnownCall(name, frozenset(library["modules"]), **row)
            for key in keys.split():
                table[library["language"], key].append(known)
    return {key: sorted(rows, key=lambda row: not row.imported) for key, rows in table.items()}
