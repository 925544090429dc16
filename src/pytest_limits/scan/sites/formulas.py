"""Read an expression as a figure's value."""

import ast
import math
import operator
import re
from collections.abc import Iterable

from pytest_limits.figures import expression as expressions
from pytest_limits.figures.arithmetic import int32
from pytest_limits.figures.expression import OPAQUE, Binary, Expression, Name, Number, Unary
from pytest_limits.figures.grammar import MAX_OPERATORS, NUMBER
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.units import DURATION_UNITS, UNITS
from pytest_limits.figures.value import LARGEST, amount_of
from pytest_limits.scan.sites import strings, syntax
from pytest_limits.scan.sites.subjects import key_of
from pytest_limits.scan.sites.syntax import name_of, notes_of, text_of
from pytest_limits.scan.sites.tree import Tree, dotted, remembered
from pytest_limits.scan.sites.value import Term, Value, facts_of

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
_COLLECTIONS = {str, bytes, ast.List, ast.Tuple, ast.Set, ast.JoinedStr, ast.ListComp}
LOOKUPS = (ast.Attribute, ast.Subscript)
_READS = (ast.Name, ast.Attribute, ast.Subscript)
_ONE_DAY = expressions.Duration(("days",), (Number("1"),))
_NUMBER = re.compile(NUMBER.encode())


def read(tree: Tree, node: ast.AST) -> Value:
    """Anything that is not arithmetic becomes ``...``. A string such as "30" is a number."""
    return tree.stand_ins.get(node) or _as_written(tree, node)


@remembered
def _as_written(tree: Tree, node: ast.AST) -> Value:
    if type(node) in _READS and (name := _indirect_constant(tree, node)):
        return Value(Name(name), facts_of(Name(name)), node, (node,))
    reader = _Reader(tree)
    expression = reader.read(node, 0)
    if reader.is_text:
        expression, reader.claims = OPAQUE, []
    return Value(expression, facts_of(expression), node, tuple(reader.claims))


def terms_of(tree: Tree, parts: Iterable[tuple[str, ast.expr | None]]) -> list[Term]:
    """Read the node of each role that has one."""
    return [Term(role, read(tree, node)) for role, node in parts if node]


def written_terms(tree: Tree, parts: Iterable[tuple[str, ast.expr | None]]) -> list[Term]:
    """Those with a number or a constant in them: ``le=10``, but not ``le=size``."""
    return [term for term in terms_of(tree, parts) if term.value.claims]


def is_constant_name(name: str) -> bool:
    """``limits.MAX_ROWS``, but not the ``?.MAX_ROWS`` that ``dotted`` makes of ``f().MAX_ROWS``."""
    return not name.startswith("?") and looks_constant(name)


def _indirect_constant(tree: Tree, node: ast.AST) -> str:
    """``CAPS.jobs`` for an item of a constant, and ``max_rows`` for a module's own variable."""
    if isinstance(node, ast.Name):
        is_quiet = node.id in tree.quiet_constants and not tree.is_local(node, node.id)
        return node.id if is_quiet else ""
    keys: list[str] = []
    while isinstance(node, LOOKUPS) and not looks_constant(name_of(node)):
        keys.insert(0, node.attr if isinstance(node, ast.Attribute) else key_of(node.slice))
        node = node.value
    is_item = keys and all(map(str.isidentifier, keys)) and is_constant_name(dotted(node))
    return ".".join([dotted(node), *keys]) if is_item else ""


def converted(tree: Tree, node: ast.AST) -> ast.expr | None:
    """What ``int(...)`` and its kin wrap."""
    if type(node) is ast.Attribute and node.attr == "seconds":
        is_duration = tree.callee(node.value) == "timedelta" or looks_constant(name_of(node.value))
        return node.value if is_duration else None
    if type(node) is not ast.Call or node.keywords:
        return None
    callee, given = tree.callee(node), node.args
    if len(given) == 1:
        return given[0] if callee in tree.dialect.conversions else None
    if len(given) == 2:
        return given[0] if callee == "parseInt" else given[1] if callee == "cast" else None
    is_in_seconds = callee == "total_seconds" and not given
    return node.func.value if is_in_seconds and type(node.func) is ast.Attribute else None


