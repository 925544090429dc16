"""Evidence from what stands beside a number: other arguments, keys and constants."""

import ast
from collections.abc import Iterable, Iterator
from itertools import islice

from pytest_limits.figures.names import has_limit_word, words_of
from pytest_limits.scan.sites import constants, subjects, syntax
from pytest_limits.scan.sites.evidence.spelling import classes_of, of_name, of_words
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.tree import Tree, assigned_name, remembered

MAX_NEIGHBOURS = 6
MAX_WORDS = 12


def evidence(tree: Tree, site: Site, node: ast.AST) -> Iterator[str]:
    match parent := tree.holder(node):
        case ast.Call():
            yield from _of_arguments(tree, parent, node)
        case ast.Dict(keys, values):
            yield from _of_names(map(subjects.key_name, keys[:MAX_NEIGHBOURS]), site)
            yield from _of_items("items", values)
            yield f"keys:{type(getattr(keys[0], 'value', keys[0])).__name__.lower()}"
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            yield from _of_items("items", items)
            yield from _of_texts(items[:MAX_NEIGHBOURS])
        case ast.arguments(_, parameters):
            yield from _of_names(map(syntax.bound_name, parameters[:MAX_NEIGHBOURS]), site)
        case ast.Assign() | ast.AnnAssign():
            yield from _of_constants(tree, parent)
    if isinstance(parent, ast.AnnAssign):
        yield from of_words("type", subjects.last_name(tree, parent.annotation))


def words_in(kind: str, text: str) -> Iterator[str]:
    """The first words of a message or a description."""
    for word in islice(text.split(maxsplit=MAX_WORDS), MAX_WORDS):
        yield from of_words(kind, word)
        yield from (f"{kind}.class:{group}" for group in classes_of(word) if group != "plural")


def _of_arguments(tree: Tree, call: ast.Call, node: ast.AST) -> Iterator[str]:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    yield from _of_items("arguments", given)
    yield from _of_texts(given[: 2 * MAX_NEIGHBOURS])
    for keyword in call.keywords[:MAX_NEIGHBOURS]:
        if keyword.value is not node:
            yield from of_words("beside", syntax.keyword_name(keyword))
    for argument in call.args[:MAX_NEIGHBOURS]:
        yield from of_name("passed", subjects.last_name(tree, argument))


def _of_texts(nodes: list[ast.expr]) -> Iterator[str]:
    for node in nodes:
        yield from words_in("said", syntax.text_of(syntax.first_argument(node) or node))


def _of_names(names: Iterable[str], site: Site) -> Iterator[str]:
    for name in names:
        if name not in site.names:
            yield from of_name("beside", name)


def _of_items(kind: str, items: list[ast.expr]) -> Iterator[str]:
    first = items[: 2 * MAX_NEIGHBOURS]
    numbers = sum(map(syntax.is_number, first))
    count = "many" if len(items) > MAX_NEIGHBOURS else len(items)
    yield f"{kind}:{count}:{'all' if numbers == len(first) else min(numbers, 3)}"


def _of_constants(tree: Tree, statement: ast.AST) -> Iterator[str]:
    """Codes come in families that share a first word. Limits stand among other limits."""
    numbers, block = constants.whole_numbers(tree), tree.parents[statement]
    if statement not in numbers:
        return
    others = _constants_around(tree)[statement]
    names = [assigned_name(other) for other in others if tree.parents[other] is block]
    own = words_of(assigned_name(statement))
    yield f"family:{sum(words_of(name)[:1] == own[:1] for name in names)}"
    yield f"siblings:{len(names)}:{min(3, sum(map(has_limit_word, names)))}"
    if any(abs(numbers[other] - numbers[statement]) == 1 for other in others):
        yield "consecutive"


@remembered
def _constants_around(tree: Tree) -> dict[ast.AST, list[ast.AST]]:
    order = list(constants.whole_numbers(tree))
    return {
        statement: order[max(0, place - 3) : place] + order[place + 1 : place + 4]
        for place, statement in enumerate(order)
    }
