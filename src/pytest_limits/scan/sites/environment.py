"""Recognise a read of an environment variable, and a project's own function for reading one."""

import ast

from pytest_limits.figures.names import says, words_of
from pytest_limits.scan.sites import calls, syntax, walk
from pytest_limits.scan.sites.site import Helper
from pytest_limits.scan.sites.subjects import callee_names, key_of, last_name
from pytest_limits.scan.sites.tree import Tree, dotted

_WRITES = {"setenv", "putenv", "delenv", "unsetenv", "pop", "set"}
_TABLES = ("env", "environ")
_DEFAULTS = frozenset({"default", "fallback", "dflt", "otherwise"})


def variable_of(tree: Tree, node: ast.AST) -> str:
    """The variable that an expression reads, or ""."""
    if isinstance(node, ast.Attribute):
        return node.attr if last_name(tree, node.value) == "env" else ""
    return key_of(_name_argument(tree, node))


def _name_argument(tree: Tree, node: ast.AST) -> ast.expr | None:
    """What names the variable for ``os.getenv``, ``environ[...]`` or a helper called "env"."""
    if isinstance(node, ast.Subscript):
        return node.slice if last_name(tree, node.value) in _TABLES else None
    if not isinstance(node, ast.Call):
        return None
    if (row := calls.known(tree, node)) and row.variable:
        return calls.argument_for(node, row, row.variable)
    return node.args[0] if node.args and _is_named_like_a_reader(tree, node) else None


def _is_named_like_a_reader(tree: Tree, call: ast.Call) -> bool:
    """``environ.get(name)`` and ``env_int("PORT")``, but not ``make_env(name)``."""
    said = set().union(*map(words_of, callee_names(tree, call)))
    reads = said & {"getenv", "environ"} or ("env" in said and key_of(call.args[0]).isupper())
    return bool(reads) and said.isdisjoint(_WRITES)


def default_of(tree: Tree, call: ast.AST) -> ast.expr | None:
    if not isinstance(call, ast.Call):
        return None
    if (row := calls.known(tree, call)) and row.variable:
        # environs takes a default where django-environ takes a type, which no number can be.
        second = next(filter(syntax.is_number, call.args[1:2]), None)
        return calls.argument_for(call, row, row.default) or second
    return syntax.keyword_of(call, "default", "default_value") or next(iter(call.args[1:]), None)


def helper(tree: Tree, function: syntax.Function) -> Helper | None:
    """``def env_int(name, default): return int(os.getenv(name, default))``."""
    given = function.args
    parameters = list(map(syntax.bound_name, (*given.posonlyargs, *given.args, *given.kwonlyargs)))
    if len(parameters) < 2:
        return None
    if default := next((name for name in parameters if says(name, _DEFAULTS)), ""):
        nodes = walk.descendants(function)
        return _reader(tree, nodes, parameters, default) or _relay(tree, nodes, parameters, default)
    first, last = function.lineno, function.end_lineno or 0
    has_env = tree.source.find(b"env", tree.line_starts[first], tree.line_starts[last + 1]) >= 0
    return _reader(tree, walk.descendants(function), parameters, "") if has_env else None


def _reader(tree: Tree, nodes: list[ast.AST], parameters: list[str], default: str) -> Helper | None:
    """A helper that reads the environment itself."""
    for node in nodes:
        if type(node) is not ast.Call and type(node) is not ast.Subscript:
            continue
        prefix, variable = _name_built_from(_name_argument(tree, node))
        if variable in parameters:
            default = default or _returned_instead(nodes, set(parameters) - {variable})
            return Helper(variable, default, prefix) if default else None
    return None


def _relay(tree: Tree, nodes: list[ast.AST], parameters: list[str], default: str) -> Helper | None:
    """One that hands its first parameter to another function, which may be a reader."""
    first = next(name for name in parameters if name not in tree.dialect.receivers)
    for node in nodes:
        if isinstance(node, ast.Call):
            prefix, variable = _name_built_from(syntax.first_argument(node))
            if variable == first:
                return Helper(variable, default, prefix, dotted(node.func))
    return None


def _name_built_from(node: ast.expr | None) -> tuple[str, str]:
    """The prefix and the name in ``name``, ``"ACME_" + name`` or ``f"ACME_{name}"``."""
    match node:
        case ast.Name(name):
            return "", name
        case ast.BinOp(prefix, ast.Add(), ast.Name(name)) if syntax.text_of(prefix):
            return syntax.text_of(prefix), name
        case ast.JoinedStr([prefix, ast.FormattedValue(ast.Name(name))]) if syntax.text_of(prefix):
            return syntax.text_of(prefix), name
    return "", ""


def _returned_instead(nodes: list[ast.AST], parameters: set[str]) -> str:
    """The parameter that stands in for a missing variable, whatever it is called."""
    names = (dotted(stand_in) for node in nodes for stand_in in _stand_ins(node))
    return next((name for name in names if name in parameters), "")


def _stand_ins(node: ast.AST) -> list[ast.expr | None]:
    match node:
        case ast.Return(last) | ast.BoolOp(ast.Or(), [*_, last]):
            return [last]
        case ast.IfExp(_, body, otherwise):
            return [body, otherwise]
        case ast.Call(ast.Attribute(_, "get" | "getenv") | ast.Name("getenv"), [_, last]):
            return [last]
    return []
