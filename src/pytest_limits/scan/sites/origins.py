"""Follow a value back, through locals and arithmetic, to the names that it can come from.

In ``wait = self.wait_ms / 1000`` and then ``get(timeout=wait)``, the argument has one origin:
``self.wait_ms``, from which it is worked out as ``self.wait_ms / 1000``.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from pytest_limits.figures import words
from pytest_limits.figures.expression import OPAQUE, Binary, Duration, Expression, Name, Unary
from pytest_limits.figures.names import ends_in, is_bound, may_name_a_limit, words_of
from pytest_limits.scan.sites import environment, formulas, syntax
from pytest_limits.scan.sites.bindings import Binding
from pytest_limits.scan.sites.subjects import key_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.variables import reaching

# Each assignment and each operator is a step. These keep generated code from taking long.
MAX_STEPS = 24
MAX_ORIGINS = 12

_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.LShift)
# The kinds of node that `parts_of` and `_alternatives` know.
_WITH_PARTS = {
    ast.Attribute, ast.Await, ast.BinOp, ast.BoolOp, ast.Call, ast.IfExp, ast.Tuple, ast.UnaryOp,
}  # fmt: skip
_ROUNDINGS = ("abs", "ceil", "floor", "round", "trunc")
_SIZE_PARSERS = ("bytes", "parse_size", "parseSize")


class Origin(NamedTuple):
    names: tuple[str, ...]
    """What linking looks up: a dotted name, or ``fetch/timeout`` for a parameter or a local."""
    expression: Expression
    node: ast.AST
    """Where that name is read."""


class Tracer:
    def __init__(
        self, tree: Tree, constants: Mapping[ast.AST, ast.AST], held: Mapping[ast.AST, str]
    ) -> None:
        """``constants`` has each read of a constant that may be followed, with the whole value of
        its site. ``held`` has the symbol of each variable that is given a number, by its target."""
        self._tree, self._constants, self._held = tree, constants, held
        self._operand: ast.AST = tree.root
        self._seen: set[ast.AST] = set()

    def origins(self, operand: ast.AST) -> list[Origin]:
        self._operand, self._seen = operand, set()
        found = {origin[:2]: origin for origin in islice(self._of(operand, 0), MAX_ORIGINS)}
        return list(found.values())

    def _of(self, node: ast.AST, steps: int) -> Iterator[Origin]:
        if steps > MAX_STEPS or type(node) is ast.Constant:
            return
        if node in self._tree.claimed:
            # One that is all of the operand is a site there already.
            if self._constants.get(node, self._operand) is not self._operand:
                name = formulas.read(self._tree, node).constant
                yield from [Origin((name,), Name(name), node)] if name else ()
            return
        if type(node) is ast.Name:
            yield from self._of_variable(node, steps)
        elif not _is_read_otherwise(self._tree, node) and (path := path_of(self._tree, node)):
            yield from self._of_path(path, node)
        for part, worked_out in parts_of(self._tree, node):
            for origin in self._of(part, steps + 1):
                yield Origin(origin.names, worked_out(origin.expression), origin.node)

    def _of_variable(self, node: ast.Name, steps: int) -> Iterator[Origin]:
        tree, found = self._tree, reaching(self._tree, node.id, node)
        if not found and (node.id in tree.imports or node.id in tree.module_names):
            yield Origin((node.id,), Name(node.id), node)
        for binding in found:
            symbol = tree.inline(binding.statement, node.id)
            # A closure may run after any assignment, also one in another closure.
            is_shared = symbol in self._held.values() and tree.owner(node) is not tree.owner(
                binding.statement
            )
            if binding.kind == "parameter" or binding.target in self._held or is_shared:
                yield Origin((symbol,), Name(node.id), node)
            if binding.kind != "parameter" and binding.value and binding.target not in self._seen:
                self._seen.add(binding.target)
                yield from self._of(binding.value, steps + 1)

    def _of_path(self, path: list[str], node: ast.AST) -> Iterator[Origin]:
        tree, (root, *keys) = self._tree, path
        found = [] if root in tree.dialect.receivers else reaching(tree, root, node)
        start = self._stands_for(found[0]) if len(found) == 1 else []
        written = ".".join([*(start or [root]), *keys])
        is_keyword = bool(found) and found[0].kind == "parameter" and not tree.dialect.is_python
        is_own = root in tree.dialect.receivers or (not found and root in tree.module_names)
        is_known = is_own or root in tree.imports or start or (is_keyword and root in words.OPTIONS)
        if is_known or suggests_a_limit(path):
            # A variable must not be taken for the module's name that it hides.
            names = [f"?{written}" if found and not start else written]
            if is_keyword:
                names.append(tree.inline(found[0].statement, keys[-1] if keys else root))
            yield Origin(tuple(names), Name(written), node)

    def _stands_for(self, binding: Binding) -> list[str]:
        """``Plan`` for ``plan: Plan``, and ``self.plan`` for ``plan = self.plan``."""
        tree, value = self._tree, binding.value
        if (kind := dotted(binding.annotation)) in tree.imports or kind in tree.module_names:
            return [] if tree.imports.get(kind, "").startswith("typing") else [kind]
        if binding.kind == "parameter" or value is None:
            return []
        path = path_of(tree, value)
        if isinstance(value, ast.Call) and tree.callee(value)[:1].isupper():
            path = dotted(value.func).split(".")
        return path if path and path[0] != "?" and not reaching(tree, path[0], value) else []


def _is_read_otherwise(tree: Tree, node: ast.AST) -> bool:
    """``wait.total_seconds()`` is ``wait``, and a variable of the environment is a site itself."""
    return bool(formulas.converted(tree, node) or environment.variable_of(tree, node))


def suggests_a_limit(path: list[str]) -> bool:
    """Whether its names alone suggest a limit: ``plan.max_seats``, or ``settings.seats``."""
    return may_name_a_limit(path[-1]) or any(ends_in(name, words.SETTINGS) for name in path[:-1])


def path_of(tree: Tree, node: ast.AST) -> list[str]:
    """The names in ``app.config["upload"].get("most")``. None, if any step is worked out."""
    if type(node) is ast.Name:
        return [node.id]
    if type(node) is ast.Attribute:
        holder, keys = node.value, [node.attr.lstrip("$")]
    elif type(node) is ast.Subscript:
        holder, keys = node.value, [_key(node.slice)]
    elif type(node) is ast.Call and (step := _looked_up_by(tree, node)):
        holder, keys = step
    else:
        return []
    path = path_of(tree, holder) if all(keys) else []
    return path and path + keys


def _looked_up_by(tree: Tree, call: ast.Call) -> tuple[ast.expr, list[str]] | None:
    """What a call looks in, and under which keys."""
    function, given = call.func, call.args
    if not (given or call.keywords):
        return function, []
    if type(function) is ast.Attribute and _is_getter(tree, call):
        # Both are keys in configparser's `getint("server", "rows")`.
        return function.value, [_key(given[0]), *filter(None, map(_key, given[1:2]))]
    if type(function) is ast.Name and function.id == "getattr" and given[1:]:
        return given[0], [_key(given[1])]
    is_a_limit = is_bound(name := tree.callee(call)) and words_of(name)[1:]
    return (function, []) if is_a_limit else None  # As in `max_rows_for(plan)`.


def _key(node: ast.AST) -> str:
    return key_of(node).replace("-", "_").strip(".") if syntax.is_text(node) else ""


def _is_getter(tree: Tree, call: ast.Call) -> bool:
    if not syntax.is_text(syntax.first_argument(call)):
        return False
    return "".join(words_of(tree.callee(call))[:1]).startswith(("get", "setting", "option"))


_Part = tuple[ast.AST, Callable[[Expression], Expression]]


def parts_of(tree: Tree, node: ast.AST) -> list[_Part]:
    """The operands whose value goes on into a node's, each with what the node does to it."""
    if type(node) not in _WITH_PARTS:
        return []
    match node:
        case ast.Call():
            if len(items := formulas.duration_items(tree, node)) == 1:
                return [(items[0][1], lambda own: Duration((items[0][0],), (own,)))]
        case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
            sign = formulas.BINARY[type(operator)]
            if any(map(formulas.is_collection, (left, right, getattr(left, "right", None)))):
                return []
            return [
                (left, lambda own: Binary(sign, own, stated(tree, right))),
                (right, lambda own: Binary(sign, stated(tree, left), own)),
            ]
        case ast.UnaryOp(ast.USub(), operand):
            return [(operand, lambda own: Unary("-", own))]
    return [(part, lambda own: own) for part in _alternatives(tree, node)]


