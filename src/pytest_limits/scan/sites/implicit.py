"""Limits with no number in the source: the default that a library applies when none is given."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from pytest_limits.figures.names import has_limit_word
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import UNITS
from pytest_limits.scan.libraries.calls import KnownCall, calls_with_defaults
from pytest_limits.scan.sites import calls, lines
from pytest_limits.scan.sites.bindings import symbol_of
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import callee_subject, key_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.walk import walk


def defaults_in(tree: Tree) -> Iterator[tuple[Site, ast.Call]]:
    for call in _calls(tree):
        row = calls.known(tree, call)
        given = _given(tree, call, row) if row and _is_from(tree, call, row) else None
        if row and given is not None and _is_turned_off(call, row):
            off = _site(tree, call, replace(row, defaults={row.main: "None"}), row.main)
            yield off._replace(shape="argument"), call
        if row and given is not None and not _is_decided_elsewhere(tree, row):
            for name in [each for each in row.defaults if each not in given]:
                yield _site(tree, call, row, name), call


def _is_from(tree: Tree, call: ast.Call, row: KnownCall) -> bool:
    """Whether its first name is imported from that library, and not a variable named like it."""
    first = dotted(call.func).partition(".")[0]
    is_imported = first in tree.imports or any(
        isinstance(each, ast.Import) and not alias.asname and alias.name.partition(".")[0] == first
        for each in tree.import_statements
        for alias in each.names
    )
    return is_imported and tree.qualified(call.func).partition(".")[0] in row.modules


def _is_turned_off(call: ast.Call, row: KnownCall) -> bool:
    """``ClientTimeout(total=None)``. Under the keyword ``timeout``, None is a site already."""
    given = calls.argument_for(call, row, row.main) if row.main else None
    is_none = isinstance(given, ast.Constant) and given.value is None
    return is_none and (given in call.args or not has_limit_word(row.main))


def _calls(tree: Tree) -> list[ast.Call]:
    """Most of them stand on lines that hold no number, which the tree has not walked."""
    names = calls_with_defaults(tree.dialect.name, frozenset(tree.libraries))
    if not names:
        return []
    endings = tuple(f".{each}" for each in names)
    aliases = (name for name, full in tree.imports.items() if f".{full}".endswith(endings))
    marked = bytearray(tree.source.count(b"\n") + 2)
    for name in {*(at for each in names for at in _receivers(tree, each)), *aliases}:
        offsets = lines.occurrences(tree.source, name.encode(), 0, len(tree.source))
        for line in lines.lines_at(tree.source, offsets):
            marked[line] = 1
    if 1 not in marked:
        return []
    parents = ((each, tree.parents[each]) for each in walk(tree.root, marked, tree.parents))
    return [call for leaf, call in parents if isinstance(call, ast.Call) and call.func is leaf]


def _receivers(tree: Tree, callee: str) -> Iterator[str]:
    """``requests.get`` as it is, and under each alias of its module."""
    module, _, name = callee.rpartition(".")
    yield callee
    yield from (
        f"{at}.{name}" for at, full in tree.imports.items() if module and full.endswith(module)
    )


def _given(tree: Tree, call: ast.Call, row: KnownCall) -> set[str] | None:
    """The parameters that a call gives. None where ``**options`` or the like could give any."""
    if not tree.dialect.has_keywords:
        options = [each for each in call.args if isinstance(each, ast.Dict)]
        keys = {key_of(key) for each in options for key in each.keys}
        return None if len(options) < len(call.args) or "" in keys else keys
    given = {row.parameter(slot) or "*" * (slot == "") for slot, _ in calls.slots(call)}
    is_open = "*" in given or any(isinstance(each, ast.Starred) for each in call.args)
    return None if is_open else given


def _is_decided_elsewhere(tree: Tree, row: KnownCall) -> bool:
    return any(word.encode() in tree.source for word in row.unless.split())


def _site(tree: Tree, call: ast.Call, row: KnownCall, name: str) -> Site:
    """It has the address that the argument would have, so giving one is a change of figure."""
    text, unit = row.defaults[name], row.limits[name]
    symbol = tree.inline(call, callee_subject(tree, call, name))
    if name == "max_length":
        text, symbol, unit = f"{name}={text}", symbol_of(tree, call, callee_subject(tree, call)), ""
    traits = Trait.KNOWN_LIMIT | (Trait.UNLIMITED if text == "None" else 0)
    is_plain = unit in UNITS and not text.endswith("B")
    return Site(symbol, call.lineno, "implicit", text, int(traits), [name], unit=unit * is_plain)
