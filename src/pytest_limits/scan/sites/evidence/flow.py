"""Evidence from what the code goes on to do: a guard's branch, a loop's body, a variable's uses."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from itertools import islice

from pytest_limits.scan.sites.bindings import binding_of
from pytest_limits.scan.sites.evidence.context import steps
from pytest_limits.scan.sites.evidence.neighbours import words_in
from pytest_limits.scan.sites.evidence.spelling import classes_of, of_words
from pytest_limits.scan.sites.outcome import outcome_of
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree, assigned_name, text_of
from pytest_limits.scan.sites.value import Value
from pytest_limits.scan.sites.walk import FUNCTIONS, descendants

MAX_STATEMENTS = 3
MAX_NODES = 60

_LOOP_SIGNS = (ast.Break, ast.Return, ast.Try, ast.Continue, ast.Await, ast.Raise, ast.Yield)


def evidence(tree: Tree, site: Site, value: Value, main: Value) -> Iterator[str]:
    parent, owner = tree.parents[value.node], tree.owner(value.node)
    if site.shape == "guard" and isinstance(parent, ast.Compare):
        yield from _of_branch(tree, parent)
    elif isinstance(loop := tree.parents[parent], ast.For) and site.shape in ("retry", "argument"):
        yield from _of_loop(tree, loop)
    if isinstance(owner, FUNCTIONS):
        if site.shape in ("guard", "slice", "clamp") and site.names:
            yield from _of_uses(tree, "subject", site.names[0], owner, parent)
        if site.shape in ("guard", "slice", "number", "budget") and (main.number or 0) > 2:
            yield from _of_repeats(tree, main, owner)
    if (binding := binding_of(tree, value.node)) and not binding.name.isupper():
        if isinstance(binding.target, ast.Attribute) and owner is not tree.root:
            owner = tree.owner(owner)
        yield from _of_uses(tree, "used", binding.name, owner, parent)


def fed_by(tree: Tree, value: Value) -> Sequence[str]:
    """For ``wait = 30``, the ``get`` and ``timeout`` of a later ``get(timeout=wait)``."""
    statement = tree.parents[value.node]
    name = assigned_name(statement)
    if not name or tree.is_named(statement):
        return ()
    reads = [
        at for at in tree.mentions(name, tree.owner(statement)) if tree.parents[at] is not statement
    ]
    path = (step for node in reads for step in islice(steps(tree, node), 2))
    calls = (call for node in reads if isinstance(call := tree.parents[node], ast.Call))
    clamps = (call for call in calls if tree.callee(call) in ("min", "max"))
    clamped = {last_name(tree, each) for call in clamps for each in call.args} - {name, ""}
    return sorted(clamped.union(*(step.names[-1:] for step in path))) or ()


def _of_branch(tree: Tree, comparison: ast.Compare) -> Iterator[str]:
    sense, statement, refusal = outcome_of(tree, comparison)
    order = "matched" if isinstance(comparison.ops[0], ast.Eq | ast.NotEq) else "ordered"
    yield f"sense:{sense or 'unknown'}:{order}"
    if isinstance(statement, ast.While):
        yield from _of_loop(tree, statement)
    elif isinstance(statement, ast.If | ast.IfExp):
        body = statement.body if isinstance(statement, ast.If) else [statement.body]
        yield from (f"branch:{type(each).__name__.lower()}:{order}" for each in body[-1:])
        if isinstance(statement, ast.If) and _is_chained(tree, statement):
            yield f"branch:elif:{order}"
        for each in [refusal] if refusal else body[:MAX_STATEMENTS]:
            yield from _of_actions(tree, each)
    elif refusal:
        yield from _of_actions(tree, getattr(refusal, "msg", None) or ast.Pass())


def _is_chained(tree: Tree, statement: ast.If) -> bool:
    is_elif = getattr(tree.parents[statement], "orelse", None) == [statement]
    return is_elif or [type(each) for each in statement.orelse] == [ast.If]


def _of_actions(tree: Tree, statement: ast.AST) -> Iterator[str]:
    for node in descendants(statement, MAX_NODES):
        if text := text_of(node):
            yield from words_in("message", text)
            yield from ["does:ellipsis"] * ("..." in text or "…" in text)
        elif isinstance(node, ast.Call):
            yield from of_words("does", tree.callee(node))
        elif isinstance(node, ast.Slice):
            yield "does:slice"


def _of_loop(tree: Tree, loop: ast.For | ast.While) -> Iterator[str]:
    nodes = [node for statement in loop.body for node in tree.inside(statement)]
    kinds = set(map(type, nodes))
    yield from (f"loop:{kind.__name__.lower()}" for kind in _LOOP_SIGNS if kind in kinds)
    callees = {tree.callee(node) for node in nodes if isinstance(node, ast.Call)}
    yield from (f"loop.calls:{each}" for name in sorted(callees) for each in classes_of(name))
    if isinstance(loop, ast.For):
        variable = last_name(tree, loop.target)
        is_read = any(isinstance(node, ast.Name) and node.id == variable for node in nodes)
        yield f"counter:{'reads' if is_read else 'ignores'}"


def _of_uses(tree: Tree, kind: str, name: str, within: ast.AST, own: ast.AST) -> Iterator[str]:
    """What is done with a variable elsewhere in its function or class."""
    for node in tree.mentions(name, within):
        parent = tree.parents[node]
        if type(getattr(node, "ctx", None)) is ast.Store:
            yield from _of_origin(tree, kind, parent)
        elif parent is not own:
            path = list(islice(steps(tree, node), 2))
            yield from (f"{kind}:{'>'.join(step.use for step in path[:end])}" for end in (1, 2))
            if (
                isinstance(parent, ast.Subscript)
                and type(getattr(parent.slice, "value", "")) is int
            ):
                yield f"{kind}:indexed"
            for other in (each for step in path for each in step.names[-1:] if each != name):
                yield from of_words(f"{kind}.with", other)
                yield from (f"{kind}.class:{each}" for each in classes_of(other))


def _of_origin(tree: Tree, kind: str, statement: ast.AST) -> Iterator[str]:
    if isinstance(statement, ast.AugAssign):
        yield f"{kind}:changed-by-{type(statement.op).__name__.lower()}"
    elif kind == "subject" and isinstance(source := getattr(statement, "value", None), ast.expr):
        yield f"origin:{type(source).__name__.lower()}"
        yield from of_words("origin", tree.callee(source) or last_name(tree, source))


def _of_repeats(tree: Tree, value: Value, within: ast.AST) -> Iterator[str]:
    """``if len(text) > 80`` goes with ``text[:80]``, and ``if seconds < 60`` with ``/ 60``."""
    own = value.claims[0] if value.claims else None
    if isinstance(own, ast.Constant) and type(own.value) is int and own.value < 2**64:
        for node in tree.mentions(str(own.value), within):
            if node is not own:
                yield from (f"repeated:{step.use}" for step in islice(steps(tree, node), 1))
