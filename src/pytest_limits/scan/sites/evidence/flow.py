"""Evidence from what the code goes on to do: a guard's branch, a loop's body, a variable's uses."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from pytest_limits.scan.sites import bindings, outcome, syntax
from pytest_limits.scan.sites.evidence import neighbours, spelling
from pytest_limits.scan.sites.evidence.context import UseStep, of_path, steps
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree, assigned_name
from pytest_limits.scan.sites.value import Value
from pytest_limits.scan.sites.walk import FUNCTIONS, descendants

MAX_STATEMENTS = 3
MAX_NODES = 60

_LOOP_SIGNS = (ast.Break, ast.Return, ast.Try, ast.Continue, ast.Await, ast.Raise, ast.Yield)


def evidence(tree: Tree, site: Site, value: Value, main: Value) -> Iterator[str]:
    parent, owner = tree.parents[value.node], tree.owner(value.node)
    match site.shape, parent, tree.parents[parent]:
        case "guard", ast.Compare() as comparison, _:
            yield from _of_branch(tree, comparison)
        case "retry" | "argument", _, ast.For() as loop:
            yield from _of_loop(tree, loop)
    if isinstance(owner, FUNCTIONS):
        if site.shape in ("guard", "slice", "clamp") and site.names:
            yield from _of_uses(tree, "subject", site.names[0], owner, parent)
        if site.shape in ("guard", "slice", "number", "budget") and main.number_or_zero > 2:
            yield from _of_repeats(tree, main.nodes[0], owner)
    if (binding := bindings.binding_of(tree, value.node)) and not binding.name.isupper():
        # The uses of the variable that takes it. Those of `self.size` are all over a class.
        within = tree.owner(owner) if isinstance(binding.target, ast.Attribute) else owner
        yield from _of_uses(tree, "used", binding.name, within, parent)


def fed_by(tree: Tree, value: Value) -> Sequence[str]:
    """For ``wait = 30``, the ``get`` and ``timeout`` of a later ``get(timeout=wait)``."""
    statement = tree.parents[value.node]
    name = assigned_name(statement)
    if not name or tree.is_named(statement):
        return ()
    names: set[str] = set()
    for node in tree.mentions(name, tree.owner(statement)):
        if (user := tree.parents[node]) is not statement:
            names.update(_last_names(islice(steps(tree, node), 2)))
        if isinstance(user, ast.Call) and tree.callee(user) in ("min", "max"):
            # The other names in `min(wait, remaining)`.
            names |= {last_name(tree, argument) for argument in user.args} - {name, ""}
    return sorted(names) or ()


def _last_names(path: Iterable[UseStep]) -> list[str]:
    return [step.names[-1] for step in path if step.names]


def _of_branch(tree: Tree, comparison: ast.Compare) -> Iterator[str]:
    sense, statement, refusal, _ = outcome.outcome_of(tree, comparison)
    order = "matched" if isinstance(comparison.ops[0], ast.Eq | ast.NotEq) else "ordered"
    yield f"sense:{sense or 'unknown'}:{order}"
    actions: Sequence[ast.AST] = ()
    match statement:
        case ast.While():
            yield from _of_loop(tree, statement)
        case ast.If(_, body):
            yield from spelling.in_form("branch", _endings(tree, statement), order)
            actions = [refusal] if refusal else body[:MAX_STATEMENTS]
        case ast.IfExp(_, result):
            yield f"branch:{type(result).__name__.lower()}:{order}"
            actions = [result]
        case ast.Assert(_, ast.expr() as message):
            actions = [message]
    for action in actions:
        yield from _of_actions(tree, action)


def _endings(tree: Tree, statement: ast.If) -> Iterator[str]:
    """The kind of statement that a branch ends in, and "elif" if it is one of a chain."""
    if statement.body:
        yield type(statement.body[-1]).__name__.lower()
    is_elif = getattr(tree.parents[statement], "orelse", None) == [statement]
    if is_elif or list(map(type, statement.orelse)) == [ast.If]:
        yield "elif"


def _of_actions(tree: Tree, statement: ast.AST) -> Iterator[str]:
    for node in descendants(statement, MAX_NODES):
        if text := syntax.text_of(node):
            yield from neighbours.words_in("message", text)
            if "..." in text or "…" in text:
                yield "does:ellipsis"
        elif isinstance(node, ast.Call):
            yield from spelling.of_words("does", tree.callee(node))
        elif isinstance(node, ast.Slice):
            yield "does:slice"


def _of_loop(tree: Tree, loop: ast.For | ast.While) -> Iterator[str]:
    nodes = list(chain.from_iterable(map(tree.inside, loop.body)))
    kinds = set(map(type, nodes))
    yield from (f"loop:{kind.__name__.lower()}" for kind in _LOOP_SIGNS if kind in kinds)
    for callee in sorted(set(map(tree.callee, nodes))):
        yield from (f"loop.calls:{group}" for group in spelling.classes_of(callee))
    if isinstance(loop, ast.For):
        variables = {node.id for node in nodes if isinstance(node, ast.Name)}
        yield f"counter:{'reads' if last_name(tree, loop.target) in variables else 'ignores'}"


def _of_uses(tree: Tree, kind: str, name: str, within: ast.AST, own: ast.AST) -> Iterator[str]:
    """What is done with a variable elsewhere in its function or class."""
    for node in tree.mentions(name, within):
        user = tree.parents[node]
        if not syntax.is_assigned_to(node):
            yield from _of_read(tree, kind, name, node) if user is not own else ()
        elif isinstance(user, ast.AugAssign):
            yield f"{kind}:changed-by-{type(user.op).__name__.lower()}"
        elif kind == "subject" and isinstance(source := getattr(user, "value", None), ast.expr):
            yield f"origin:{type(source).__name__.lower()}"
            yield from spelling.of_words("origin", tree.callee(source) or last_name(tree, source))


def _of_read(tree: Tree, kind: str, name: str, node: ast.AST) -> Iterator[str]:
    path = list(islice(steps(tree, node), 2))
    yield from of_path(kind, [step.use for step in path] or [""])
    if type(syntax.literal_of(getattr(tree.parents[node], "slice", None))) is int:
        yield f"{kind}:indexed"
    for other in _last_names(path):
        if other != name:
            yield from spelling.of_words(f"{kind}.with", other)
            yield from (f"{kind}.class:{group}" for group in spelling.classes_of(other))


def _of_repeats(tree: Tree, own: ast.AST, within: ast.AST) -> Iterator[str]:
    """``if len(text) > 80`` goes with ``text[:80]``, and ``if seconds < 60`` with ``/ 60``."""
    if type(number := syntax.literal_of(own)) is int:
        for node in tree.mentions(number, within):
            if node is not own:
                yield from (f"repeated:{step.use}" for step in islice(steps(tree, node), 1))
