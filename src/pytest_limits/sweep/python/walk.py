"""Visit the parts of a syntax tree that could hold a figure, which is about a tenth of it."""

from __future__ import annotations

import ast
import string
from itertools import accumulate

from pytest_limits.errors import SourceError
from pytest_limits.sweep.candidate import MAX_SYNTAX_DEPTH, TOO_DEEP

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
FORMATTED = ("JoinedStr", "TemplateStr")

_SEPARATORS = (string.punctuation + " \t\f").encode()
_CLASSES = bytes.maketrans(
    string.digits.encode() + string.ascii_uppercase.encode() + _SEPARATORS,
    b"0" * len(string.digits) + b"A" * len(string.ascii_uppercase) + b" " * len(_SEPARATORS),
)
_NO_FIGURES = {"ctx", "op", "ops", "type_params", "type_ignores", "names", "pattern"}
_fields: dict[type, tuple[str, ...]] = {}


def walk(tree: ast.Module, text: bytes) -> dict[ast.AST, ast.AST]:
    """Map each visited node to its parent. Outer nodes come first, and then source order."""
    weights = _weights(text)
    parents: dict[ast.AST, ast.AST] = {}
    # With each node: its parent, its depth, and whether statements here may be skipped.
    stack: list[tuple[ast.AST, ast.AST, int, bool]] = [(tree, tree, 0, False)]
    while stack:
        node, parent, depth, in_function = stack.pop()
        parents[node] = parent
        if depth > MAX_SYNTAX_DEPTH:
            raise SourceError(TOO_DEEP, getattr(node, "lineno", 0))
        kind = type(node)
        in_function = in_function or kind in FUNCTIONS
        if kind.__name__ in FORMATTED:
            _flatten_positions(node)
        if kind not in _fields:
            _fields[kind] = tuple(name for name in kind._fields[::-1] if name not in _NO_FIGURES)
        for name in _fields[kind]:
            field = getattr(node, name)
            for child in reversed(field) if type(field) is list else (field,):
                if not isinstance(child, ast.AST):
                    continue
                last = getattr(child, "end_lineno", None)
                if last is not None:
                    decorators = getattr(child, "decorator_list", None)
                    first = (decorators[0] if decorators else child).lineno  # type: ignore[union-attr]
                    is_light = weights[last] - weights[first - 1] <= MAX_SYNTAX_DEPTH
                    if is_light and (in_function or isinstance(child, ast.expr)):
                        continue
                stack.append((child, node, depth + 1, in_function))
    return parents


def _flatten_positions(formatted: ast.AST) -> None:
    """Before Python 3.12, positions inside a formatted string cannot be trusted.

    On every version, all that it holds is therefore placed where the string itself is.
    """
    for inner in ast.walk(formatted):
        ast.copy_location(inner, formatted)


def _weights(text: bytes) -> list[int]:
    """Running totals by line, in which a span of lines weighs its length in bytes.

    A line with a digit, a constant or an import weighs more than the depth bound. So does any
    span long enough to nest that deep, which is why skipping light spans hides nothing.
    """
    lines = (b" " + text.translate(_CLASSES).replace(b"\n", b"\n ")).split(b"\n")
    heavy = MAX_SYNTAX_DEPTH + 1
    weights = [
        heavy + len(line)
        if b" 0" in line or b" AA" in line or b"import " in line or b"maxsize" in line
        else len(line)
        for line in lines
    ]
    return [0, *accumulate(weights)]
