"""Read an expression as a figure's value."""

from __future__ import annotations

import ast
import math
import operator
import re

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
from pytest_limits.figures.grammar import MAX_OPERATORS, NUMBER
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.units import DURATION_UNITS, UNITS
from pytest_limits.figures.value import LARGEST
from pytest_limits.scan.sites.constants import is_no_number
from pytest_limits.scan.sites.notes import notes_of
from pytest_limits.scan.sites.strings import number_in
from pytest_limits.scan.sites.subjects import key_of
from pytest_limits.scan.sites.tree import Tree, dotted, text_of
from pytest_limits.scan.sites.value import Value, facts_of, is_computed

BINARY = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|",
    ast.BitXor: "^",
}  # fmt: skip
UNARY = {ast.USub: "-", ast.UAdd: "+", ast.Invert: "~"}
_BITWISE = {
    "<<": operator.lshift, ">>": operator.rshift, "&": operator.and_, "|": operator.or_,
    "^": operator.xor,
}  # fmt: skip
_COLLECTIONS = {ast.List, ast.Tuple, ast.Set, ast.JoinedStr, ast.ListComp}
_READS = (ast.Name, ast.Attribute, ast.Subscript)
_NUMBER = re.compile(NUMBER.encode())


def read(tree: Tree, node: ast.AST) -> Value:
    """Anything that is not arithmetic becomes ``...``. A string such as "30" is a number."""
    if type(node) in _READS and (name := _indirect_constant(tree, node)):
        return Value(Name(name), facts_of(Name(name)), node, (node,))
    reader = _Reader(tree)
    expression = reader.read(node, 0)
    if reader.is_text:
        expression, reader.claims = OPAQUE, []
    return Value(expression, facts_of(expression), node, tuple(reader.claims))


def constant_read(tree: Tree, leaf: ast.AST) -> ast.AST | None:
    """The read of a constant that a name is, or starts: ``MAX_ROWS``, ``CAPS["jobs"]``."""
    name = leaf.id if type(leaf) is ast.Name else getattr(leaf, "attr", "")
    if not (looks_constant(name) or name in tree.quiet_constants or name == "maxsize"):
        return None
    if getattr(getattr(leaf, "value", None), "attr", "") == "env":
        return None  # process.env.MAX_ROWS is a setting.
    if type(leaf) is ast.Name and is_no_number(tree, leaf):
        return None
    node, parent = leaf, tree.parents[leaf]
    while type(parent) in (ast.Attribute, ast.Subscript) and node is parent.value:  # type: ignore[attr-defined]
        if getattr(parent, "attr", "") in ("total_seconds", "seconds"):
            break
        node, parent = parent, tree.parents[parent]
    is_read = (
        type(getattr(node, "ctx", None)) is ast.Load and getattr(parent, "func", 0) is not node
    )
    return node if is_read and read(tree, node).claims == (node,) else None


def _indirect_constant(tree: Tree, node: ast.AST) -> str:
    """``CAPS.jobs`` for an item of a constant, and ``max_rows`` for a module's own variable."""
    keys = []
    while isinstance(node, ast.Attribute | ast.Subscript) and not looks_constant(dotted(node)):
        keys.append(node.attr if isinstance(node, ast.Attribute) else key_of(node.slice))
        node = node.value
    name = dotted(node)
    if keys:
        is_item = all(map(str.isidentifier, keys)) and name[0] != "?" and looks_constant(name)
        return ".".join([name, *reversed(keys)]) if is_item else ""
    return name if name in tree.quiet_constants and not tree.is_local(node, name) else ""


def converted(tree: Tree, node: ast.AST) -> ast.expr | None:
    """What ``int(...)`` and its kin wrap."""
    if isinstance(node, ast.Attribute) and node.attr == "seconds":
        is_duration = tree.callee(node.value) == "timedelta" or looks_constant(dotted(node.value))
        return node.value if is_duration else None
    if not isinstance(node, ast.Call) or node.keywords:
        return None
    callee = tree.callee(node)
    match node.args:
        case [inner] if callee in tree.dialect.conversions:
            return inner
        case [inner, _] if callee == "parseInt":
            return inner
        case [_, inner] if callee == "cast":
            return inner
        case [] if callee == "total_seconds" and isinstance(node.func, ast.Attribute):
            return node.func.value
    return None


def duration_items(tree: Tree, call: ast.Call) -> list[tuple[str, ast.expr]]:
    """Each unit and amount of a ``timedelta``. Any other call has none."""
    callee = tree.callee(call)
    # Other libraries' durations take the same keywords, but not in the same positions.
    if callee != "timedelta" and (call.args or callee.lower() not in ("duration", "timedelta")):
        return []
    given = [
        *zip(DURATION_UNITS, call.args, strict=False),
        *((each.arg or "", each.value) for each in call.keywords),
    ]
    return given if all(unit in DURATION_UNITS for unit, _ in given) else []


