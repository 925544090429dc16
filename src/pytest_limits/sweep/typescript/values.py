"""Read a TypeScript expression as a figure's value."""

from __future__ import annotations

import re

from tree_sitter import Node

from pytest_limits.figures.expression import (
    INFINITY,
    NONE,
    OPAQUE,
    PRECEDENCE,
    Binary,
    Expression,
    Name,
    Number,
    Series,
    Unary,
    conditional,
)
from pytest_limits.figures.value import LARGEST
from pytest_limits.sweep.candidate import MAX_EXPRESSION_DEPTH, Position, Value, is_computed
from pytest_limits.sweep.strings import number_in
from pytest_limits.sweep.typescript.module import Module, arguments, operands, sides, unwrapped
from pytest_limits.sweep.typescript.subjects import CONVERSIONS, callee

_DOTTED = re.compile(r"[\w$]+(?:\.[\w$#]+)*")
_OFF = {
    "null": NONE, "undefined": NONE, "Infinity": INFINITY, "Number.POSITIVE_INFINITY": INFINITY,
}  # fmt: skip


def read(module: Module, node: Node, *, strings: bool = False) -> Value:
    """Anything that is not arithmetic becomes ``...``. With ``strings``, "30" is a number."""
    reader = _Reader(module, strings)
    expression = reader.read(node, 0)
    if reader.is_text:
        expression, reader.literals = OPAQUE, []
    claims = tuple(reader.literals or [node])
    return Value(expression, tuple(map(start_of, claims)), claims)


def start_of(node: Node) -> Position:
    return node.start_point.row + 1, node.start_point.column


class _Reader:
    def __init__(self, module: Module, strings: bool) -> None:
        self.module = module
        self.strings = strings
        self.literals: list[Node] = []
        self.is_text = False

    def read(self, node: Node, depth: int) -> Expression:
        node, module = unwrapped(node), self.module
        if depth > MAX_EXPRESSION_DEPTH:
            return self.literal(node, Number("0"))
        depth += 1
        match node.type:
            case "number":
                return self.literal(node, Number(module.text(node).removesuffix("n")))
            case "string" | "template_string":
                number = number_in(module.string(node) or "") if self.strings else None
                return self.literal(node, number) if number else OPAQUE
            case "identifier" | "member_expression" | "null" | "undefined":
                name = "".join(module.text(node).split())
                if name in LARGEST:
                    return self.literal(node, Name(name))
                return _OFF.get(name) or (Name(name) if _DOTTED.fullmatch(name) else OPAQUE)
            case "unary_expression" if module.operator(node) in ("-", "+", "~"):
                return Unary(module.operator(node), self.read(operands(node)[0], depth))
            case "binary_expression" if module.operator(node) in PRECEDENCE:
                self.is_text |= any(unwrapped(each).type.endswith("string") for each in sides(node))
                return Binary(
                    module.operator(node), *(self.read(each, depth) for each in sides(node))
                )
            case "ternary_expression":
                return conditional(*(self.item(each, depth) for each in operands(node)[1:]))
            case "array" if operands(node):
                self.strings = False
                return Series(tuple(self.item(each, depth) for each in operands(node)))
            case "call_expression" if arguments(node):
                return self.call(node, depth)
        return OPAQUE

    def call(self, node: Node, depth: int) -> Expression:
        name, given = callee(self.module, node), arguments(node)
        if name == "pow" and len(given) == 2:
            return Binary("**", *(self.read(each, depth) for each in given))
        if name in CONVERSIONS or name == "ms":
            text = self.module.string(given[0])
            number = number_in(text) if text else None
            return self.literal(given[0], number) if number else self.read(given[0], depth)
        return self.read(given[0], depth) if name == "freeze" else OPAQUE

    def item(self, node: Node, depth: int) -> Expression:
        before = len(self.literals)
        expression = self.read(node, depth)
        is_flat = unwrapped(node).type not in ("ternary_expression", "array")
        if is_flat and is_computed(expression):
            del self.literals[before:]
            return OPAQUE
        return expression

    def literal(self, node: Node, expression: Expression) -> Expression:
        self.literals.append(node)
        return expression
