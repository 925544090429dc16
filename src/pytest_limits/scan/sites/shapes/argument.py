"""A number handed to a call: ``get(url, timeout=30)``, ``Semaphore(8)``."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from pytest_limits.figures import address, words
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.shapes import Shape
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import calls, formulas, site, subjects, syntax
from pytest_limits.scan.sites.bindings import bindings_of, destination, symbol_of
from pytest_limits.scan.sites.tree import Tree, dotted, remembered
from pytest_limits.scan.sites.value import Candidate, Value, alone


def find(tree: Tree, value: Value, call: ast.Call) -> Iterator[Candidate]:
    slot, local = calls.slot_of(tree, call, value.node), calls.local_function(tree, call)
    name, traits, unit = calls.known_parameter(tree, call, slot)
    # Where calls take no keywords, a keyword is an attribute of a JSX element.
    shape: Shape = "argument" if isinstance(slot, int) or tree.dialect.is_python else "mapping"
    if isinstance(slot, int):
        spelled = _spelled_parameter(tree, call, slot, local)
        aliases = [_symbol(tree, call, "")] if spelled else []
        if slot == 0 and len(call.args) == 1:
            # A wrapper such as `limit = signal(50)` hides neither the name nor the entry.
            aliases += (binding.symbol(tree) for binding in bindings_of(tree, call))
        if value.number == 0:
            traits &= ~Trait.KNOWN_LIMIT  # setTimeout(run, 0) only means "soon".
    else:
        spelled, aliases = name, []
    if _remembers_one_result(tree, call):
        traits = Trait.KNOWN_HARMLESS
    symbol, names = _symbol(tree, call, spelled), _names(tree, call, name, spelled)
    row = calls.known(tree, call)
    if row and row.column:
        symbol, aliases = column_symbol(tree, call), [symbol, *aliases]
    terms = alone(value)
    if (
        row
        and row.last == name
        and traits & Trait.KNOWN_LIMIT
        and isinstance(value.node, ast.UnaryOp)
    ):
        terms = alone(formulas.read(tree, value.node.operand), "last")
    link = None if local else call_of(tree, call, slot)
    yield Candidate(shape, symbol, terms, names, traits, link, aliases, unit or None)


def column_symbol(tree: Tree, node: ast.AST) -> str:
    """The key that a column's type stands under: ``url`` in ``{ url: { type: STRING } }``."""
    around = pairwise([node, *tree.ancestors(node)])
    keys = (
        subjects.key_of(tree.key_for(outer, inner))
        for inner, outer in around
        if isinstance(outer, ast.Dict)
    )
    return tree.inline(
        node,
        subjects.subject_from(
            [next((key for key in keys if key != "type"), ""), "length"], "length"
        ),
    )


def _names(tree: Tree, call: ast.Call, name: str, spelled: str) -> list[str]:
    if name in words.STAND_INS:
        # In `wait = Setting("wait", default=5)` the keyword says nothing of what it is.
        return [destination(tree, call), subjects.key_name(syntax.first_argument(call))]
    return [spelled or name, destination(tree, call) if tree.callee(call) == "dict" else ""]


def call_of(tree: Tree, call: ast.Call, slot: calls.Slot) -> site.Call:
    """What linking needs to find the parameter, and to see whether the callee reads a setting."""
    callee = dotted(call.func)
    match call.func:
        case ast.Attribute(ast.Call(ast.Name("super")), method):
            callee = f"super.{method}"
        case ast.Attribute(_, "__init__") if isinstance(slot, int):  # Base.__init__(self, 5)
            slot -= 1 if dotted(syntax.first_argument(call)) in tree.dialect.receivers else 0
    key, key_slot = _key_among_arguments(tree, call)
    return site.Call(callee, slot, key, key_slot, key and symbol_of(tree, call, key))


@remembered
def _key_among_arguments(tree: Tree, call: ast.Call) -> tuple[str, calls.Slot]:
    keys = ((subjects.key_of(node), slot) for slot, node in calls.slots(call))
    telling = ((key, slot) for key, slot in keys if key and (slot == 0 or looks_constant(key)))
    return next(telling, ("", 0))


def _remembers_one_result(tree: Tree, call: ast.Call) -> bool:
    """The cache of a function without parameters can never fill."""
    function = tree.parents[call]
    if not isinstance(function, syntax.Function) or tree.callee(call) != "lru_cache":
        return False
    return ast.arg not in map(type, ast.iter_child_nodes(function.args))


def _spelled_parameter(tree: Tree, call: ast.Call, slot: int, local: ast.AST | None) -> str:
    """The name that ends a positional argument's address, where this function alone shows it."""
    if tree.callee(call) == "setrlimit" and slot > 0:
        return subjects.last_name(tree, call.args[0])
    parameters = calls.parameters_of(local) if isinstance(local, syntax.Function) else []
    return parameters[slot] if 0 <= slot < len(parameters) else ""


def _symbol(tree: Tree, call: ast.Call, name: str) -> str:
    if tree.callee(call) == "dict" and name and (holder := destination(tree, call)):
        return tree.inline(call, address.subject([holder, name]))
    return tree.inline(call, subjects.callee_subject(tree, call, *filter(None, [name])))
