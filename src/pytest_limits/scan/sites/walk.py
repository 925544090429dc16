"""Visit a syntax tree: all of it once, to index it, and then any part of it."""

import ast
from collections import defaultdict
from itertools import count, islice
from typing import Any, NamedTuple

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
_FIELDS = {kind: [name for name in kind._fields if name not in _NO_NODES] for kind in _KINDS}
_FIELDS[ast.Constant] = _FIELDS[ast.MatchSingleton] = []
# `descendants` gives a node's last field first. The evidence was weighed in that order.
_LAST_FIELD_FIRST = {kind: names[::-1] for kind, names in _FIELDS.items()}
FORMATTED = frozenset(kind for kind in _KINDS if kind.__name__ in ("JoinedStr", "TemplateStr"))


class NodeIndex(NamedTuple):
    """Each list has the outer nodes first."""

    parents: dict[ast.AST, ast.AST]
    named: dict[str, list[Any]]
    """The names and attributes. ``rows`` and ``self.rows`` are both under "rows"."""
    of_kind: dict[type[ast.AST], list[Any]]
    """The other statements and expressions. A kind that the file lacks gives an empty list."""


def index_of(root: ast.AST) -> NodeIndex:
    """This is the sweep's hot loop, and so written for speed."""
    parents, named, of_kind = index = NodeIndex({root: root}, defaultdict(list), defaultdict(list))
    level: list[Any] = [root]
    for depth in count():
        below = []
        for node in level:
            kind = type(node)
            if kind is ast.Name:
                named[node.id].append(node)
                continue
            (named[node.attr] if kind is ast.Attribute else of_kind[kind]).append(node)
            for name in _FIELDS[kind]:
                field = getattr(node, name, None)
                if type(field) is list:
                    for child in field:
                        if child is not None:
                            parents[child] = node
                            below.append(child)
                elif field is not None:
                    parents[field] = node
                    below.append(field)
        if not (level := below):
            break
        if depth > MAX_SYNTAX_DEPTH:
            raise SourceError(TOO_DEEP, max(getattr(node, "lineno", 0) for node in level))
    for kind in FORMATTED:
        _flatten_positions(of_kind[kind])
    return index


def descendants(root: ast.AST, most: int | None = None) -> list[ast.AST]:
    """Like ``ast.walk``, but several times as fast for leaving out operators and contexts."""
    nodes = [root]
    for node in islice(nodes, most):
        for name in _LAST_FIELD_FIRST[type(node)]:
            field = getattr(node, name, None)
            if type(field) is list:
                nodes += filter(None, field)
            elif field is not None:
                nodes.append(field)
    return nodes[:most]


def _flatten_positions(strings: list[Any]) -> None:
    """Before Python 3.12, positions inside a formatted string cannot be trusted.

    On every version, all that it holds is therefore placed where the string itself is.
    """
    for string in strings:
        if not notes_of(string).has_true_positions:
            place = {name: getattr(string, name) for name in string._attributes}
            for inner in descendants(string):
                vars(inner).update(place)
