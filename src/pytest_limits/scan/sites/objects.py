"""Named things that have limits inside them.

Such an object is a schema (``Team.parse(body)``), a limiter (``app.use(limiter)``) or a function
that checks its argument (``check_size(body)``). Its limits protect nothing where it is not used.
"""

import ast
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, has_limit_word, says, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import subjects
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.holding import name_for
from pytest_limits.scan.sites.site import ZONE
from pytest_limits.scan.sites.tree import Tree, dotted, remembered
from pytest_limits.scan.sites.value import Candidate, Value

_AROUND_AN_ARGUMENT = (ast.keyword, ast.Dict, ast.Call, ast.Attribute, ast.List, ast.Tuple)
_POLICIES_OF_VIEWS = frozenset({"pagination", "throttle"})
THROTTLER = "@nestjs/throttler.ThrottlerGuard"
"""It applies the rates that its module is given, in whatever file."""


def object_around(tree: Tree, candidate: Candidate, value: Value) -> str:
    """The name of the object that a site is part of, if any."""
    if candidate.shape == "guard":
        decides = candidate.stops or candidate.traits & Trait.DEFERRED
        scope = tree.scope(value.node) if decides else []
        return ".".join(scope) if scope and is_check(scope[-1]) else ""
    top = candidate.symbol.partition(".")[0]
    is_decorator = "class-validator" in tree.libraries and _is_in_a_field(tree, value.node)
    if candidate.shape == "schema" or is_decorator or top in _mounted_classes(tree):
        return top if top in tree.module_names else ""
    if (keys := _keys_around(tree, value.node))[1:] == ["DEFAULT_THROTTLE_RATES"]:
        return f"{ZONE}.{keys[0]}"
    if "@nestjs/throttler" in tree.libraries and _configures_throttler(tree, value.node):
        return f"{ZONE}.ThrottlerGuard"
    node = value.node
    while candidate.shape in ("argument", "mapping"):
        if type(tree.parents[node]) not in _AROUND_AN_ARGUMENT:
            break
        node = tree.parents[node]
    given = bindings_of(tree, node) if isinstance(node, ast.Call) else []
    names = [tree.callee(node), given[0].name] if given else []
    return name_for(tree, given[0]) if any(ends_in(name, words.LIMITERS) for name in names) else ""


def _is_in_a_field(tree: Tree, node: ast.AST) -> bool:
    return type(tree.holder(node)) is ast.Call and type(tree.owner(node)) is ast.ClassDef


def _configures_throttler(tree: Tree, node: ast.AST) -> bool:
    calls = tree.enclosing(node, ast.Call)
    return any(dotted(call.func).startswith("ThrottlerModule.") for call in calls)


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


@cache
def is_check(name: str) -> bool:
    """``check_size``, ``validateTitle``, ``can_invite``, ``is_rate_limited`` and the like."""
    first = "".join(words_of(name)[:1])
    is_a_question = first in ("has", "is") and has_limit_word(name)
    return first in words.CHECKS or first in words.PERMISSIONS or is_a_question
