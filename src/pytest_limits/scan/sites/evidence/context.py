"""Evidence from climbing from a number to its statement, and from the definitions around that."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pytest_limits.figures.names import words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.calls import slot_of
from pytest_limits.scan.sites.evidence.spelling import classes_of, of_words
from pytest_limits.scan.sites.formulas import converted
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import is_clock, key_name, last_name, names_in
from pytest_limits.scan.sites.tree import Function, Tree

MAX_STEPS = 4

_TELLING = (
    Trait.DECLARED | Trait.SMALL | Trait.TECHNICAL | Trait.NUMBERED | Trait.COMPUTED
    | Trait.BOUNDED | Trait.KNOWN_LIMIT
)  # fmt: skip


class UseStep(NamedTuple):
    """One use that a value is put to, and the names of whatever else takes part in it."""

    use: str
    names: list[str]


def evidence(tree: Tree, site: Site, node: ast.AST, form: str) -> Iterator[str]:
    path = list(islice(steps(tree, node), MAX_STEPS))
    uses = [step.use for step in path]
    for length in range(1, len(uses) + 1):
        yield f"path:{'>'.join(uses[:length])}"
    yield from (f"within:{use}:{form}" for use in uses[1:])
    for distance, (use, names) in enumerate(path):
        kind = "near" if distance < 2 else "far"
        for name in names[-2:]:
            yield from of_words(f"{kind}.{'callee' if use.startswith('call') else 'name'}", name)
            yield from (f"{kind}.class:{each}:{form}" for each in classes_of(name))
        if names and use.startswith("call"):
            yield f"callee:{'_'.join(words_of(names[-1]))}:{use if not distance else form}"
    yield from _of_definitions(tree, node)
    yield from (f"trait:{str(each.name).lower()}:{form}" for each in Trait(site.traits) & _TELLING)


def steps(tree: Tree, node: ast.AST) -> Iterator[UseStep]:
    for parent in tree.ancestors(node):
        if converted(tree, parent) is not node and (step := _step(tree, node, parent)):
            yield step
        if isinstance(parent, ast.stmt | ast.arguments):
            return
        node = parent


def _step(tree: Tree, node: ast.AST, parent: ast.AST) -> UseStep | None:
    match parent:
        case ast.Call():
            return _into_call(tree, node, parent)
        case ast.keyword(name):
            return UseStep("keyword", [name or ""])
        case ast.Attribute(_, name):
            return UseStep("receiver", [name])
        case ast.Dict():
            key = tree.key_for(parent, node)
            return UseStep("value", [key_name(tree, key)]) if key else UseStep("key", [])
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr() | ast.arguments():
            given = bindings_of(tree, node)[:1]
            return UseStep(given[0].kind, [given[0].name]) if given else UseStep("assigned", [])
    return _into_operation(tree, node, parent)


def _into_call(tree: Tree, node: ast.AST, call: ast.Call) -> UseStep | None:
    if node is call.func:
        return None
    slot = -1 if isinstance(node, ast.keyword) else slot_of(call, node)
    place = f"{min(slot, 3)}" if isinstance(slot, int) and slot >= 0 else ""
    return UseStep(f"call{place}", [*names_in(tree, call.func)[-2:-1], tree.callee(call)])


def _into_operation(tree: Tree, node: ast.AST, parent: ast.AST) -> UseStep | None:
    use = type(parent).__name__.lower()
    other: ast.AST | None = None
    match parent:
        case ast.BinOp(left, operator, right):
            use, other = type(operator).__name__.lower(), right if node is left else left
        case ast.Compare(left, [operator, *_], [right, *_]):
            is_order = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
            use, other = "ordered" if is_order else "matched", right if node is left else left
        case ast.BoolOp(joiner, [other, *_]) | ast.AugAssign(other, joiner):
            use += f"-{type(joiner).__name__.lower()}"
        case ast.Subscript(other) | ast.For(other) | ast.comprehension(other):
            pass
        case ast.Slice(lower):
            use = "from" if node is lower else "to"
        case ast.Await() | ast.UnaryOp() | ast.JoinedStr():
            return None
    other = None if other is node else other
    return UseStep(use + _kind_of(tree, other), names_in(tree, other))


def _kind_of(tree: Tree, node: ast.AST | None) -> str:
    """What sort of thing the other operand is, where its syntax shows that."""
    if node is None:
        return ""
    if tree.callee(node) == "len" or getattr(node, "attr", "") == "length":
        return "-length"
    if isinstance(node, ast.BinOp):
        return "-elapsed" if is_clock(tree, node.left) or is_clock(tree, node.right) else "-formula"
    if isinstance(node, ast.Constant | ast.JoinedStr | ast.List):
        return "-literal"
    is_indexed = isinstance(node, ast.Subscript) and not last_name(tree, node.slice)
    return "-clock" if is_clock(tree, node) else "-item" if is_indexed else ""


def _of_definitions(tree: Tree, node: ast.AST) -> Iterator[str]:
    in_function = False
    for each in tree.ancestors(node):
        if isinstance(each, ast.ClassDef):
            kind = "owner" if in_function else "member"
            for name in (each.name, *(last_name(tree, base) for base in each.bases)):
                yield from of_words(kind, name)
                yield from (f"{kind}.class:{found}" for found in classes_of(name))
            return
        if not in_function and isinstance(each, Function) and each.name:
            in_function = True
            yield from of_words("function", each.name)
            yield from (f"function.class:{kind}" for kind in classes_of(each.name))
        elif not in_function and isinstance(each, ast.ExceptHandler | ast.While | ast.For):
            yield f"inside:{type(each).__name__.lower()}"
