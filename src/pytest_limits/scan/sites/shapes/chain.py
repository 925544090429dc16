"""The shape ``schema``, for bounds in a chain of calls: ``z.number().min(1).max(10)``."""

import ast
from collections.abc import Iterator
from typing import Any

from pytest_limits.figures import address
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.calls import chained_role, schema_roots
from pytest_limits.scan.sites import bindings, formulas, subjects
from pytest_limits.scan.sites.syntax import is_text, notes_of
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Term, Value

_CONTAINERS = ("array", "record", "set", "map", "tuple")
_DEFAULTS = ("default", "fallback")
_NOT_SCHEMAS = ("Math", "_", "d3", "moment", "Decimal", "BigNumber")


def find(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    if not chained_role(tree.dialect.name, tree.callee(call)):
        return
    last = _end_of_chain(tree, call)
    symbol, prefix = _place(tree, last)
    root, terms = _chain(tree, last, prefix)
    if _is_schema(tree, root, terms):
        defaults = [term for term in terms[::-1] if term.role.endswith(_DEFAULTS)]
        bounds = [term for term in terms if term not in defaults]
        traits = Trait.EXACT if any(f".{term.role}".endswith(".length") for term in terms) else 0
        names = [address.name_of(f":{symbol}")]
        yield Candidate("schema", symbol, defaults + bounds, names, traits)


def _end_of_chain(tree: Tree, last: ast.Call) -> ast.Call:
    while True:
        match method := tree.parents[last], tree.parents[method]:
            case ast.Attribute(), ast.Call() as call if call.func is method:
                last = call
            case _:
                return last


def _chain(tree: Tree, node: ast.expr, prefix: str) -> tuple[ast.expr, list[Term]]:
    """What a chain starts from, and its figures in order."""
    terms = []
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        role = chained_role(tree.dialect.name, node.func.attr)
        if role and node.args and (value := formulas.read(tree, node.args[0])).claims:
            terms += [] if is_text(value.node) else [Term(prefix + role, value)]
        elif node.func.attr == "array" and not node.args:
            prefix += "items."  # What comes before .array() is about each item.
        node = node.func.value
    return node, terms[::-1]


def _is_schema(tree: Tree, root: ast.expr, terms: list[Term]) -> bool:
    """A chain from a library, or from a schema that is named like a type."""
    names = subjects.names_in(tree, root)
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
        if name := _declared_name(tree, parent, node):
            return ".".join(filter(None, [name, *keys])), prefix
        match parent:
            case ast.Dict():
                keys.insert(0, subjects.key_name(tree.key_for(parent, node)))
            case ast.Call(function) if tree.callee(parent) in _CONTAINERS and node is not function:
                prefix += "" if keys else "items."
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not notes_of(parent).is_lambda:
                break
        if local := bindings.bindings_of(tree, node):
            keys.insert(0, local[0].name)
            break
        node = parent
    return tree.inline(start, subjects.subject_from(keys, "schema")), prefix


def _declared_name(tree: Tree, parent: Any, node: ast.AST) -> str:
    """The constant, the field or the module's ``const Page = () => ...`` that takes a schema."""
    if notes_of(parent).is_lambda and tree.parents[parent] is tree.root:
        return str(parent.name)
    given = bindings.bindings_of(tree, node)
    return given[0].symbol(tree) if given and given[0].is_named else ""
