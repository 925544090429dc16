"""What a lookup falls back on: the shapes ``environment`` and ``lookup``.

``os.getenv("WAIT", "30")``, ``settings.get("timeout", 5)``, ``options.timeout ?? 5``.
"""

import ast
from collections.abc import Callable, Iterator

from pytest_limits.figures import expression as expressions
from pytest_limits.figures import words
from pytest_limits.figures.expression import NONE, Binary, Duration, Expression, spell_expression
from pytest_limits.figures.names import is_conversion, says, unit_of, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.scan.sites import bindings, calls, definitions, environment, syntax
from pytest_limits.scan.sites.formulas import BINARY, converted, duration_items, read
from pytest_limits.scan.sites.intake.readers import library_of
from pytest_limits.scan.sites.shapes.argument import call_of
from pytest_limits.scan.sites.subjects import (
    callee_subject,
    key_of,
    last_name,
    names_in,
    subject_from,
)
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value, alone, facts_of
from pytest_limits.scan.sites.walk import FUNCTIONS

_DEFAULTS = ("default", "fallback", "default_value")
_VERBS = frozenset("""
    config float int integer number option param parameter pop setdefault setting
""".split())  # fmt: skip
_GIVEN = expressions.Name("{}")
_Conversion = tuple[Callable[[Expression], Expression], tuple[ast.AST, ...]]


