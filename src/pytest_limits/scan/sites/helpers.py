"""Recognise a project's own function for reading a setting from the environment."""

import ast
from itertools import chain

from pytest_limits.figures.names import says
from pytest_limits.scan.sites import environment
from pytest_limits.scan.sites.site import Helper
from pytest_limits.scan.sites.syntax import Function, bound_name, first_argument, text_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.walk import descendants

_DEFAULTS = frozenset({"default", "fallback", "dflt", "otherwise"})


def helper(tree: Tree, function: Function) -> Helper | None:
    """``def env_int(name, default): return int(os.getenv(name, default))``."""
    given = function.args
    parameters = list(map(bound_name, (*given.posonlyargs, *given.args, *given.kwonlyargs)))
    if len(parameters) < 2:
        return None
    if default := next((name for name in parameters if says(name, _DEFAULTS)), ""):
        nodes = descendants(function)
        return _reader(tree, nodes, parameters, default) or _relay(tree, nodes, parameters, default)
    first, last = function.lineno, function.end_lineno or 0
    has_env = tree.source.find(b"env", tree.line_starts[first], tree.line_starts[last + 1]) >= 0
    return _reader(tree, descendants(function), parameters, "") if has_env else None


def _reader(tree: Tree, nodes: list[ast.AST], parameters: list[str], default: str) -> Helper | None:
    """A helper that reads the environment itself."""
    for node in nodes:
        prefix, variable = _name_built_from(environment.name_argument(tree, node))
        if variable in parameters:
            default = default or _returned_instead(nodes, set(parameters) - {variable})
            return Helper(variable, default, prefix) if default else None
    return None


def _relay(tree: Tree, nodes: list[ast.AST], parameters: list[str], default: str) -> Helper | None:
    """One that hands its first parameter to another function, which may be a reader."""
    first = next(name for name in parameters if name not in tree.dialect.receivers)
    for node in nodes:
        if isinstance(node, ast.Call):
            prefix, variable = _name_built_from(first_argument(node))
            if variable == first:
                return Helper(variable, default, prefix, dotted(node.func))
    return None


def _name_built_from(node: ast.expr | None) -> tuple[str, str]:
    """The prefix and the name in ``name``, ``"ACME_" + name`` or ``f"ACME_{name}"``."""
    match node:
        case ast.Name(name):
            return "", name
        case ast.BinOp(prefix, ast.Add(), ast.Name(name)) if text_of(prefix):
            return text_of(prefix), name
        case ast.JoinedStr([prefix, ast.FormattedValue(ast.Name(name))]) if text_of(prefix):
            return text_of(prefix), name
    return "", ""


def _returned_instead(nodes: list[ast.AST], parameters: set[str]) -> str:
    """The parameter that stands in for a missing variable, whatever it is called."""
    names = map(dotted, chain.from_iterable(map(_stand_ins, nodes)))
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
