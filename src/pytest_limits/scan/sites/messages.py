"""Whether a constant is only mentioned, as in ``log("at most %d", MAX_ROWS)``."""

from __future__ import annotations

import ast
import re

from pytest_limits.scan.sites.formulas import converted
from pytest_limits.scan.sites.subjects import names_in
from pytest_limits.scan.sites.tree import Tree, text_of

_SPEAKERS = frozenset("""
    _ __ critical debug echo error exception fatal format gettext gettext_lazy info log ngettext
    print secho t trace warn warning
""".split())  # fmt: skip
_ERRORS = ("Error", "Exception", "Warning")
# Text that makes the number after it take effect: in SQL, in a URL, or as a flag.
_APPLIES = re.compile(
    r"(?:\bLIMIT |\bINTERVAL '?|\bSET .*(?:= ?|TO )'?|[?&]\w+=|--[\w-]+[= ]|\{\d*,|first: ?)$"
    r"|(?i:\b(?:select|from|where|order by)\b.*\blimit $)",
    re.DOTALL,
)
_CARRIERS = (ast.keyword, ast.Tuple, ast.List, ast.Dict, ast.BinOp, ast.UnaryOp)


def is_in_message(tree: Tree, node: ast.AST) -> bool:
    for parent in tree.ancestors(node):
        if isinstance(parent, ast.FormattedValue):
            return not _APPLIES.search(_text_before(tree, parent))
        if isinstance(parent, ast.BinOp) and (text := _text_in(parent.left)) is not None:
            return not isinstance(parent.op, ast.Mult) and not _applies_a_placeholder(text)
        if isinstance(parent, ast.Call) and converted(tree, parent) is not node:
            return _speaks(tree, parent)
        if not isinstance(parent, (*_CARRIERS, ast.Call)):
            return isinstance(parent, ast.Raise)
        node = parent
    return False


def _speaks(tree: Tree, call: ast.Call) -> bool:
    if isinstance(call.func, ast.Attribute) and (text := text_of(call.func.value)):
        return not _applies_a_placeholder(text)
    callee = tree.callee(call)
    is_raised = isinstance(tree.parents[call], ast.Raise) and callee != "retry"
    is_logger = not {"console", "logger", "logging"}.isdisjoint(names_in(tree, call.func))
    return callee in _SPEAKERS or callee.endswith(_ERRORS) or is_raised or is_logger


def _text_in(node: ast.AST) -> str | None:
    """The string that ``%`` fills in, or that ``+`` adds to."""
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        node = node.right
    return "" if isinstance(node, ast.JoinedStr) else text_of(node)


def _applies_a_placeholder(text: str) -> bool:
    ends = [found.start() for found in re.finditer(r"%[sd(]|\{\w*\}|$", text)]
    return any(_APPLIES.search(text, 0, end) for end in ends)


def _text_before(tree: Tree, piece: ast.FormattedValue) -> str:
    pieces = getattr(tree.parents[piece], "values", [piece])
    return "".join(text_of(each) or "_" for each in pieces[: pieces.index(piece)])