def in_call(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    if library_of(tree, call) == "django-environ":
        yield from _in_scheme(tree, value, call)
        return
    if variable := environment.variable_of(tree, call):
        if environment.default_of(tree, call) is value.node:
            yield _from_environment(tree, call, variable, value)
        return
    default, keys = _default_and_keys(tree, call)
    if default is value.node:
        key = next(filter(None, (_key(tree, argument) for argument in reversed(keys))), "")
        holder = call.func.value if isinstance(call.func, ast.Attribute) else next(iter(keys), None)
        source = last_name(tree, holder)
        source = "" if source in (key, *tree.dialect.receivers) else source
        link = call_of(tree, call, calls.slot_of(tree, call, value.node))
        yield _from_lookup(tree, call, value, source, key)._replace(call=link)


def _in_scheme(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    """django-environ's ``Env(MAX_ROWS=(int, 20))``."""
    match value.node, syntax.keyword_name(tree.parents[value.node]):
        case ast.Tuple([_, default]), variable if variable:
            symbol = tree.inline(call, callee_subject(tree, call, variable))
            terms = alone(read(tree, default)._replace(node=value.node))
            yield Candidate(
                "environment", symbol, terms, [variable], control="operator", setting=variable
            )


def in_alternative(tree: Tree, value: Value, node: ast.BoolOp) -> Iterator[Candidate]:
    """``timeout or 5``."""
    if isinstance(node.op, ast.Or) and value.node is node.values[-1]:
        first = node.values[0]
        while inner := converted(tree, first):
            first = inner
        if variable := environment.variable_of(tree, first):
            yield _from_environment(tree, node, variable, value)
        else:
            source, key = ["", "", *names_in(tree, first)][-2:]
            lookup = _from_lookup(tree, node, value, source, key)._replace(traits=Trait.STAND_IN)
            # The name of a function is no setting.
            yield (
                lookup._replace(setting="", control="")
                if isinstance(first, ast.Call) and key == tree.callee(first)
                else lookup
            )


def without_default(tree: Tree, key: ast.AST) -> Iterator[Candidate]:
    """``os.getenv("MAX_ROWS")`` has no number, but is off until an operator sets it."""
    call = tree.parents[key]
    variable = environment.variable_of(tree, call)
    is_write = isinstance(getattr(call, "ctx", None), ast.Store | ast.Del)
    if not variable or is_write or _has_default_elsewhere(tree, call, variable):
        return
    default = environment.default_of(tree, call)
    if default is None or read(tree, default).is_off:
        yield unset(tree, call, variable, key)


def unset(tree: Tree, node: ast.AST, variable: str, place: ast.AST) -> Candidate:
    return _from_environment(tree, node, variable, Value(NONE, facts_of(NONE), place, (place,)))


def _has_default_elsewhere(tree: Tree, node: ast.AST, variable: str) -> bool:
    """After an ``or``, or in django-environ's ``Env(MAX_ROWS=(int, 20))``."""
    while converted(tree, tree.parents[node]) is node:
        node = tree.parents[node]
    has_alternative = isinstance(getattr(tree.parents[node], "op", None), ast.Or)
    return has_alternative or f"{variable}=(".encode() in tree.source


def _from_environment(tree: Tree, node: ast.AST, variable: str, value: Value) -> Candidate:
    lookup, binding = _from_lookup(tree, node, value, "", variable), bindings.binding_of(tree, node)
    is_declared = binding and binding.kind == "module" and binding.name.isupper()
    traits = Trait.DECLARED if is_declared and value.is_chosen else 0
    names = [variable] if value.is_off else lookup.names
    return lookup._replace(shape="environment", names=names, traits=traits, control="operator")


def _from_lookup(tree: Tree, node: ast.AST, value: Value, source: str, key: str) -> Candidate:
    goes_to, (whole, scale) = bindings.destination(tree, node), _with_units(tree, node, value)
    symbol = bindings.symbol_of(tree, node, subject_from([source, key], goes_to or "value"))
    control = _control(tree, node, source, key) if key else ""
    lookup = Candidate("lookup", symbol, alone(whole), [key or source, goes_to], control=control)
    return lookup._replace(unit=unit_of(goes_to) if scale else None, setting=key, scale=scale)


def _control(tree: Tree, node: ast.AST, holder: str, key: str) -> str:
    """Who supplies what is looked in. For a table such as ``limits``, that does not show."""
    if says(holder, words.CONFIGURATION):
        return "operator"
    signatures = (function.args for function in tree.enclosing(node, *FUNCTIONS))
    given = (one for signature in signatures for one in ast.iter_child_nodes(signature))
    return "caller" if (holder or key) in map(syntax.bound_name, given) else ""


def _default_and_keys(tree: Tree, call: ast.Call) -> tuple[ast.expr | None, list[ast.expr]]:
    for index, name in enumerate(definitions.own_parameters(tree, call)[: len(call.args)]):
        if name in _DEFAULTS:
            return call.args[index], call.args[:index]
    callee = tree.callee(call)
    is_getter = "".join(words_of(callee)[:1]).startswith("get") or says(callee, _VERBS)
    return _of_getter(call, callee) if is_getter else (None, [])


def _of_getter(call: ast.Call, callee: str) -> tuple[ast.expr | None, list[ast.expr]]:
    """With no signature to go by, the default is the argument after the last key."""
    if default := syntax.keyword_of(call, *_DEFAULTS):
        return default, call.args
    if len(call.args) > 1 and (callee in ("get", "pop") or key_of(call.args[-2])):
        return call.args[-1], call.args[:-1]
    for index in reversed(range(1, len(call.args))):
        if syntax.text_of(call.args[index - 1]):
            return call.args[index], call.args[:index]
    return None, []


def _key(tree: Tree, node: ast.expr) -> str:
    if isinstance(node, ast.IfExp):
        return key_of(node.body)
    name = last_name(tree, node)
    return key_of(node).lstrip("_") or (name if name.isupper() else "")


def _with_units(tree: Tree, node: ast.AST, default: Value) -> tuple[Value, str]:
    """The default of ``int(getenv("MB", 10)) * 1024`` is the product, with its scale."""
    scale: Expression = _GIVEN
    while default.facts.has_number:
        parent = tree.holder(node)
        if conversion := _conversion(tree, parent, node):
            convert, claims = conversion
            default, scale = default.replaced(convert(default.expression), *claims), convert(scale)
        elif not isinstance(parent, ast.BoolOp) and converted(tree, parent) is not node:
            break
        node = parent
    return default, "" if scale is _GIVEN else spell_expression(scale)


def _conversion(tree: Tree, parent: ast.AST, node: ast.AST) -> _Conversion | None:
    """How the parent turns the node into another unit, with the numbers that this takes."""
    match parent:
        case ast.Call() if len(items := duration_items(tree, parent)) == 1:
            return lambda amount: Duration((items[0][0],), (amount,)), ()
        case ast.BinOp(left, ast.Mult() | ast.Div() | ast.FloorDiv() as operator, right):
            factor, sign = read(tree, right if node is left else left), BINARY[type(operator)]
            is_named_unit = is_conversion(factor.constant.rpartition(".")[2])
            is_unit = factor.number in UNIT_FACTORS or is_named_unit
            # A quotient whose unit no name states would be read in that of the setting.
            is_scaled = sign == "*" or (node is left and unit_of(bindings.destination(tree, node)))
            if is_unit and is_scaled and tree.claimed.isdisjoint(factor.claims):
                return lambda amount: Binary(sign, amount, factor.expression), factor.claims
    return None
