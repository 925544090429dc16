"""Whether a figure can become a module constant with no change in behaviour, and where it goes."""

from __future__ import annotations

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator

from pytest_limits.errors import LimitsError
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.value import fold
from pytest_limits.sweep.python.comments import marks
from pytest_limits.sweep.python.module import Module, assigned_name
from pytest_limits.sweep.python.reader import candidates
from pytest_limits.sweep.python.values import Read

_STATIC = (
    ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Name, ast.Attribute, ast.Call,
    ast.keyword, ast.operator, ast.unaryop, ast.Load,
)  # fmt: skip
_FIRST_LINES = re.compile(rb"#!|#.*coding[:=]")
# NOT_A_LIMIT: PEP 8's blank lines around a definition
_AROUND_DEFINITIONS = 2


def liftable(module: Module, symbol: str, name: str) -> tuple[list[ast.expr], int]:
    """The expressions to replace, and how many top-level statements precede the constant."""
    if not (name.isidentifier() and name.isupper()) or name.startswith("__"):
        raise LimitsError(f"{name} is not a constant's name. Use upper case, as in MAX_ROWS")
    nodes = _expressions(module, symbol)
    bound = Counter(_bound_names(module.tree))
    used = {node.id for node in ast.walk(module.tree) if isinstance(node, ast.Name)}
    if name in bound or name in used:
        raise LimitsError(f"{name} is already in use in this file")
    if "*" in bound:
        raise LimitsError(f"the file has an `import *`, which may bring its own {name}")
    place = _place(module, nodes)
    above = {each for statement in module.tree.body[:place] for each in _bound_names(statement)}
    for node in ast.walk(nodes[0]):
        if not isinstance(node, _STATIC):
            raise LimitsError("it is a list, which could be mutated, or it depends on a condition")
        if isinstance(node, ast.Name):
            is_builtin = hasattr(builtins, node.id) and node.id not in bound
            if not is_builtin and not (node.id in above and bound[node.id] == 1):
                raise LimitsError(f"it reads {node.id}, which is not fixed at the top of the file")
    return nodes, place


def _expressions(module: Module, symbol: str) -> list[ast.expr]:
    found = [each for each in candidates(module) if each.symbol == symbol]
    shapes = {each.shape for each in found}
    if "constant" in shapes:
        raise LimitsError("it is a constant already")
    if "string" in shapes:
        raise LimitsError("it stands inside a string")
    covered = [mark.spans[0] for mark in marks(module.encoded.decode())]
    values = [
        term.value
        for each in found
        for term in each.terms
        if term.counts
        and isinstance(term.value, Read)
        and term.value.has_number
        and not any(start <= term.value.literals[0] < end for start, end in covered)
    ]
    if len({fold(value.expression) for value in values}) != 1:
        numbers = ", ".join(spell_expression(value.expression) for value in values) or "none"
        raise LimitsError(f"one name needs exactly one number, and it has {numbers}")
    nodes = [value.node for value in values if isinstance(value.node, ast.expr)]
    if len({ast.dump(node) for node in nodes}) > 1:
        raise LimitsError("its number is spelled in several ways, which may differ in type")
    return nodes


def _bound_names(root: ast.AST) -> Iterator[str]:
    for node in ast.walk(root):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                yield name
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
            case ast.Global(names) | ast.Nonlocal(names):
                yield from names
            case _ if isinstance(defined := getattr(node, "name", None), str):
                yield defined


def _place(module: Module, nodes: list[ast.expr]) -> int:
    """After the file's opening run of imports and constants, but before the figure's first use."""
    first = min(node.lineno for node in nodes)
    for index, statement in enumerate(module.tree.body):
        is_opening = (
            _is_import(statement)
            or assigned_name(statement)
            or (index == 0 and ast.get_docstring(module.tree) is not None)
        )
        if not is_opening or (statement.end_lineno or 0) >= first:
            return index
    raise AssertionError(first)


def _is_import(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If | ast.Try):
        return _is_import(statement.body[0])
    return isinstance(statement, ast.Import | ast.ImportFrom)


def constant_line(module: Module, place: int) -> tuple[int, int, int]:
    """How many lines precede the constant, and how many blank ones to add before and after it."""
    body = module.tree.body
    following = body[place]
    start = min(each.lineno for each in (following, *getattr(following, "decorator_list", ())))
    if place:
        line = body[place - 1].end_lineno or 0
        if line >= start:
            raise LimitsError("its statement shares a line with the one before it")
        return line, int(not assigned_name(body[place - 1]).isupper()), 0
    line = start - 1
    while (
        line
        and module.lines[line - 1].startswith(b"#")
        and not _FIRST_LINES.match(module.lines[line - 1])
    ):
        line -= 1
    return line, 0, _AROUND_DEFINITIONS