def _alternatives(tree: Tree, node: ast.AST) -> list[ast.expr]:
    """The operands of which a node is one, as it stands."""
    match node:
        case ast.Call():
            callee, given = tree.callee(node), node.args
            if (len(given) == 1 and callee in _ROUNDINGS) or (
                given[1:] and callee in ("min", "max")
            ):
                return given
            if parses_a_size(tree, node):
                return given[:1]
            if given[1:] and callee.startswith(("get", "pop")):
                return given[-1:] if syntax.is_text(given[-2]) else []
        case ast.BoolOp(ast.Or(), items) | ast.Tuple(items):
            return items
        case ast.IfExp(_, body, otherwise):
            return [body, otherwise]
        case ast.Await(awaited):
            return [awaited]
    return [inner] if (inner := formulas.converted(tree, node)) else []


def parses_a_size(tree: Tree, node: ast.AST) -> bool:
    """``bytes("10MB")`` is the same amount, though in Python ``bytes`` is no such function."""
    callee = tree.callee(node)
    return callee in _SIZE_PARSERS and not (callee == "bytes" and tree.dialect.is_python)


def stated(tree: Tree, node: ast.AST) -> Expression:
    """Its numbers and constants, or ``...``. So renaming a variable beside a limit is no change."""
    value = formulas.read(tree, node)
    return value.expression if value.is_stated else OPAQUE