def duration_items(tree: Tree, call: ast.Call) -> list[tuple[str, ast.expr]]:
    """Each unit and amount of a ``timedelta``. Any other call has none."""
    callee = tree.callee(call)
    # Other libraries' durations take the same keywords, but not in the same positions.
    if callee != "timedelta" and (call.args or callee.lower() not in ("duration", "timedelta")):
        return []
    given = [*zip(DURATION_UNITS, call.args, strict=False), *syntax.keywords_of(call)]
    return given if dict(given).keys() <= set(DURATION_UNITS) else []


def is_collection(node: ast.AST | None) -> bool:
    """``"-" * 50`` and ``[0] * 8`` are not arithmetic."""
    return type(syntax.literal_of(node)) in _COLLECTIONS


def _seconds_part(duration: Expression) -> Expression:
    """``.seconds`` leaves out whole days, where ``.total_seconds()`` does not."""
    is_known = facts_of(duration).number is not None and (amount := amount_of(duration))
    is_same = is_known and amount and 0 <= amount.value < UNITS["days"].size
    return duration if is_same else Binary("%", duration, _ONE_DAY)


def _in_32_bits(exact: Binary) -> Expression:
    """JavaScript's ``1 << 40`` is 256. Where the exact result differs, the true one is stated."""
    left, right = facts_of(exact.left).number, facts_of(exact.right).number
    if exact.operator not in _BITWISE or left is None or right is None:
        return exact
    count = int(right) % 32 if exact.operator in ("<<", ">>") else int32(int(right))
    result = int32(_BITWISE[exact.operator](int32(int(left)), count))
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
            whole = expressions.INFINITY if text_of(inner) == "inf" else self.read(inner, depth + 1)
            return _seconds_part(whole) if isinstance(node, ast.Attribute) else whole
        if isinstance(node, ast.Name | ast.Attribute):
            return self.name(node)
        return self.compound(node, depth + 1)

    def compound(self, node: ast.AST, depth: int) -> Expression:
        match node:
            case ast.UnaryOp(sign, operand) if type(sign) in UNARY:
                return Unary(UNARY[type(sign)], self.read(operand, depth))
            case ast.BinOp(_, infix) if type(infix) in BINARY:
                return self.binary(node, depth)
            case ast.IfExp(_, body, otherwise):
                return expressions.conditional(self.item(body, depth), self.item(otherwise, depth))
            case ast.Tuple(items) | ast.List(items) if items:
                return expressions.Series(tuple(self.item(item, depth) for item in items))
            case ast.Call(_, [base, exponent]) if self.tree.callee(node) == "pow":
                return Binary("**", self.read(base, depth), self.read(exponent, depth))
            case ast.Call() if given := duration_items(self.tree, node):
                amounts = tuple(self.read(amount, depth) for _, amount in given)
                return expressions.Duration(tuple(unit for unit, _ in given), amounts)
        return OPAQUE

    def binary(self, node: ast.BinOp, depth: int) -> Expression:
        self.is_text |= is_collection(node.left) or is_collection(node.right)
        operands = (self.read(node.left, depth), self.read(node.right, depth))
        exact = Binary(BINARY[type(node.op)], *operands)
        is_wrapped = self.tree.dialect.wraps_at_32_bits and not notes_of(node).is_big_integer
        return _in_32_bits(exact) if is_wrapped else exact

    def item(self, node: ast.AST, depth: int) -> Expression:
        """A branch or an item that is computed is opaque, so that renaming a local is no change."""
        before = len(self.claims)
        expression = self.read(node, depth)
        is_flat = not isinstance(node, ast.IfExp | syntax.TupleOrList)
        if is_flat and type(expression) is not Number and facts_of(expression).is_computed:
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
        if type(value) is str and (number := strings.number_in(value)):
            return self.claim(node, number)
        return expressions.NONE if value is None else OPAQUE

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
        written, last = dotted(node), name_of(node)
        if written[0] == "?":
            return OPAQUE
        if last == "inf":
            return expressions.INFINITY
        if last == "maxsize" and self.tree.qualified(node) == "sys.maxsize":
            written = "sys.maxsize"
        is_claimed = written in LARGEST or looks_constant(written)
        return self.claim(node, Name(written)) if is_claimed else Name(written)
