"""Read a Python expression as a figure's value."""

from __future__ import annotations

import ast
import math
import re
from dataclasses import dataclass, field

from pytest_limits.figures.expression import (
    INFINITY,
    NONE,
    OPAQUE,
    Binary,
    Duration,
    Expression,
    Name,
    Number,
    Series,
    Unary,
    conditional,
)
from pytest_limits.figures.grammar import NUMBER
from pytest_limits.figures.units import DURATION_UNITS
from pytest_limits.sweep.candidate import MAX_EXPRESSION_DEPTH, Value, is_computed
from pytest_limits.sweep.python.module import Module, text_of
from pytest_limits.sweep.strings import number_in

BINARY = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|",
    ast.BitXor: "^",
}  # fmt: skip
_UNARY = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}
CONVERSIONS = {"int", "float", "str", "Decimal", "round", "ceil", "floor"}
_COLLECTIONS = {ast.List, ast.Tuple, ast.Set, ast.JoinedStr, ast.ListComp}
_NUMBER = re.compile(NUMBER.encode())


@dataclass(frozen=True, slots=True)
class Read(Value):
    """A value with the node it was read from."""

    node: ast.AST = field(kw_only=True)


def read(module: Module, node: ast.AST, *, strings: bool = False) -> Read:
    """Anything that is not arithmetic becomes ``...``. With ``strings``, "30" is a number."""
    reader = _Reader(module, strings)
    expression = reader.read(node, 0)
    if reader.is_text:
        expression, reader.literals = OPAQUE, []
    claims = tuple(reader.literals or [node])
    positions = tuple((each.lineno, each.col_offset) for each in claims)  # type: ignore[attr-defined]
    return Read(expression, positions, claims, node=node)


def converted(module: Module, node: ast.AST) -> ast.expr | None:
    """What ``int(...)`` and its kin wrap."""
    if isinstance(node, ast.Attribute) and node.attr == "seconds":
        return node.value if module.callee(node.value) == "timedelta" else None
    if not isinstance(node, ast.Call) or node.keywords:
        return None
    callee = module.callee(node)
    match node.args:
        case [inner] if callee in CONVERSIONS:
            return inner
        case [_, inner] if callee == "cast":
            return inner
        case [] if callee == "total_seconds" and isinstance(node.func, ast.Attribute):
            return node.func.value
    return None


class _Reader:
    def __init__(self, module: Module, strings: bool) -> None:
        self.module = module
        self.strings = strings
        self.literals: list[ast.AST] = []
        self.is_text = False

    def read(self, node: ast.AST, depth: int) -> Expression:
        if depth > MAX_EXPRESSION_DEPTH:
            return self.literal(node, Number("0"))
        depth += 1
        if type(node) is ast.Constant:
            return self.constant(node)
        match node:
            case ast.Attribute() if inner := converted(self.module, node):
                return self.read(inner, depth)
            case ast.Name() | ast.Attribute():
                return self.name(node)
            case ast.UnaryOp(operator, operand) if type(operator) in _UNARY:
                return Unary(_UNARY[type(operator)], self.read(operand, depth))
            case ast.BinOp(left, operator, right) if type(operator) in BINARY:
                self.is_text |= is_collection(left) or is_collection(right)
                operands = (self.read(left, depth), self.read(right, depth))
                return Binary(BINARY[type(operator)], *operands)
            case ast.IfExp(_, body, otherwise):
                return conditional(self.item(body, depth), self.item(otherwise, depth))
            case ast.Tuple(items) | ast.List(items) if items:
                self.strings = False
                return Series(tuple(self.item(item, depth) for item in items))
            case ast.Call():
                return self.call(node, depth)
        return OPAQUE

    def item(self, node: ast.AST, depth: int) -> Expression:
        before = len(self.literals)
        expression = self.read(node, depth)
        is_flat = not isinstance(node, ast.IfExp | ast.Tuple | ast.List)
        if is_flat and is_computed(expression):
            del self.literals[before:]
            return OPAQUE
        return expression

    def literal(self, node: ast.AST, expression: Expression) -> Expression:
        self.literals.append(node)
        return expression

    def constant(self, node: ast.Constant) -> Expression:
        value = node.value
        if value is None:
            return NONE
        if isinstance(value, str):
            number = number_in(value) if self.strings else None
            return self.literal(node, number) if number else OPAQUE
        if isinstance(value, bool) or not isinstance(value, int | float):
            return OPAQUE
        return self.literal(node, Number(self.spelling(node, value)))

    def spelling(self, node: ast.Constant, value: float) -> str:
        if node.end_col_offset == node.col_offset + 1:
            return str(value)
        line = self.module.lines[node.lineno - 1]
        written = _NUMBER.fullmatch(line, node.col_offset, node.end_col_offset or 0)
        if written:
            return written[0].decode()
        # Inside a formatted string, where a number has no position of its own.
        if isinstance(value, int):
            return str(value) if value.bit_length() < 1024 else hex(value)  # NOT_A_LIMIT: notation
        return repr(value) if math.isfinite(value) else "1e999"

    def name(self, node: ast.Name | ast.Attribute) -> Expression:
        names = []
        inner: ast.expr = node
        while isinstance(inner, ast.Attribute):
            names.append(inner.attr)
            inner = inner.value
        if not isinstance(inner, ast.Name):
            return OPAQUE
        names.append(inner.id)
        if names[0] == "maxsize" and self.module.qualified(node) == "sys.maxsize":
            return self.literal(node, Name("sys.maxsize"))
        return INFINITY if names[0] == "inf" else Name(".".join(reversed(names)))

    def call(self, node: ast.Call, depth: int) -> Expression:
        if inner := converted(self.module, node):
            text = text_of(inner)
            if text is None:
                return self.read(inner, depth)
            number = number_in(text)
            return self.literal(inner, number) if number else INFINITY if text == "inf" else OPAQUE
        callee = self.module.callee(node)
        if callee == "pow" and len(node.args) == 2:
            return Binary("**", *(self.read(each, depth) for each in node.args))
        # Other libraries' durations take the same keywords, but not in the same positions.
        if callee != "timedelta" and (node.args or callee.lower() not in ("duration", "timedelta")):
            return OPAQUE
        given = [
            *zip(DURATION_UNITS, node.args, strict=False),
            *((each.arg or "", each.value) for each in node.keywords),
        ]
        if not given or any(unit not in DURATION_UNITS for unit, _ in given):
            return OPAQUE
        units = tuple(unit for unit, _ in given)
        return Duration(units, tuple(self.read(item, depth) for _, item in given))


def is_collection(node: ast.expr) -> bool:
    """``"-" * 50`` and ``[0] * 8`` are not arithmetic."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str | bytes)
    return type(node) in _COLLECTIONS


def is_written_out(node: ast.AST) -> bool:
    """A quick no for arithmetic on variables, so that a long polynomial is not read many times."""
    stack = [node]
    while stack:
        each = stack.pop()
        if isinstance(each, ast.BinOp):
            stack += [each.left, each.right]
        elif isinstance(each, ast.Name) and not each.id.isupper():
            return False
    return True
