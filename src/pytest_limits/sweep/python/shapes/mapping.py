"""Values under limit-named keys: ``{"max_jobs": 2}``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.names import is_limit
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.keys import is_mapping_figure
from pytest_limits.sweep.python.bindings import binding_of, destination
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.subjects import key_of, names_in
from pytest_limits.sweep.python.values import read


def in_dict(module: Module, node: ast.Dict) -> Iterator[Candidate]:
    above, top = keys_above(module, node)
    holders = [destination(module, top), *above]
    for key, item in zip(node.keys, node.values, strict=True):
        if item in module.sites and not isinstance(item, ast.Dict):
            name, value = _key_name(key), read(module, item, strings=True)
            if is_mapping_figure(holders, name, value):
                symbol = symbol_in(module, top, [*above, name] if name else above)
                yield Candidate("mapping", symbol, (Term("", value),))


def in_pair(module: Module, node: ast.Tuple) -> Iterator[Candidate]:
    """A mapping that is written as a list of pairs: ``[("max_jobs", 2)]``."""
    match node.elts, module.parents[node]:
        case [ast.Constant(str()) as key, item], ast.List() | ast.Tuple() if item in module.sites:
            above, top = keys_above(module, node)
            name, value = key_of(key), read(module, item)
            if is_limit(name) and is_mapping_figure(
                [destination(module, top), *above], name, value
            ):
                yield Candidate(
                    "mapping", symbol_in(module, top, [*above, name]), (Term("", value),)
                )


def keys_above(module: Module, node: ast.expr) -> tuple[list[str], ast.expr]:
    """The keys that lead to a node, and the outermost collection that holds it."""
    keys = []
    while isinstance(parent := module.parents[node], ast.Dict | ast.List | ast.Tuple):
        if isinstance(parent, ast.Dict):
            keys.append(_key_name(module.key_for(parent, node)))
        node = parent
    return [key for key in reversed(keys) if key], node


def symbol_in(module: Module, top: ast.expr, keys: list[str]) -> str:
    binding = binding_of(module, top)
    if binding and binding.is_named:
        return ".".join([binding.symbol(module), *keys])
    holder = "" if isinstance(module.parents[top], ast.Return) else destination(module, top)
    return module.inline(top, address.subject([holder, *keys] if holder else keys, "dict"))


def _key_name(key: ast.expr | None) -> str:
    if isinstance(key, ast.Name | ast.Attribute):
        return address.subject(names_in(key)[-1:], "")
    return key_of(key)
