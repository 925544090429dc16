"""The reads that could be applied as limits. They are a small share of all the reads in a file.

This is only a shortcut, which has to offer whatever ``operands._may_apply`` would accept. A test
shows that trying every read finds the same sites.
"""

import ast
from collections.abc import Iterator
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, looks_constant, may_name_a_limit
from pytest_limits.scan.sites import origins, subjects
from pytest_limits.scan.sites.bindings import bindings
from pytest_limits.scan.sites.syntax import Ordering, is_assigned_to
from pytest_limits.scan.sites.tree import Tree

# These bound something with their argument, whatever it is called.
BOUNDING_CALLS = frozenset("islice max min range setTimeout sleep".split())

_READS = {ast.Name, ast.Attribute, ast.Subscript, ast.Call}
_ASSIGNING = {ast.Assign, ast.AnnAssign, ast.NamedExpr}


def reads_to_try(tree: Tree, held: set[str]) -> Iterator[ast.AST]:
    """``held`` are the file's names that are given numbers."""
    named = dict.fromkeys(whole_read(tree, part) for part in _by_name(tree, held))
    yield from (node for node in named if not is_assigned_to(node))
    targets = filter(is_assigned_to, named)
    statements = dict.fromkeys(next(tree.enclosing(node, *_ASSIGNING), None) for node in targets)
    for value in (*(statement.value for statement in statements if statement), *_by_place(tree)):
        yield from _reads_in(tree, value)


def whole_read(tree: Tree, node: ast.AST) -> ast.AST:
    """From ``config`` to all of ``config["rows"].get("most")``."""
    while type(parent := tree.parents[node]) in _READS:
        if node is not (parent.func if type(parent) is ast.Call else parent.value):  # type: ignore[attr-defined]
            break
        node = parent
    return node


def _by_name(tree: Tree, held: set[str]) -> Iterator[ast.AST]:
    """The names that suggest a limit or settings, and the lookups under a key that does."""
    own = {*held, "getattr"}
    yield from tree.nodes_named(name for name in tree.named if name in own or _is_telling(name))
    for lookup in tree.of_kind[ast.Subscript]:
        if type(lookup.slice) is not ast.Name and _is_key(subjects.key_of(lookup.slice), held):
            yield lookup
    for call in tree.of_kind[ast.Call]:
        for key in call.args[:2]:  # Of `get("rows")`, or of `getint("server", "rows")`.
            if type(key) is ast.Constant and _is_key(subjects.key_of(key), held):
                yield call


def _is_key(key: str, held: set[str]) -> bool:
    return key.replace("-", "_") in held or _is_telling(key)


@cache
def _is_telling(name: str) -> bool:
    return may_name_a_limit(name) or looks_constant(name) or ends_in(name, words.SETTINGS)


def _by_place(tree: Tree) -> Iterator[ast.AST | None]:
    """What is compared, cut to, written into a text, or handed over under a limit's name."""
    nodes = tree.of_kind
    for comparison in nodes[ast.Compare]:
        if isinstance(comparison.ops[0], Ordering):
            yield from (comparison.left, *comparison.comparators)
    for window in nodes[ast.Slice]:
        yield from (window.lower, window.upper, window.step)
    for callee in tree.nodes_named_or_aliased(BOUNDING_CALLS):
        if type(call := tree.parents[callee]) is ast.Call:
            yield from (*call.args, *(keyword.value for keyword in call.keywords))
    yield from (field.value for field in nodes[ast.FormattedValue])
    yield from (given.value for given in nodes[ast.keyword] if may_name_a_limit(given.arg or ""))
    for mapping in nodes[ast.Dict]:
        for key, value in zip(mapping.keys, mapping.values, strict=True):
            if type(value) is not ast.Constant and may_name_a_limit(subjects.key_of(key)):
                yield value
    for signature in nodes[ast.arguments]:
        if signature.defaults or signature.kw_defaults:
            given = (parameter for parameter in bindings(tree, signature) if parameter.value)
            yield from (parameter.value for parameter in given if may_name_a_limit(parameter.name))
    for function in (*nodes[ast.FunctionDef], *nodes[ast.AsyncFunctionDef]):
        if may_name_a_limit(function.name):
            yield from (node.value for node in tree.inside(function) if type(node) is ast.Return)


def _reads_in(tree: Tree, value: ast.AST | None) -> Iterator[ast.AST]:
    """The reads that a value comes from: ``a`` and ``b.c`` for ``(a or b.c) * 2``."""
    stack = [value] if value else []
    while stack:
        if type(node := stack.pop()) in _READS:
            yield node
        stack += (part for part, _ in origins.parts_of(tree, node))
