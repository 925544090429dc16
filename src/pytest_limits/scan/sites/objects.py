"""Named things that have limits inside them.

Such an object is a schema (``Team.parse(body)``), a limiter (``app.use(limiter)``) or a function
that checks its argument (``check_size(body)``). Its limits protect nothing where it is not used.
"""

import ast

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, says, words_of
from pytest_limits.scan.sites import subjects
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.holding import name_for
from pytest_limits.scan.sites.site import ZONE
from pytest_limits.scan.sites.tree import Tree, dotted, remembered
from pytest_limits.scan.sites.value import Candidate, Value

_AROUND_AN_ARGUMENT = (ast.keyword, ast.Dict, ast.Call, ast.Attribute, ast.List, ast.Tuple)
_POLICIES_OF_VIEWS = frozenset({"pagination", "throttle"})


def object_around(tree: Tree, candidate: Candidate, value: Value) -> str:
    """The name of the object that a site is part of, if any."""
    if candidate.shape == "guard":
        scope = tree.scope(value.node) if candidate.stops else []
        return ".".join(scope) if scope and is_check(scope[-1]) else ""
    top = candidate.symbol.partition(".")[0]
    if candidate.shape == "schema" or top in _mounted_classes(tree):
        return top if top in tree.module_names else ""
    if (keys := _keys_around(tree, value.node))[1:] == ["DEFAULT_THROTTLE_RATES"]:
        return f"{ZONE}.{keys[0]}"
    node = value.node
    while candidate.shape in ("argument", "mapping"):
        if type(tree.parents[node]) not in _AROUND_AN_ARGUMENT:
            break
        node = tree.parents[node]
    given = bindings_of(tree, node) if isinstance(node, ast.Call) else []
    names = [tree.callee(node), given[0].name] if given else []
    return name_for(tree, given[0]) if any(ends_in(name, words.LIMITERS) for name in names) else ""


@remembered
def _mounted_classes(tree: Tree) -> set[str]:
    classes = (node for node in tree.root.body if isinstance(node, ast.ClassDef))
    return {
        node.name for node in classes if says(" ".join(map(dotted, node.bases)), _POLICIES_OF_VIEWS)
    }


def _keys_around(tree: Tree, node: ast.AST) -> list[str]:
    """Its own key in a mapping, and then that mapping's."""
    keys: list[str] = []
    while len(keys) < 2 and type(mapping := tree.parents[node]) is ast.Dict:
        keys.append(subjects.key_of(tree.key_for(mapping, node)))
        node = mapping
    return keys


def is_check(name: str) -> bool:
    """``check_size``, ``validateTitle`` and the like."""
    return not words.CHECKS.isdisjoint(words_of(name)[:1])
