"""Evidence from what stands beside a number: other arguments, keys and constants."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice

from pytest_limits.figures.names import has_limit_word, words_of
from pytest_limits.scan.sites.enumerations import Neighbours
from pytest_limits.scan.sites.evidence.spelling import classes_of, of_words
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import key_name, last_name
from pytest_limits.scan.sites.tree import Tree, assigned_name, text_of

MAX_NEIGHBOURS = 6
MAX_WORDS = 12


def evidence(tree: Tree, site: Site, node: ast.AST) -> Iterator[str]:
    parent = tree.parents[node]
    if isinstance(parent, ast.keyword):
        parent = tree.parents[parent]
    match parent:
        case ast.Call():
            yield from _of_arguments(tree, parent, node)
        case ast.Dict(keys, values):
            yield from _of_names([key_name(tree, key) for key in keys[:MAX_NEIGHBOURS]], site)
            yield from _of_items("items", values)
            yield f"keys:{type(getattr(keys[0], 'value', keys[0])).__name__.lower()}"
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            yield from _of_items("items", items)
            yield from _of_texts(items[:MAX_NEIGHBOURS])
        case ast.arguments(_, parameters):
            yield from _of_names([each.arg for each in parameters[:MAX_NEIGHBOURS]], site)
        case ast.Assign() | ast.AnnAssign():
            yield from _of_constants(tree, parent)
    if isinstance(parent, ast.AnnAssign):
        yield from of_words("type", last_name(tree, parent.annotation))


def words_in(kind: str, text: str) -> Iterator[str]:
    """The first words of a message or a description."""
    for word in islice(text.split(maxsplit=MAX_WORDS), MAX_WORDS):
        yield from of_words(kind, word)
        yield from (f"{kind}.class:{each}" for each in classes_of(word) if each != "plural")


def _of_arguments(tree: Tree, call: ast.Call, node: ast.AST) -> Iterator[str]:
    given = [*call.args, *(each.value for each in call.keywords)]
    yield from _of_items("arguments", given)
    yield from _of_texts(given[: 2 * MAX_NEIGHBOURS])
    for keyword in call.keywords[:MAX_NEIGHBOURS]:
        if keyword.value is not node:
            yield from of_words("beside", keyword.arg or "")
    for each in call.args[:MAX_NEIGHBOURS]:
        name = last_name(tree, each)
        yield from of_words("passed", name)
        yield from (f"passed.class:{kind}" for kind in classes_of(name))


def _of_texts(nodes: list[ast.expr]) -> Iterator[str]:
    for node in nodes:
        inner = node.args[0] if isinstance(node, ast.Call) and node.args else node
        yield from words_in("said", text_of(inner) or "")


def _of_names(names: list[str], site: Site) -> Iterator[str]:
    for name in names:
        if name not in site.names:
            yield from of_words("beside", name)
            yield from (f"beside.class:{each}" for each in classes_of(name))


def _of_items(kind: str, items: list[ast.expr]) -> Iterator[str]:
    first = items[: 2 * MAX_NEIGHBOURS]
    numbers = sum(type(getattr(each, "value", None)) in (int, float) for each in first)
    count = "many" if len(items) > MAX_NEIGHBOURS else len(items)
    yield f"{kind}:{count}:{'all' if numbers == len(first) else min(numbers, 3)}"


def _of_constants(tree: Tree, statement: ast.AST) -> Iterator[str]:
    """Codes come in families that share a first word. Limits stand among other limits."""
    around = tree.once(Neighbours)
    if (at := around.places.get(statement)) is None:
        return
    others = [*around.order[max(0, at - 3) : at], *around.order[at + 1 : at + 4]]
    names = [
        assigned_name(each) for each in others if tree.parents[each] is tree.parents[statement]
    ]
    own = words_of(assigned_name(statement))
    yield f"family:{sum(words_of(name)[:1] == own[:1] for name in names)}"
    yield f"siblings:{len(names)}:{min(3, sum(map(has_limit_word, names)))}"
    if any(abs(around.numbers[each] - around.numbers[statement]) == 1 for each in others):
        yield "consecutive"
