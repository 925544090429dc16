"""The name under which other code can read a site's value."""

import ast

from pytest_limits.figures import words
from pytest_limits.figures.address import MODULE_SCOPE
from pytest_limits.figures.names import ends_in, may_name_a_limit
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import Binding, binding_of, named_symbol, outermost
from pytest_limits.scan.sites.site import OPTIONS, Call
from pytest_limits.scan.sites.subjects import key_name
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Candidate, Value
from pytest_limits.scan.sites.variables import reaching

_NAMING = ("constant", "default", "fallback", "clamp", "budget", "retry", "option", "schema")
_MACHINES = words.LIMITERS - {"limit"}
_LOOKUPS = ("lookup", "environment")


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


def held_as(tree: Tree, candidate: Candidate, value: Value) -> str:
    """That name, if any. An option or an exported key has one that no variable shows."""
    if binding := binding_for(tree, candidate, value):
        return name_for(tree, binding)
    if name := _wrapped_as(tree, candidate, value):
        return name
    if candidate.shape in ("option", "lookup") and (name := _as_option(tree, candidate, value)):
        return name
    if candidate.shape == "mapping" and not tree.dialect.is_python:
        scope, _, keys = candidate.symbol.partition("/")
        is_exported = scope == MODULE_SCOPE and not candidate.call
        return f"exports.{keys.removeprefix('exports.')}" if is_exported else ""
    if (
        type(statement := tree.parents[outermost(tree, _whole(tree, candidate, value))])
        is ast.Return
    ):
        scope_names = tree.scope(statement)
        is_getter = scope_names and may_name_a_limit(scope_names[-1])
        return ".".join(scope_names) if is_getter and candidate.shape != "number" else ""
    return ""


def _wrapped_as(tree: Tree, candidate: Candidate, value: Value) -> str:
    """``retries = Integer(4)``, or ``{ POOL_MAX: num({ default: 10 }) }`` in a named object."""
    if candidate.shape not in ("argument", "mapping"):
        return ""
    is_default = candidate.symbol.rpartition(".")[2] in words.STAND_INS
    call = tree.holder(value.node)
    call = tree.parents[call] if is_default and isinstance(call, ast.Dict) else call
    if not isinstance(call, ast.Call) or not (is_default or call.args[:1] == [value.node]):
        return ""
    if isinstance(mapping := tree.parents[call], ast.Dict):
        name = named_symbol(tree, mapping, key_name(tree.key_for(mapping, call)))
    else:
        name = named_symbol(tree, call)
    is_an_amount = may_name_a_limit(own := name.rpartition(".")[2]) and not ends_in(own, _MACHINES)
    return name if is_an_amount else ""


def _as_option(tree: Tree, candidate: Candidate, value: Value) -> str:
    """``options.max_rows`` for ``--max-rows``, or the parameter that click hands it to."""
    call = tree.holder(value.node)
    if candidate.shape == "lookup" and not tree.callee(call)[:1].isupper():
        return ""  # Not a declaration, as `Setting("max_rows", 50)` is.
    name = (candidate.names[-1] or candidate.setting).lstrip("-").replace("-", "_")
    is_decorator = call in getattr(tree.parents[call], "decorator_list", ())
    return tree.inline(call, name) if is_decorator else f"{OPTIONS}.{name}"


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


def as_argument(tree: Tree, value: Value) -> Call | None:
    """``pool = Pool()`` and then ``pool.timeout = None`` come to ``Pool(timeout=None)``."""
    binding = binding_of(tree, value.node)
    match binding and binding.target:
        case ast.Attribute(ast.Name(receiver) as read, name) if (
            receiver not in tree.dialect.receivers
        ):
            made = [given.value for given in reaching(tree, receiver, value.node)]
            return Call(dotted(getattr(made[0], "func", None) if made else read), name)
    return None


def only_hands_on(tree: Tree, node: ast.AST) -> bool:
    """Whether a value only gets another name here. A class's own attribute is more than that,
    since a framework may be what reads it."""
    if type(tree.parents[node]) is ast.Return:
        return True
    binding = binding_of(tree, node)
    return bool(binding and binding.kind in ("module", "local") and name_for(tree, binding))
