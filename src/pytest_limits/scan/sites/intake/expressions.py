"""An expression as an intake. What is not understood becomes the step ``unknown``."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import reduce

from pytest_limits.figures.expression import OPAQUE, leaves, spell_expression
from pytest_limits.figures.intake.steps import REQUIRED, Intake, first_given, unknown
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.tokens import holds_a_token
from pytest_limits.scan.sites import calls, formulas, syntax, variables
from pytest_limits.scan.sites.strings import number_in
from pytest_limits.scan.sites.tree import Tree, dotted

MAX_NODES_IN_AN_INTAKE = 300

Scope = Mapping[str, Intake]
"""What each parameter and local variable holds."""

_COMPARISONS = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=",
    ast.Is: "==", ast.IsNot: "!=",
}  # fmt: skip
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
_FUNCTIONS = {name: name for name in """
    int float Decimal str bool abs round floor ceil trunc Number parseInt parseFloat
""".split()} | {"String": "str", "Boolean": "bool"}  # fmt: skip
_TESTS = {
    "isInteger": "isInteger", "isSafeInteger": "isInteger", "isFinite": "isFinite",
    "isNaN": "isNaN", "isfinite": "isFinite", "isnan": "isNaN",
}  # fmt: skip
_METHODS = {
    name: name for name in "strip lower upper isdigit isdecimal isnumeric total_seconds".split()
}
_METHODS |= {"trim": "strip", "toLowerCase": "lower", "toUpperCase": "upper"}
# Any other text could be a secret, and an intake is cached.
_PLAIN_TEXT = re.compile(
    r"[a-z]{0,9}|None|True|False|Infinity|[A-Za-z][A-Za-z_]*_|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*_?|_+"
)
_NAME = re.compile(r"[A-Za-z_][\w.-]*")
_NAMING_SLOTS = (0, "key", "name", "option", "var", "variable")
ENVIRONMENTS = ("env", "environ", "environment")
NOT_UNDERSTOOD = "it goes through code that the tool cannot follow"


class TooLongError(Exception):
    """Each use of a variable repeats its intake, so a few lines can make a very long one."""


def is_environment(node: ast.AST) -> bool:
    """``os.environ``, ``process.env``, or a parameter that is named for one."""
    return syntax.name_of(node) in ENVIRONMENTS


class Translation:
    def __init__(
        self, tree: Tree, inline: Callable[["Translation", ast.Call, Scope], Intake]
    ) -> None:
        """``inline`` gives the intake of a call of this file's own function, or None."""
        self.tree, self._inline, self._room = tree, inline, MAX_NODES_IN_AN_INTAKE

    def spend(self, nodes: int = 1) -> None:
        self._room -= nodes
        if self._room < 0:
            raise TooLongError

    def of(self, node: ast.AST | None, scope: Scope) -> Intake:
        self.spend()
        match node:
            case None:
                return None
            case ast.Constant(str(text)):
                is_plain = number_in(text) or _PLAIN_TEXT.fullmatch(text)
                return text if is_plain else unknown(NOT_UNDERSTOOD)
            case ast.Constant(None | True | False as literal):
                return literal
            case ast.NamedExpr(_, value):
                return self.of(value, scope)
            case ast.Name(name) if name in scope:
                self.spend(str(scope[name]).count("[") // 4)  # NOT_A_LIMIT: repeating is cheap
                return scope[name]
        return self._read(node, scope) or self._operation(node, scope) or self._amount(node)

    def name_of(self, node: ast.AST | None, scope: Scope) -> Intake:
        """The same for what names a variable, which may be more than a plain text."""
        text = syntax.text_of(node)
        return text if _NAME.fullmatch(text) and not holds_a_token(text) else self.of(node, scope)

    def _read(self, node: ast.AST, scope: Scope) -> Intake:
        tree = self.tree
        match node:
            case ast.Attribute(table, name) if is_environment(table):
                return ["get", name]
            case ast.Subscript(table, key) if is_environment(table):
                read = ["get", self.name_of(key, scope)]
                return first_given(read, REQUIRED) if tree.dialect.is_python else read
            case ast.Call(function) if self._is_getter(function):
                named = syntax.first_argument(node) or syntax.keyword_of(node, "key")
                default = next(iter(node.args[1:]), syntax.keyword_of(node, "default"))
                return first_given(["get", self.name_of(named, scope)], self.of(default, scope))
            case ast.Name(name) if not looks_constant(name):
                reaching = variables.reaching(tree, name, node)
                if len(reaching) == 1 and reaching[0].kind == "local" and reaching[0].value:
                    return self.of(reaching[0].value, scope)
        return None

    def _is_getter(self, function: ast.expr) -> bool:
        if isinstance(function, ast.Attribute) and function.attr in ("get", "setdefault"):
            return is_environment(function.value)
        return self.tree.qualified(function) in ("os.getenv", "getenv")

    def _operation(self, node: ast.AST, scope: Scope) -> Intake:
        match node:
            case ast.BoolOp(operator, [first, *others]):
                intake, nullish = self.of(first, scope), syntax.notes_of(node).nullish
                for place, other in enumerate(others):
                    step = "??" if place in nullish else type(operator).__name__.lower()
                    intake = [step, intake, self.of(other, scope)]
                return intake
            case ast.IfExp(test, body, otherwise):
                return ["if", *(self.of(part, scope) for part in (test, body, otherwise))]
            case ast.UnaryOp(ast.Not(), operand):
                return ["not", self.of(operand, scope)]
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._number(operand, scope)
            case ast.Compare(left, signs, rights):
                pairs = zip([left, *rights], signs, rights, strict=False)
                return _folded("and", [self._comparison(*pair, scope) for pair in pairs])
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self._arithmetic(left, _ARITHMETIC[type(sign)], right, scope)
            case ast.JoinedStr(pieces) if pieces:
                parts = (
                    getattr(one, "value", None) if type(one) is ast.FormattedValue else one
                    for one in pieces
                )
                return _folded("join", [self.name_of(part, scope) for part in parts])
            case ast.Call():
                return self._call(node, scope)
        return None

    def _number(self, node: ast.expr, scope: Scope) -> Intake:
        """JavaScript converts the operands of arithmetic by itself."""
        intake = self.of(node, scope)
        return (
            intake
            if self.tree.dialect.is_python or _is_figure(intake)
            else ["as", intake, "Number"]
        )

    def _arithmetic(self, left: ast.expr, sign: str, right: ast.expr, scope: Scope) -> Intake:
        if sign == "+" and (syntax.is_text(left) or syntax.is_text(right)):
            return ["join", self.name_of(left, scope), self.name_of(right, scope)]
        convert = self.of if sign == "+" else self._number
        return ["arithmetic", convert(left, scope), sign, convert(right, scope)]

    def _comparison(self, left: ast.expr, sign: ast.cmpop, right: ast.expr, scope: Scope) -> Intake:
        if isinstance(sign, ast.In | ast.NotIn):
            is_among = self._membership(left, right, scope)
            return is_among if isinstance(sign, ast.In) else ["not", is_among]
        if isinstance(left, ast.UnaryOp) and isinstance(left.op, ast.Not):
            return unknown(NOT_UNDERSTOOD)  # `typeof` is translated like `!`.
        written = _COMPARISONS[type(sign)]
        convert = self.of if written in ("==", "!=") else self._number
        return ["compare", convert(left, scope), written, convert(right, scope)]

    def _membership(self, item: ast.expr, among: ast.expr, scope: Scope) -> Intake:
        if is_environment(among):
            return ["compare", ["get", self.name_of(item, scope)], "!=", None]
        options = getattr(among, "elts", ())
        tests = [["compare", self.of(item, scope), "==", self.of(one, scope)] for one in options]
        return _folded("or", tests) if tests else unknown(NOT_UNDERSTOOD)

    def _call(self, call: ast.Call, scope: Scope) -> Intake:
        return (
            self._inline(self, call, scope)
            or self._built_in(call, scope)
            or self._other(call, scope)
        )

    def _built_in(self, call: ast.Call, scope: Scope) -> Intake:
        callee, given = self.tree.callee(call), call.args
        if len(durations := formulas.duration_items(self.tree, call)) == 1:
            return ["as", self.of(durations[0][1], scope), f"timedelta {durations[0][0]}"]
        if isinstance(call.func, ast.Attribute) and callee in _METHODS and not given:
            return ["as", self.of(call.func.value, scope), _METHODS[callee]]
        is_own = dotted(call.func).rpartition(".")[0] in ("", "Math", "Number", "math", "decimal")
        if call.keywords or not (given and is_own) or dotted(call.func) in scope:
            return None
        if callee in ("min", "max") and given[1:]:
            return _folded(callee, [self._number(one, scope) for one in given])
        if callee in _TESTS:
            convert = self.of if isinstance(call.func, ast.Attribute) else self._number
            return ["as", convert(given[0], scope), f"Number.{_TESTS[callee]}"]
        is_decimal = list(map(syntax.literal_of, given[1:])) in ([], [10])  # NOT_A_LIMIT: a base
        if callee in _FUNCTIONS and is_decimal:
            is_math = dotted(call.func).startswith("Math.")
            kind = "Math.round" if is_math and callee == "round" else _FUNCTIONS[callee]
            return ["as", (self._number if is_math else self.of)(given[0], scope), kind]
        return None

    def _other(self, call: ast.Call, scope: Scope) -> Intake:
        """Linking may know the callee, as a helper in another file or as a library's reader."""
        if formulas.duration_items(self.tree, call) or dotted(call.func) == "float":
            return None
        slots = calls.slots(call)
        given = [[slot, self.argument(node, scope, slot)] for slot, node in slots if slot != ""]
        if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Call):
            return unknown(NOT_UNDERSTOOD, self.of(call.func.value, scope))
        return ["call", dotted(call.func), [*given, *_prefixes(self.tree, call)]]

    def argument(self, node: ast.expr, scope: Scope, slot: calls.Slot = "") -> Intake:
        """A type, as in ``cast=int``, stands for its conversion."""
        if slot in _NAMING_SLOTS and syntax.text_of(node).isidentifier():
            return self.name_of(node, scope)
        if isinstance(node, ast.Name) and node.id in _FUNCTIONS and node.id not in scope:
            return ["type", node.id]
        if isinstance(node, ast.Call) and self.tree.callee(node) == "Range":
            ends = dict(zip(("min", "max"), node.args, strict=False)) | dict(
                syntax.keywords_of(node)
            )
            return ["range", *([name, self.of(end, scope)] for name, end in ends.items())]
        return self.of(node, scope)

    def _amount(self, node: ast.AST) -> Intake:
        expression = formulas.read(self.tree, node).expression
        if OPAQUE in leaves(expression) or isinstance(node, ast.List | ast.Tuple):
            return unknown(NOT_UNDERSTOOD)
        return ["figure", spell_expression(expression)]


def _prefixes(tree: Tree, call: ast.Call) -> list[Intake]:
    """Those of each ``with env.prefixed("ACME_"):`` around it, from the outermost."""
    blocks = list(tree.enclosing(call, ast.With))
    opened = (item.context_expr for block in reversed(blocks) for item in block.items)
    texts = [
        syntax.text_of(syntax.first_argument(one))
        for one in opened
        if tree.callee(one) == "prefixed"
    ]
    return [["prefixed", "".join(texts)]] if texts else []


def _is_figure(intake: Intake) -> bool:
    return isinstance(intake, list) and intake[0] == "figure"


def _folded(step: str, intakes: list[Intake]) -> Intake:
    return reduce(lambda left, right: [step, left, right], intakes)
