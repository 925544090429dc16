"""Limits with no number in the source: the default that a library applies when none is given."""

import ast
from collections.abc import Iterable, Iterator

from pytest_limits.figures import names, units
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.calls import KnownCall, calls_with_defaults, known_call
from pytest_limits.scan.libraries.project_defaults import ProjectDefault, project_defaults
from pytest_limits.scan.libraries.table import libraries
from pytest_limits.scan.sites import calls, syntax
from pytest_limits.scan.sites.bindings import destination, symbol_of
from pytest_limits.scan.sites.shapes.argument import column_symbol
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import callee_subject, key_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted, start_of


def defaults_in(tree: Tree) -> Iterator[tuple[Site, ast.AST]]:
    """Each with the node that it stands at."""
    for call, row in _calls(tree):
        if (given := _given(tree, call, row)) is not None:
            if _is_turned_off(call, row):
                yield _site(tree, call, row, row.main, "None")._replace(shape="argument"), call
            for name, figure in row.defaults.items():
                if name not in given and not _holds_any(tree, row.unless):
                    yield _site(tree, call, row, name, figure), call
    for default in project_defaults(tree.dialect.name).values():
        if place := _place_of(tree, default):
            yield site_of(default, place.lineno), place


def site_of(default: ProjectDefault, line: int) -> Site:
    traits = int(default.traits | Trait.PROJECT_WIDE)
    return Site(default.name, line, "implicit", default.figure, traits, unit=default.unit)


def _holds_any(tree: Tree, words: str) -> bool:
    return any(map(tree.has_text, words.split()))


def _place_of(tree: Tree, default: ProjectDefault) -> ast.expr | None:
    """Where this file shows that the framework is in use, unless it also moves that default."""
    if default.assigns:
        statements = tree.statements if _holds_any(tree, default.assigns) else ()
        places = [
            line.targets[0]
            for line in statements
            if isinstance(line, ast.Assign) and assigned_name(line) == default.assigns
        ]
    elif not tree.libraries.isdisjoint(modules := libraries()[default.library]["modules"]):
        keys = default.calls.split()
        callees = (
            read
            for read in _possible_callees(tree, keys)
            if tree.is_called(read) and _is_from(tree, read, modules)
        )
        places = [
            read
            for read in callees
            if any(f".{tree.qualified(read)}".endswith(f".{key}") for key in keys)
        ]
    else:
        return None
    is_moved = places and any(
        isinstance(node, ast.Assign) and assigned_name(node) == default.name
        for node in tree.statements
    )
    is_shown = places and (not default.beside or _holds_any(tree, default.beside))
    return places[0] if is_shown and not (is_moved or _holds_any(tree, default.unless)) else None


def _is_from(tree: Tree, callee: ast.AST, modules: Iterable[str]) -> bool:
    """Whether its first name is imported from that library, and not a variable named like it."""
    first = dotted(callee).partition(".")[0]
    plain = (alias for node, alias in tree.imported if isinstance(node, ast.Import))
    packages = (module.name.partition(".")[0] for module in plain if not module.asname)
    is_imported = first in tree.imports or first in packages
    return is_imported and tree.qualified(callee).removeprefix("node:").partition(".")[0] in modules


def _is_turned_off(call: ast.Call, row: KnownCall) -> bool:
    """``ClientTimeout(total=None)``. Under the keyword ``timeout``, None is a site already."""
    given = calls.argument_for(call, row, row.main) if row.main else None
    is_none = isinstance(given, ast.Constant) and given.value is None
    return is_none and (given in call.args or not names.has_limit_word(row.main))


def _calls(tree: Tree) -> Iterator[tuple[ast.Call, KnownCall]]:
    keys = calls_with_defaults(tree.dialect.name, tree.libraries)
    for read in _possible_callees(tree, keys):
        row = known_call(tree.dialect.name, tree.qualified(read), tree.libraries)
        if not row or not (row.anywhere or _is_from(tree, read, row.modules)):
            continue
        if tree.is_called(read):
            yield tree.parents[read], row  # type: ignore[misc]
        elif row.bare and not isinstance(tree.parents[read], ast.Attribute):
            # `@retry` is `@retry()`.
            call = ast.copy_location(ast.Call(read, [], []), read)
            tree.parents[call] = tree.parents[read]
            yield call, row
    yield from _of_made_objects(tree, keys)


def _of_made_objects(tree: Tree, keys: Iterable[str]) -> Iterator[tuple[ast.Call, KnownCall]]:
    """``web.get(url)``, where ``web`` is given a ``requests.Session()`` somewhere in this file."""
    rows = {
        key: row
        for key in keys
        if (row := known_call(tree.dialect.name, key, tree.libraries)) and row.made_by
    }
    for makers in {row.made_by for row in rows.values()}:
        methods = {
            key.rpartition(".")[2]: row for key, row in rows.items() if row.made_by == makers
        }
        made = (
            read
            for read in _possible_callees(tree, makers.split())
            if tree.qualified(read) in makers.split() and tree.is_called(read)
        )
        holders = {_holder_of(tree, tree.parents[read]) for read in made} - {""}
        for read in _possible_callees(tree, methods if holders else ()):
            match tree.parents[read]:
                case ast.Call(ast.Attribute(receiver, method) as callee) as call if callee is read:
                    if syntax.name_of(receiver) in holders and method in methods:
                        yield call, methods[method]


def _holder_of(tree: Tree, call: ast.AST) -> str:
    opened = getattr(tree.parents[call], "optional_vars", None)
    is_assigned = isinstance(tree.parents[call], syntax.Assignment)
    return syntax.name_of(opened) or (destination(tree, call) if is_assigned else "")


def _possible_callees(tree: Tree, callees: Iterable[str]) -> list[ast.expr]:
    """The names and attributes that may be one of these: ``get``, or an alias of that."""
    last = {callee.rpartition(".")[2] for callee in callees}
    return sorted(tree.nodes_named_or_aliased(last), key=start_of)


def _given(tree: Tree, call: ast.Call, row: KnownCall) -> set[str] | None:
    """The parameters that a call gives. None where ``**options`` or the like could give any."""
    if not tree.dialect.is_python:
        positional = row.parameters.split()[: len(call.args)]
        rest = [
            one
            for one in call.args[len(positional) :]
            if not isinstance(one, ast.FunctionDef | ast.List) and not syntax.is_text(one)
        ]
        options = [argument for argument in call.args if isinstance(argument, ast.Dict)]
        keys = {key_of(key) for mapping in options for key in mapping.keys}
        is_open = any(not isinstance(one, ast.Dict) for one in rest) or "" in keys
        return None if is_open else {*positional, *keys}
    slots = dict(calls.slots(call))
    is_open = "" in slots or ast.Starred in map(type, call.args)
    return None if is_open else set(map(row.parameter, slots))


def _site(tree: Tree, call: ast.Call, row: KnownCall, name: str, text: str) -> Site:
    """It has the address that the argument would have, so giving one is a change of figure."""
    unit = row.limits[name]
    symbol = tree.inline(call, callee_subject(tree, call, name))
    if row.column:
        symbol = column_symbol(tree, call if call.args or tree.is_called(call.func) else call.func)
    if name == "max_length":
        text, symbol, unit = f"{name}={text}", symbol_of(tree, call, callee_subject(tree, call)), ""
    traits = Trait.KNOWN_LIMIT | (Trait.UNLIMITED if text == "None" else 0)
    unit = "" if text.endswith("B") or (text == "None" and unit not in units.UNITS) else unit
    return Site(symbol, call.lineno, "implicit", text, int(traits), [name], unit=unit)
