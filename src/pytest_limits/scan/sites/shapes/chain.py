"""The shape ``schema``, for bounds in a chain of calls: ``z.number().min(1).max(10)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.calls import chained_role, schema_roots
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.calls import call_around
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.notes import notes_of
from pytest_limits.scan.sites.subjects import key_name, names_in
from pytest_limits.scan.sites.tree import Function, Tree
from pytest_limits.scan.sites.value import Value

_CONTAINERS = ("array", "record", "set", "map", "tuple")
_DEFAULTS = ("default", "fallback")
_NOT_SCHEMAS = ("Math", "_", "d3", "moment", "Decimal", "BigNumber")


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    last = call_around(tree, value.node)
    if not chained_role(tree.dialect.name, tree.callee(last)):
        return
    while isinstance(method := tree.parents[last], ast.Attribute):
        call = tree.parents[method]
        if not isinstance(call, ast.Call) or call.func is not method:
            break
        last = call
    symbol, prefix = _place(tree, last)
    root, terms = _chain(tree, last, prefix)
    if _is_schema(tree, root, terms):
        defaults = [each for each in terms[::-1] if each.role.endswith(_DEFAULTS)]
        ordered = [*defaults, *(each for each in terms if each not in defaults)]
        traits = Trait.EXACT * any(each.role.rpartition(".")[2] == "length" for each in terms)
        yield Candidate("schema", symbol, ordered, [address.name_of(f":{symbol}")], traits)


def _chain(tree: Tree, node: ast.expr, prefix: str) -> tuple[ast.expr, list[Term]]:
    """What a chain starts from, and its figures in order."""
    terms = []
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        role = chained_role(tree.dialect.name, node.func.attr)
        if role and node.args and (value := read(tree, node.args[0])).claims:
            is_text = isinstance(getattr(value.node, "value", None), str)
            terms += [] if is_text else [Term(prefix + role, value)]
        elif node.func.attr == "array" and not node.args:
            prefix += "items."  # What comes before .array() is about each item.
        node = node.func.value
    return node, terms[::-1]


def _is_schema(tree: Tree, root: ast.expr, terms: list[Term]) -> bool:
    """A chain from a library, or from a schema that is named like a type."""
    names = names_in(tree, root)
    name = "".join(names[:1])
    if not schema_roots().isdisjoint((*names, tree.imports.get(name, "").partition(".")[0])):
        return True
    is_named = name[:1].isupper() or name.lower().endswith("schema")
    has_bound = any(term.role.endswith(("min", "max", "default")) for term in terms)
    return is_named and has_bound and name not in _NOT_SCHEMAS


def _place(tree: Tree, node: ast.AST) -> tuple[str, str]:
    """The symbol that the keys above lead to, and a prefix if this bounds a container's items."""
    start, prefix = node, ""
    keys: list[str] = []
    for parent in tree.ancestors(node):
        if isinstance(parent, ast.Dict):
            keys.insert(0, key_name(tree, tree.key_for(parent, node)))
        elif tree.callee(parent) in _CONTAINERS and not keys and node is not parent.func:  # type: ignore[attr-defined]
            prefix += "items."
        elif given := bindings_of(tree, node):
            if given[0].is_named:
                return ".".join(filter(None, [given[0].symbol(tree), *keys])), prefix
            keys.insert(0, given[0].name)
            break
        elif isinstance(parent, Function) and notes_of(parent).is_lambda:
            if parent.name and isinstance(tree.parents[parent], ast.Module):
                return ".".join(filter(None, [parent.name, *keys])), prefix
        elif isinstance(parent, Function):
            break
        node = parent
    return tree.inline(start, address.subject(list(filter(None, keys)), "schema")), prefix
