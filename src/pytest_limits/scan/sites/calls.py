"""Where a value stands among a call's arguments, and what is known of that call."""

import ast
from collections.abc import Iterator
from typing import Any

from pytest_limits.figures import units, words
from pytest_limits.figures.traits import Trait, ways_off
from pytest_limits.scan.libraries.calls import KnownCall, has_default, known_call
from pytest_limits.scan.sites.syntax import Function, keywords_of, text_of
from pytest_limits.scan.sites.tree import Tree, remembered

Slot = int | str
"""A position, or a keyword."""


def slots(call: ast.Call) -> Iterator[tuple[Slot, ast.expr]]:
    """After ``*args`` a position is unknown, and counts from the end."""
    offset = 0
    for index, node in enumerate(call.args):
        offset = -len(call.args) if isinstance(node, ast.Starred) else offset
        yield index + offset, node
    yield from keywords_of(call)


def slot_of(tree: Tree, call: ast.Call, node: ast.AST) -> Slot:
    return _slots_by_node(tree, call).get(node, -1)


@remembered
def _slots_by_node(tree: Tree, call: ast.Call) -> dict[ast.AST, Slot]:
    return {node: slot for slot, node in slots(call)}


def known(tree: Tree, call: ast.Call) -> KnownCall | None:
    return known_call(tree.dialect.name, tree.qualified(call.func), tree.libraries)


def argument_for(call: ast.Call, row: KnownCall, parameter: str) -> ast.expr | None:
    return next((node for slot, node in slots(call) if row.parameter(slot) == parameter), None)


def known_parameter(tree: Tree, call: ast.Call, slot: Slot) -> tuple[str, int, str]:
    """What the table of libraries says of an argument: its name, its trait and its unit."""
    row = known(tree, call)
    if row is None:
        return slot if isinstance(slot, str) else "", 0, ""
    marker = text_of(call.args[slot - 1]) if isinstance(slot, int) and slot > 0 else ""
    if marker.upper() in row.after:
        return marker, Trait.KNOWN_LIMIT, row.after[marker.upper()]
    name = row.parameter(slot)
    if row.last and name in (row.last, *row.limits) and _counts_from_the_end(call, row):
        return name, Trait.KNOWN_LIMIT if name == row.last else Trait.KNOWN_HARMLESS, ""
    if name in row.limits:
        # A count is stated only in a noun that names also use, so that the two can be compared.
        is_stated = (unit := row.limits[name]).lower() in units.UNITS or unit in words.COUNTED
        return name, Trait.KNOWN_LIMIT | _ways_off(row, name), unit if is_stated else ""
    return name, Trait.KNOWN_HARMLESS if name in row.harmless.split() else 0, ""


def _counts_from_the_end(call: ast.Call, row: KnownCall) -> bool:
    """``ltrim(key, -100, -1)`` keeps the last 100."""
    return isinstance(getattr(argument_for(call, row, row.last), "op", None), ast.USub)


def _ways_off(row: KnownCall, name: str) -> int:
    """The traits that say which values the library takes for "no limit"."""
    off = ways_off(row.off.get(name, ""))
    is_defaulted = off & Trait.UNLIMITED and has_default(row.library, name)
    return off | Trait.DEFAULTED if is_defaulted else off


def parameters_of(function: Function, *, is_method: bool = False) -> list[str]:
    names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    return names[1:] if is_method or names[:1] in (["self"], ["cls"]) else names


def local_function(tree: Tree, call: ast.Call) -> Any:
    """What a callee's name stands for inside a function: a nested function, or a parameter."""
    if not isinstance(call.func, ast.Name):
        return None
    owner: ast.AST = call
    while (owner := tree.owner(owner)) is not tree.root:
        if isinstance(owner, Function) and (inner := _callables_in(tree, owner).get(call.func.id)):
            return inner
    return None


@remembered
def _callables_in(tree: Tree, function: Function) -> dict[str, ast.AST]:
    """The first of each name."""
    nested = {inner.name: inner for inner in function.body[::-1] if isinstance(inner, Function)}
    return nested | {one.arg: one for one in (*function.args.args, *function.args.kwonlyargs)[::-1]}
