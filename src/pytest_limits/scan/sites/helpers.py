"""Recognise a project's own function for reading a setting from the environment."""

from __future__ import annotations

import ast

from pytest_limits.figures.names import says
from pytest_limits.scan.sites import environment
from pytest_limits.scan.sites.site import Helper
from pytest_limits.scan.sites.tree import Function, Tree, dotted, text_of
from pytest_limits.scan.sites.walk import descendants

_DEFAULTS = frozenset({"default", "fallback", "dflt", "otherwise"})


def helper(tree: Tree, function: Function) -> Helper | None:
    """``def env_int(name, default): return int(os.getenv(name, default))``."""
    given = function.args
    parameters = [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]
    if len(parameters) < 2:
        return None
    named = next((each for each in parameters if says(each, _DEFAULTS)), "")
    starts = tree.line_starts
    span = starts[function.lineno], starts[(function.end_lineno or 0) + 1]
    if not named and tree.source.find(b"env", *span) < 0:
        return None
    nodes = descendants(function)
    for node in nodes:
        prefix, variable = _name_built_from(environment.name_argument(tree, node))
        if variable in parameters:
            default = named or _returned_instead(nodes, set(parameters) - {variable})
            return Helper(variable, default, prefix) if default else None
    for node in nodes if named else ():
        if isinstance(node, ast.Call) and node.args:
            prefix, variable = _name_built_from(node.args[0])
            if variable == next(each for each in parameters if each not in tree.dialect.receivers):
                return Helper(variable, named, prefix, dotted(node.func))
    return None


def _name_built_from(node: ast.expr | None) -> tuple[str, str]:
    """The prefix and the name in ``name``, ``"ACME_" + name`` or ``f"ACME_{name}"``."""
    match node:
        case ast.Name(name):
            return "", name
        case ast.BinOp(prefix, ast.Add(), ast.Name(name)) if text_of(prefix):
            return text_of(prefix) or "", name
        case ast.JoinedStr([prefix, ast.FormattedValue(ast.Name(name))]) if text_of(prefix):
            return text_of(prefix) or "", name
    return "", ""


def _returned_instead(nodes: list[ast.AST], parameters: set[str]) -> str:
    """The parameter that stands in for a missing variable, whatever it is called."""
    for node in nodes:
        match node:
            case ast.Return(ast.Name(name)) | ast.BoolOp(ast.Or(), [*_, ast.Name(name)]):
                pass
            case ast.IfExp(_, ast.Name(name), _) if name in parameters:
                pass
            case ast.IfExp(_, _, ast.Name(name)):
                pass
            case ast.Call(
                ast.Attribute(_, "get" | "getenv") | ast.Name("getenv"), [_, ast.Name(name)]
            ):
                pass
            case _:
                continue
        if name in parameters:
            return name
    return ""