def is_collection(node: ast.AST) -> bool:
    """``"-" * 50`` and ``[0] * 8`` are not arithmetic."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str | bytes)
    return type(node) in _COLLECTIONS


def _seconds_part(duration: Expression) -> Expression:
    """``.seconds`` leaves out whole days, where ``.total_seconds()`` does not."""
    number = facts_of(duration).number
    is_same = number is not None and 0 <= number < UNITS["days"].size
    return duration if is_same else Binary("%", duration, Duration(("days",), (Number("1"),)))


def _int32(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def _in_32_bits(exact: Binary) -> Expression:
    """JavaScript's ``1 << 40`` is 256. Where the exact result differs, the true one is stated."""
    left, right = (facts_of(each).number for each in (exact.left, exact.right))
    if exact.operator not in _BITWISE or left is None or right is None:
        return exact
    count = int(right) % 32 if exact.operator in ("<<", ">>") else _int32(int(right))
    result = _int32(_BITWISE[exact.operator](_int32(int(left)), count))
    if result == facts_of(exact).number:
        return exact
    return Number(str(result)) if result >= 0 else Unary("-", Number(str(-result)))


class _Reader:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.claims: list[ast.AST] = []
        self.is_text = False

    def read(self, node: ast.AST, depth: int) -> Expression:
        if depth > MAX_OPERATORS + 1:
            # By now the expression is sure to be refused for its operators.
            return self.claim(node, Number("0"))
        if type(node) is ast.Constant:
            return self.constant(node)
        if inner := converted(self.tree, node):
            whole = INFINITY if text_of(inner) == "inf" else self.read(inner, depth + 1)
            return _seconds_part(whole) if isinstance(node, ast.Attribute) else whole
        if isinstance(node, ast.Name | ast.Attribute):
            return self.name(node)
        return self.compound(node, depth + 1)

    def compound(self, node: ast.AST, depth: int) -> Expression:
        match node:
            case ast.UnaryOp(sign, operand) if type(sign) in UNARY:
                return Unary(UNARY[type(sign)], self.read(operand, depth))
            case ast.BinOp(left, infix, right) if type(infix) in BINARY:
                self.is_text |= is_collection(left) or is_collection(right)
                operands = (self.read(left, depth), self.read(right, depth))
                exact = Binary(BINARY[type(infix)], *operands)
                is_wrapped = (
                    self.tree.dialect.wraps_at_32_bits and not notes_of(node).is_big_integer
                )
                return _in_32_bits(exact) if is_wrapped else exact
            case ast.IfExp(_, body, otherwise):
                return conditional(self.item(body, depth), self.item(otherwise, depth))
            case ast.Tuple(items) | ast.List(items) if items:
                return Series(tuple(self.item(item, depth) for item in items))
            case ast.Call():
                return self.call(node, depth)
        return OPAQUE

    def call(self, node: ast.Call, depth: int) -> Expression:
        if self.tree.callee(node) == "pow" and len(node.args) == 2:
            return Binary("**", *(self.read(each, depth) for each in node.args))
        if given := duration_items(self.tree, node):
            units = tuple(unit for unit, _ in given)
            return Duration(units, tuple(self.read(item, depth) for _, item in given))
        return OPAQUE

    def item(self, node: ast.AST, depth: int) -> Expression:
        """A branch or an item that is computed is opaque, so that renaming a local is no change."""
        before = len(self.claims)
        expression = self.read(node, depth)
        is_flat = not isinstance(node, ast.IfExp | ast.Tuple | ast.List)
        if is_flat and type(expression) is not Number and is_computed(expression):
            del self.claims[before:]
            return OPAQUE
        return expression

    def claim(self, node: ast.AST, expression: Expression) -> Expression:
        self.claims.append(node)
        return expression

    def constant(self, node: ast.Constant) -> Expression:
        value = node.value
        if type(value) is int or type(value) is float:
            return self.claim(node, Number(notes_of(node).spelling or self.spelling(node, value)))
        if type(value) is str and (number := number_in(value)):
            return self.claim(node, number)
        return NONE if value is None else OPAQUE

    def spelling(self, node: ast.Constant, value: float) -> str:
        if node.end_col_offset == node.col_offset + 1:
            return str(value)
        start = self.tree.line_starts[node.lineno]
        span = (start + node.col_offset, start + (node.end_col_offset or 0))
        if written := _NUMBER.fullmatch(self.tree.source, *span):
            return written[0].decode()
        # Inside a formatted string, where a number has no position of its own.
        if isinstance(value, int):
            return str(value) if value.bit_length() < 1024 else hex(value)  # NOT_A_LIMIT: notation
        return repr(value) if math.isfinite(value) else "1e999"

    def name(self, node: ast.Name | ast.Attribute) -> Expression:
        written = dotted(node)
        last = written.rpartition(".")[2]
        if written[0] == "?":
            return OPAQUE
        if last == "inf":
            return INFINITY
        if last == "maxsize" and self.tree.qualified(node) == "sys.maxsize":
            written = "sys.maxsize"
        is_claimed = written in LARGEST or looks_constant(written)
        return self.claim(node, Name(written)) if is_claimed else Name(written)
