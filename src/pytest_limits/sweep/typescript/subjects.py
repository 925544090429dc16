"""Say in a few names what an expression is about, and where its value goes."""

from __future__ import annotations

from tree_sitter import Node

from pytest_limits.figures import address
from pytest_limits.sweep.typescript.module import (
    CALLS,
    FIELDS,
    WRAPPERS,
    Module,
    arguments,
    function_of,
    operands,
    sides,
    unwrapped,
)

CONVERSIONS = frozenset("BigInt Number ceil floor parseFloat parseInt round trunc".split())
_WRAPPERS = CONVERSIONS | frozenset("String abs entries from keys max min stringify values".split())
_TIDIERS = frozenset("""
    concat filter join map replace replaceAll reverse slice sort split toLowerCase toReversed
    toSorted toString toUpperCase trim trimEnd trimStart
""".split())  # fmt: skip
_NUMERIC = CONVERSIONS | {"min", "max", "freeze"}
_PASSING = frozenset({"+", "-", "*", "/", "??", "||"})
_LITERALS = ("number", "string", "string_fragment", "escape_sequence")
ASSIGNMENTS = frozenset("""
    assignment_expression assignment_pattern augmented_assignment_expression enum_assignment
    object_assignment_pattern optional_parameter required_parameter variable_declarator
""".split()) | FIELDS  # fmt: skip


def names_in(module: Module, node: Node | None) -> list[str]:
    """``this.rows[i].cells()`` gives rows and cells. Arguments and operators are left out."""
    names = []
    while node:
        name, node = _step(module, unwrapped(node))
        if name:
            names.append(name)
    return names[::-1]


def callee(module: Module, node: Node) -> str:
    """The last name of what a call calls, or "" for any other node."""
    function = function_of(node) if node.type in CALLS else None
    return module.key(function and (function.child_by_field_name("property") or function))


def callee_subject(module: Module, call: Node, *more: str) -> str:
    return address.subject([*names_in(module, function_of(call)), *more], "call")


def _step(module: Module, node: Node) -> tuple[str, Node | None]:
    field = node.child_by_field_name
    match node.type:
        case "identifier":
            return module.text(node), None
        case "member_expression":
            return module.text(field("property")), field("object")
        case "subscript_expression":
            index = field("index")
            return module.key(index) if module.string(index) else "", field("object")
        case "call_expression" | "new_expression":
            name, function = callee(module, node), function_of(node)
            if name in _WRAPPERS and arguments(node):
                return "", _first_named(arguments(node))
            receiver = function and function.child_by_field_name("object")
            return "", receiver if receiver and name in _TIDIERS else function
        case "binary_expression":
            return "", _first_named(list(sides(node)))
        case "ternary_expression":
            return "", _first_named(operands(node)[1:])
        case "template_string":
            return "", _first_named(operands(node)[::-1])
        case (
            "array"
            | "spread_element"
            | "unary_expression"
            | "update_expression"
            | "template_substitution"
        ):
            return "", _first_named(operands(node))
    return "", None


def _first_named(nodes: list[Node]) -> Node | None:
    return next((node for node in nodes if node.type not in _LITERALS), None)


def outermost(module: Module, node: Node) -> Node:
    """Climb to the expression that still stands for the same quantity as this one."""
    while True:
        parent = module.parents[node]
        if parent.type == "arguments" and callee(module, module.parents[parent]) in _NUMERIC:
            node = module.parents[parent]
        elif (
            parent.type in WRAPPERS | {"unary_expression"}
            or (parent.type == "binary_expression" and module.operator(parent) in _PASSING)
            or (
                parent.type == "ternary_expression"
                and node != parent.child_by_field_name("condition")
            )
        ):
            node = parent
        else:
            return node


def holder_of(module: Module, node: Node) -> Node | None:
    """The declaration, assignment or pair that takes this expression's value."""
    value = outermost(module, node)
    holder = module.parents[value]
    is_taken = holder.type in ASSIGNMENTS | {"pair"} and value == value_of(holder)
    return holder if is_taken else None


def value_of(holder: Node) -> Node | None:
    return holder.child_by_field_name("value") or holder.child_by_field_name("right")


def destination(module: Module, node: Node) -> str:
    holder = holder_of(module, node)
    return module.name_of(holder) if holder else ""


def named_symbol(module: Module, holder: Node | None) -> str:
    """The symbol of a module's constant or a class's field, or "" for any other holder."""
    if not holder or holder.type not in FIELDS | {"variable_declarator", "enum_assignment"}:
        return ""
    is_local = holder.type not in FIELDS and module.function_around(holder)
    name = module.name_of(holder)
    return "" if is_local or not name else ".".join([*module.scope(holder), name])
