"""The name under which other code can read a site's value, or use the object that it bounds."""

import ast

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, may_name_a_limit
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import Binding, binding_of, bindings_of, outermost
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value

_NAMING = ("constant", "default", "fallback", "clamp", "budget", "retry", "option", "schema")
_LOOKUPS = ("lookup", "environment")
_AROUND_AN_ARGUMENT = (ast.keyword, ast.Dict, ast.Call, ast.Attribute, ast.List, ast.Tuple)


def binding_for(tree: Tree, candidate: Candidate, value: Value) -> Binding | None:
    """The variable, parameter or attribute whose value a site is."""
    is_a_step = candidate.shape == "budget" and candidate.terms[0].role
    if candidate.traits & Trait.TRIVIAL or is_a_step:
        return None
    if candidate.shape in _LOOKUPS:
        return binding_of(tree, tree.holder(value.node))
    if candidate.shape not in _NAMING:
        return None
    # The default in `rows = Query(20, le=100)` stands inside a call.
    around = [tree.holder(value.node)] if candidate.shape in ("default", "schema", "option") else []
    return next(filter(None, (binding_of(tree, node) for node in (value.node, *around))), None)


def held_as(tree: Tree, candidate: Candidate, value: Value) -> tuple[str, int]:
    """That name, if any, with the trait that says whether it is an object's."""
    if name := _object_around(tree, candidate, value):
        return name, Trait.IN_OBJECT
    if binding := binding_for(tree, candidate, value):
        return name_for(tree, binding), 0
    if (
        type(statement := tree.parents[outermost(tree, _whole(tree, candidate, value))])
        is ast.Return
    ):
        scope = tree.scope(statement)
        is_getter = scope and may_name_a_limit(scope[-1]) and candidate.shape != "number"
        return ".".join(scope) if is_getter else "", 0
    return "", 0


def _whole(tree: Tree, candidate: Candidate, value: Value) -> ast.AST:
    return tree.holder(value.node) if candidate.shape in _LOOKUPS else value.node


def name_for(tree: Tree, binding: Binding) -> str:
    """``Pool.size`` for ``self.size``, and ``fetch/wait`` for a variable of ``fetch``."""
    match binding.target:
        case ast.Attribute(ast.Name(receiver), name) if receiver in tree.dialect.receivers:
            owner = next(tree.enclosing(binding.statement, ast.ClassDef), None)
            return ".".join([*tree.scope(owner), owner.name, name]) if owner else ""
        case ast.Name() | ast.arg():
            return binding.symbol(tree)
    return ""


def only_hands_on(tree: Tree, node: ast.AST) -> bool:
    """Whether a value only gets another name here. A class's own attribute is more than that,
    since a framework may be what reads it."""
    if type(tree.parents[node]) is ast.Return:
        return True
    binding = binding_of(tree, node)
    return bool(binding and binding.kind in ("module", "local") and name_for(tree, binding))


def _object_around(tree: Tree, candidate: Candidate, value: Value) -> str:
    """The ``limiter`` of ``limiter = rateLimit({ max: 5 })``, or a schema that a module names."""
    if candidate.shape == "schema":
        top = candidate.symbol.partition(".")[0]
        return top if top in tree.module_variables else ""
    node = value.node
    while (
        candidate.shape in ("argument", "mapping")
        and type(tree.parents[node]) in _AROUND_AN_ARGUMENT
    ):
        node = tree.parents[node]
    if isinstance(node, ast.Call) and _is_limiter(tree, node):
        return next((name_for(tree, binding) for binding in bindings_of(tree, node)), "")
    return ""


def _is_limiter(tree: Tree, call: ast.Call) -> bool:
    names = [tree.callee(call), *(binding.name for binding in bindings_of(tree, call))]
    return any(ends_in(name, words.LIMITERS) for name in names)
