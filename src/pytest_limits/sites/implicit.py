"""Limits with no number in the source: the default that a library applies when none is given."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import UNITS
from pytest_limits.libraries.calls import KnownCall, calls_with_defaults
from pytest_limits.sites import calls, lines
from pytest_limits.sites.bindings import symbol_of
from pytest_limits.sites.site import Position, Site
from pytest_limits.sites.subjects import callee_subject, key_of
from pytest_limits.sites.tree import Tree
from pytest_limits.sites.walk import walk


def defaults_in(tree: Tree) -> Iterator[tuple[Site, Position]]:
    for call in _calls(tree):
        row = calls.known(tree, call)
        root = tree.qualified(call.func).partition(".")[0]
        given = _given(tree, call, row) if row and root in row.modules else None
        if row and given is not None and not _is_decided_elsewhere(tree, row):
            for name in [each for each in row.defaults if each not in given]:
                yield _site(tree, call, row, name), (call.lineno, call.col_offset)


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
    traits = Trait.KNOWN_LIMIT | Trait.UNLIMITED * (text == "None")
    is_plain = unit in UNITS and not text.endswith("B")
    return Site(symbol, call.lineno, "implicit", text, int(traits), [name], unit=unit * is_plain)
