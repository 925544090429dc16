"""Visit the parts of a syntax tree that could hold a figure, which is a twentieth of it."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from pytest_limits.errors import SourceError
from pytest_limits.sweep.candidate import MAX_SYNTAX_DEPTH, TOO_DEEP
from pytest_limits.sweep.python.lines import telling_lines

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

_NO_FIGURES = frozenset("""
    arg attr conversion ctx id is_async kind level module name names op ops pattern simple str
    type_comment type_ignores type_params
""".split())  # fmt: skip
_KINDS = [
    kind for kind in vars(ast).values() if isinstance(kind, type) and issubclass(kind, ast.AST)
]
# Reversed, so that children come off the stack in source order.
_FIELDS = {
    kind: [name for name in kind._fields[::-1] if name not in _NO_FIGURES] for kind in _KINDS
}
_FIELDS[ast.Constant] = []
_PLACELESS = frozenset(kind for kind in _KINDS if "lineno" not in kind._attributes)
_DECORATED = frozenset({ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef})
FORMATTED = frozenset(kind for kind in _KINDS if kind.__name__ in ("JoinedStr", "TemplateStr"))


class Parents(dict[ast.AST, ast.AST]):
    """Asked about a node that the walk skipped, it looks through the whole tree."""

    def __missing__(self, node: ast.AST) -> ast.AST:
        for parent in ast.walk(next(iter(self))):
            self.update(dict.fromkeys(ast.iter_child_nodes(parent), parent))
        if node not in self:
            raise KeyError(node)
        return self[node]


class Walk(NamedTuple):
    parents: dict[ast.AST, ast.AST]
    """Of each visited node. Outer nodes come first, and then source order."""
    atoms: list[ast.AST]
    """The literals and the names of constants among them."""
    imports: list[ast.Import | ast.ImportFrom]


def walk(tree: ast.Module, text: bytes) -> Walk:
    """The sweep's hot loop, and so written for speed."""
    find = telling_lines(text).find
    parents = Parents({tree: tree})
    atoms = []
    imports = []
    stack: list[tuple[Any, int]] = [(tree, 0)]
    while stack:
        node, depth = stack.pop()
        kind = type(node)
        if depth > MAX_SYNTAX_DEPTH:
            raise SourceError(TOO_DEEP, getattr(node, "lineno", 0))
        if kind in FORMATTED:
            _flatten_positions(node)
        elif kind is ast.Attribute and (node.attr.isupper() or node.attr == "maxsize"):
            atoms.append(node)
        for name in _FIELDS[kind]:
            field = getattr(node, name)
            for child in field[::-1] if type(field) is list else (field,):
                if child is None:
                    continue
                child_kind = type(child)
                if child_kind not in _PLACELESS:
                    first = child.lineno
                    if child_kind in _DECORATED and child.decorator_list:
                        first = child.decorator_list[0].lineno
                    if find(1, first, child.end_lineno + 1) < 0:
                        continue
                parents[child] = node
                if child_kind is ast.Name:
                    if child.id.isupper() or child.id == "maxsize":
                        atoms.append(child)
                elif child_kind is ast.Constant:
                    atoms.append(child)
                elif child_kind is ast.ImportFrom or child_kind is ast.Import:
                    imports.append(child)
                else:
                    stack.append((child, depth + 1))
    return Walk(parents, atoms, imports)


def descendants(root: ast.AST) -> list[ast.AST]:
    """Like ``ast.walk``, but several times as fast for leaving out what cannot hold a figure."""
    found = [root]
    for node in found:
        for name in _FIELDS[type(node)]:
            field = getattr(node, name)
            if type(field) is list:
                found += filter(None, field)
            elif field is not None:
                found.append(field)
    return found


def _flatten_positions(formatted: ast.AST) -> None:
    """Before Python 3.12, positions inside a formatted string cannot be trusted.

    On every version, all that it holds is therefore placed where the string itself is.
    """
    place = {name: getattr(formatted, name) for name in formatted._attributes}
    for inner in descendants(formatted):
        vars(inner).update(place)
