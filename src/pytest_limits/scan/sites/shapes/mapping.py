"""A value under a key: ``{"max_jobs": 2}``, ``fetch(url, { timeout: 3000 })``."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.expression import Quantity
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import calls
from pytest_limits.scan.sites.bindings import binding_of, destination, outermost
from pytest_limits.scan.sites.candidate import Candidate, alone
from pytest_limits.scan.sites.subjects import callee_subject, key_name, key_of
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    node = tree.parents[value.node]
    assert isinstance(node, ast.Dict)
    if key := tree.key_for(node, value.node):
        yield _candidate(tree, node, key_name(tree, key), value)


def in_pair(tree: Tree, value: Value) -> Iterator[Candidate]:
    """A mapping that is written as a list of pairs: ``[("max_jobs", 2)]``."""
    match pair := tree.parents[value.node], tree.parents[pair]:
        case ast.Tuple([key, item]), ast.List() | ast.Tuple() if item is value.node and key_of(key):
            yield _candidate(tree, pair, key_of(key), value)


def _candidate(tree: Tree, node: ast.AST, key: str, value: Value) -> Candidate:
    above, top = keys_above(tree, node)
    keys = [*above, key] if key else above
    names = [key * (key not in words.STAND_INS), *reversed(above), destination(tree, top)]
    if tree.dialect.has_keywords:
        return Candidate("mapping", symbol_in(tree, top, keys), alone(value), names)
    keys = [each for each in keys if each not in words.JSON_SCHEMA_STRUCTURE]
    traits = Trait.BOUNDED if key in words.JSON_SCHEMA_BOUNDS and (value.number or 0) > 2 else 0
    call, binding = tree.parents[outermost(tree, top)], binding_of(tree, top)
    if binding or not isinstance(call, ast.Call):
        return Candidate("mapping", symbol_in(tree, top, keys), alone(value), names, traits)
    _, known, unit = calls.known_parameter(tree, call, key)
    if (row := calls.known(tree, call)) and row.binary_sizes:
        value = _in_binary_units(value)
    symbol = tree.inline(node, callee_subject(tree, call, *keys))
    return Candidate("mapping", symbol, alone(value), names, traits | known, unit=unit or None)


def _in_binary_units(value: Value) -> Value:
    """Express reads "1mb" as 1 MiB."""
    if isinstance(value.expression, Quantity):
        text = re.sub("(?i)([kmgt])b", lambda at: f"{at[1].upper()}iB", value.expression.text)
        return value.replaced(Quantity(text))
    return value


def keys_above(tree: Tree, node: ast.AST) -> tuple[list[str], ast.AST]:
    """The keys that lead to a node, and the outermost collection that holds it."""
    keys = []
    while isinstance(parent := tree.parents[node], ast.Dict | ast.List | ast.Tuple):
        if isinstance(parent, ast.Dict):
            keys.append(key_name(tree, tree.key_for(parent, node)))
        node = parent
    return [key for key in reversed(keys) if key], node


def symbol_in(tree: Tree, top: ast.AST, keys: list[str]) -> str:
    binding = binding_of(tree, top)
    if binding and binding.is_named:
        return ".".join([binding.symbol(tree), *keys])
    holder = "" if isinstance(tree.parents[top], ast.Return) else destination(tree, top)
    return tree.inline(top, address.subject([holder, *keys] if holder else keys, "dict"))
