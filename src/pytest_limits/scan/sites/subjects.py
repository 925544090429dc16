"""Say in a few names what an expression is about. The result is part of the stored format."""

import ast
from collections.abc import Iterable, Sequence

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.figures.tokens import holds_a_token, may_be_secret
from pytest_limits.scan.sites.syntax import name_of, text_of
from pytest_limits.scan.sites.tree import Tree

_NOW = frozenset({"now"})


def subject_of(tree: Tree, node: ast.AST, otherwise: str = "value") -> str:
    match node:
        case ast.Call(ast.Name("len"), [measured]):
            return f"len({address.subject(names_in(tree, measured))})"
    return address.subject(names_in(tree, node), otherwise)


def subject_from(names: Iterable[str], otherwise: str = "value") -> str:
    return address.subject(list(filter(None, names)), otherwise)


def callee_subject(tree: Tree, call: ast.Call, *more: str) -> str:
    return address.subject([*names_in(tree, call.func), *more], "call")


def callee_names(tree: Tree, call: ast.Call) -> list[str]:
    """``os.environ.get(...)`` gives environ and get."""
    return [*names_in(tree, call.func)[-2:-1], tree.callee(call)]


def last_name(tree: Tree, node: ast.AST | None) -> str:
    name = ""
    while node is not None and not name:
        name, node = _step(tree, node)
    return name


def names_in(tree: Tree, node: ast.AST | None) -> list[str]:
    """``self.rows[i].cells()`` gives rows and cells. Arguments and operators are left out."""
    names: list[str] = []
    while node is not None:
        name, node = _step(tree, node)
        if name and not (names and name in tree.dialect.receivers):
            names.append(name)
    return names[::-1]


def _step(tree: Tree, node: ast.AST) -> tuple[str, ast.AST | None]:
    """The name that a node adds, and the node that it is about."""
    if type(node) is ast.Name:
        return node.id, None
    if type(node) is ast.Attribute:
        return node.attr, node.value
    match node:
        case ast.Constant():
            return "", None
        case ast.Call():
            return _step_into_call(tree, node)
        case ast.Subscript(value, index):
            return key_of(index), value
        case ast.NamedExpr(inner) | ast.UnaryOp(_, inner) | ast.Await(inner) | ast.Starred(inner):
            return "", inner
        case ast.FormattedValue(inner):
            return "", inner
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
            return "", node.generators[0].iter
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return "", _first_named([left, right])
        case ast.BoolOp(_, items) | ast.List(items) | ast.Tuple(items):
            return "", _first_named(items)
        case ast.JoinedStr(items):
            # A message ends with what makes it long.
            return "", _first_named(items[::-1])
    return "", None


def _step_into_call(tree: Tree, call: ast.Call) -> tuple[str, ast.AST | None]:
    dialect, function, given = tree.dialect, call.func, call.args
    name = name_of(function)
    if type(function) is ast.Attribute:
        if name in dialect.getters and given and (key := key_of(given[0])):
            return key, function.value
        if name in dialect.tidiers:
            return "", function.value
    elif name == "getattr" and given[1:]:
        return key_of(given[1]), given[0]
    return "", _first_named(given) if given and name in dialect.wrappers else function


def _first_named(nodes: Sequence[ast.expr]) -> ast.expr | None:
    return next((node for node in nodes if not isinstance(node, ast.Constant)), None)


def is_named_directly(node: ast.AST) -> bool:
    """Whether the subject's name is that of this very value, and so can state its unit."""
    is_got = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "get"
    return is_got or isinstance(node, ast.Name | ast.Attribute | ast.Subscript)


def key_of(node: ast.AST | None) -> str:
    """A string that can stand in an address, or the fixed end of one that is put together."""
    if type(node) is ast.BinOp:
        node = node.right
    elif type(node) is ast.JoinedStr and node.values:
        node = node.values[-1]
    text = text_of(node)
    return text if text and address.KEY.fullmatch(text) and not holds_a_token(text) else ""


def route_in(node: ast.AST | None) -> str:
    """The last word of a path or a URL that is written out: ``login`` for "/api/login?next=1"."""
    pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(map(text_of, pieces)).partition("?")[0]
    names = [] if may_be_secret(text) or " " in text.strip() else address.KEY.findall(text)
    return "".join(names[-1:]).replace(".", "_")


def key_name(key: ast.expr | None) -> str:
    """A mapping's key, which may also be a constant."""
    return name_of(key) or key_of(key)


def is_clock(tree: Tree, node: ast.AST) -> bool:
    """``time.monotonic()``, ``Date.now()``, or a name that says it holds such a reading."""
    if isinstance(node, ast.NamedExpr):
        node = node.value
    if isinstance(node, ast.Call):
        return tree.callee(node) in words.CLOCKS
    return says(name_of(node), _NOW) or name_of(node) == "current_time"


def has_clock(tree: Tree, operation: ast.BinOp) -> bool:
    return is_clock(tree, operation.left) or is_clock(tree, operation.right)


def summands(node: ast.AST) -> list[ast.AST]:
    """The terms of a sum or a difference, or else the node alone."""
    terms, stack = [], [node]
    while stack:
        match stack.pop():
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                stack += [right, left]
            case ast.Attribute(ast.BinOp() as span, "days" | "seconds"):
                stack.append(span)
            case ast.Call(ast.Name("abs"), [span]) | ast.Call(ast.Attribute(span, "total_seconds")):
                stack.append(span)
            case other:
                terms.append(other)
    return terms


def subject_in_time(tree: Tree, node: ast.AST, otherwise: str = "value") -> str:
    """A clock says nothing of what is timed, so ``now - started`` is about ``started``."""
    terms = (term for term in summands(node) if last_name(tree, term) and not is_clock(tree, term))
    return subject_of(tree, next(terms, node), otherwise)
