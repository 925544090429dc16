"""Evidence from climbing from a number to its statement, and from the definitions around that."""

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pytest_limits.figures.names import words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import bindings, calls, formulas, subjects, syntax
from pytest_limits.scan.sites.evidence.spelling import classes_of, in_form, of_name, of_words
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.tree import Tree

MAX_STEPS = 4

_TELLING = list(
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
    yield from of_path("path", uses)
    yield from in_form("within", uses[1:], form)
    for distance, step in enumerate(path):
        yield from _of_step(step, distance, form)
    yield from _of_definitions(tree, node)
    for trait in filter(site.has, _TELLING):
        yield f"trait:{str(trait.name).lower()}:{form}"


def of_path(kind: str, uses: list[str]) -> list[str]:
    """Every beginning of a path: ``path:keyword``, ``path:keyword>call``."""
    return [f"{kind}:{'>'.join(uses[: last + 1])}" for last in range(len(uses))]


def _of_step(step: UseStep, distance: int, form: str) -> Iterator[str]:
    use, names = step
    kind, is_call = "near" if distance < 2 else "far", use.startswith("call")
    for name in names[-2:]:
        yield from of_words(f"{kind}.{'callee' if is_call else 'name'}", name)
        yield from in_form(f"{kind}.class", classes_of(name), form)
    if is_call:
        yield f"callee:{'_'.join(words_of(names[-1]))}:{form if distance else use}"


def steps(tree: Tree, node: ast.AST) -> Iterator[UseStep]:
    for parent in tree.ancestors(node):
        if formulas.converted(tree, parent) is not node and (step := _step(tree, node, parent)):
            yield step
        if isinstance(parent, ast.stmt | ast.arguments):
            return
        node = parent


def _step(tree: Tree, node: ast.AST, parent: ast.AST) -> UseStep | None:
    match parent:
        case ast.Call(function) if node is not function:
            slot = -1 if isinstance(node, ast.keyword) else calls.slot_of(tree, parent, node)
            place = f"{min(slot, 3)}" if isinstance(slot, int) and slot >= 0 else ""
            return UseStep(f"call{place}", subjects.callee_names(tree, parent))
        case ast.keyword():
            return UseStep("keyword", [syntax.keyword_name(parent)])
        case ast.Attribute(_, name):
            return UseStep("receiver", [name])
        case ast.Dict():
            key = tree.key_for(parent, node)
            return UseStep("value", [subjects.key_name(key)]) if key else UseStep("key", [])
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr() | ast.arguments():
            given = bindings.bindings_of(tree, node)[:1]
            return UseStep(given[0].kind, [given[0].name]) if given else UseStep("assigned", [])
        case ast.Call() | ast.Await() | ast.UnaryOp() | ast.JoinedStr():
            return None
    use, operands = _operation(node, parent)
    other = next((operand for operand in operands if operand is not node), None)
    return UseStep(use + _kind_of(tree, other) if other else use, subjects.names_in(tree, other))


def _operation(node: ast.AST, parent: ast.AST) -> tuple[str, list[ast.expr]]:
    """What the parent does with a node, and the operands that may say what for."""
    use = type(parent).__name__.lower()
    match parent:
        case ast.BinOp(left, operator, right):
            return type(operator).__name__.lower(), [left, right]
        case ast.Compare(left, [relation, *_], [right, *_]):
            return "ordered" if isinstance(relation, syntax.Ordering) else "matched", [left, right]
        case ast.BoolOp(joiner, [first, *_]) | ast.AugAssign(first, joiner):
            return f"{use}-{type(joiner).__name__.lower()}", [first]
        case ast.Subscript(first) | ast.For(first) | ast.comprehension(first):
            return use, [first]
        case ast.Slice(lower):
            return "from" if node is lower else "to", []
    return use, []


def _kind_of(tree: Tree, node: ast.AST) -> str:
    """What sort of thing the other operand is, where its syntax shows that."""
    match node:
        case ast.BinOp():
            return "-elapsed" if subjects.has_clock(tree, node) else "-formula"
        case ast.Constant() | ast.JoinedStr() | ast.List():
            return "-literal"
        case ast.Subscript(_, index) if not subjects.last_name(tree, index):
            return "-item"
    if tree.callee(node) == "len" or getattr(node, "attr", "") == "length":
        return "-length"
    return "-clock" if subjects.is_clock(tree, node) else ""


def _of_definitions(tree: Tree, node: ast.AST) -> Iterator[str]:
    """The loops and handlers up to the nearest function, that function, and the nearest class."""
    for parent in tree.ancestors(node):
        match parent:
            case ast.ClassDef():
                yield from _of_class(tree, "member", parent)
                return
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) if name:
                yield from of_name("function", name)
                if owner := next(tree.enclosing(parent, ast.ClassDef), None):
                    yield from _of_class(tree, "owner", owner)
                return
            case ast.ExceptHandler() | ast.While() | ast.For():
                yield f"inside:{type(parent).__name__.lower()}"


def _of_class(tree: Tree, kind: str, node: ast.ClassDef) -> Iterator[str]:
    yield from of_name(kind, node.name)
    for base in node.bases:
        yield from of_name(kind, subjects.last_name(tree, base))
