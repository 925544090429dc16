"""Visit a syntax tree, or only those parts of it that lie on certain lines."""

import ast
from itertools import islice
from typing import Any

from pytest_limits.errors import SourceError
from pytest_limits.scan.sites.syntax import notes_of

MAX_SYNTAX_DEPTH = 1000
TOO_DEEP = f"the code nests more than {MAX_SYNTAX_DEPTH:,} levels deep"

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)

_NO_NODES = frozenset("""
    arg attr conversion ctx id is_async kind kwd_attrs level module name names op ops rest simple
    str type_comment type_ignores type_params
""".split())  # fmt: skip
_KINDS = [kind for kind in vars(ast).values() if ast.AST in getattr(kind, "__mro__", ())]
# Reversed, so that children come off the stack in source order.
_FIELDS = {kind: [name for name in kind._fields[::-1] if name not in _NO_NODES] for kind in _KINDS}
_FIELDS[ast.Constant] = _FIELDS[ast.MatchSingleton] = []
_PLACELESS = frozenset(kind for kind in _KINDS if "lineno" not in kind._attributes)
_DECORATED = frozenset({ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef})
_LEAVES = frozenset({ast.Name, ast.Constant, ast.Import, ast.ImportFrom})
FORMATTED = frozenset(kind for kind in _KINDS if kind.__name__ in ("JoinedStr", "TemplateStr"))


class Parents(dict[ast.AST, ast.AST]):
    """Asked about a node that no walk has reached, it looks through the whole tree."""

    def __missing__(self, node: ast.AST) -> ast.AST:
        root = next(iter(self))
        # Its own line nearly always has it, and a walk notes the parents on its way.
        if line := getattr(node, "lineno", 0):
            walk(root, bytearray(line) + b"\1", self)
        for parent in () if node in self else ast.walk(root):
            self.update(dict.fromkeys(ast.iter_child_nodes(parent), parent))
        if node not in self:
            raise KeyError(node)
        return self[node]


def walk(root: ast.AST, lines: bytearray, parents: Parents) -> list[Any]:
    """The names, attributes, literals and imports on marked lines. Each parent is noted too.

    This is the sweep's hot loop, and so written for speed.
    """
    find, past_the_end = lines.find, len(lines)
    leaves = []
    stack: list[tuple[Any, int]] = [(root, 0)]
    while stack:
        node, depth = stack.pop()
        kind = type(node)
        if depth > MAX_SYNTAX_DEPTH:
            raise SourceError(TOO_DEEP, getattr(node, "lineno", 0))
        if kind in FORMATTED:
            _flatten_positions(node)
        elif kind is ast.Attribute:
            leaves.append(node)
        for name in _FIELDS[kind]:
            if not (field := getattr(node, name, None)):
                continue
            for child in reversed(field) if type(field) is list else (field,):
                if child is None:
                    continue
                child_kind = type(child)
                if child_kind not in _PLACELESS and (
                    (first := child.lineno) >= past_the_end or not lines[first]
                ):
                    if child_kind in _DECORATED and child.decorator_list:
                        first = child.decorator_list[0].lineno
                    elif first == child.end_lineno:
                        continue
                    if find(1, first, child.end_lineno + 1) < 0:
                        continue
                parents[child] = node
                if child_kind in _LEAVES:
                    leaves.append(child)
                else:
                    stack.append((child, depth + 1))
    return leaves


def descendants(root: ast.AST, most: int | None = None) -> list[ast.AST]:
    """Like ``ast.walk``, but several times as fast for leaving out operators and contexts."""
    nodes = [root]
    for node in islice(nodes, most):
        for name in _FIELDS[type(node)]:
            field = getattr(node, name, None)
            if type(field) is list:
                nodes += filter(None, field)
            elif field is not None:
                nodes.append(field)
    return nodes[:most]


def note_parents(root: ast.AST, parents: Parents) -> list[ast.AST]:
    """The same nodes as ``descendants`` gives, with the parent of each noted."""
    nodes = [root]
    for node in nodes:
        for name in _FIELDS[type(node)]:
            field = getattr(node, name, None)
            for child in field if type(field) is list else (field,):
                if child is not None:
                    parents[child] = node
                    nodes.append(child)
    return nodes


def _flatten_positions(formatted: ast.AST) -> None:
    """Before Python 3.12, positions inside a formatted string cannot be trusted.

    On every version, all that it holds is therefore placed where the string itself is.
    """
    if not notes_of(formatted).has_true_positions:
        place = {name: getattr(formatted, name) for name in formatted._attributes}
        for inner in descendants(formatted):
            vars(inner).update(place)
