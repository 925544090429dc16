"""The places where a value gets a name: assignments, parameters, keywords and keys."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pytest_limits.scan.sites import formulas, subjects, syntax
from pytest_limits.scan.sites.tree import Tree, assigned_name, remembered

BindingKind = Literal["module", "class", "field", "parameter", "local", "item"]
_BINDERS = {ast.Assign, ast.AnnAssign, ast.NamedExpr, ast.arguments, ast.For}
_PASSING_ON = {ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Await}


class Binding(NamedTuple):
    kind: BindingKind
    name: str
    value: ast.expr | None
    annotation: ast.expr | None
    statement: ast.AST
    target: ast.AST

    @property
    def is_named(self) -> bool:
        return self.kind in ("module", "class", "field")

    def symbol(self, tree: Tree) -> str:
        if self.is_named:
            return ".".join([*tree.scope(self.statement), self.name])
        subject = self.name if self.kind == "parameter" else subjects.subject_of(tree, self.target)
        return tree.inline(self.statement, subject)


def bindings(tree: Tree, node: ast.AST) -> Iterator[Binding]:
    match node:
        case ast.Assign():
            for target in node.targets:
                yield from _assigned(tree, node, target, node.value)
        case ast.AnnAssign() | ast.NamedExpr():
            yield from _assigned(tree, node, node.target, node.value)
        case ast.arguments():
            yield from _parameters(node)
        case ast.For(ast.Tuple() as target, ast.Tuple(rows) | ast.List(rows)):
            for row in rows:
                yield from _assigned(tree, node, target, row)
        case _ if assigned_name(node):
            yield from _assigned(tree, node, node.name, node.value)  # type: ignore[attr-defined]


def _parameters(node: ast.arguments) -> Iterator[Binding]:
    positional = [*node.posonlyargs, *node.args]
    missing = [None] * (len(positional) - len(node.defaults))
    defaults = [*missing, *node.defaults, *node.kw_defaults]
    for arg, default in zip([*positional, *node.kwonlyargs], defaults, strict=True):
        yield Binding("parameter", arg.arg, default, arg.annotation, node, arg)


def _assigned(tree: Tree, node: ast.AST, target: ast.expr, value: Any) -> Iterator[Binding]:
    annotation = node.annotation if isinstance(node, ast.AnnAssign) else None
    match target:
        case ast.Name(name):
            kind = _kind(tree.owner(node), node, bool(annotation) and not name.isupper())
            yield Binding(kind, name, value, annotation, node, target)
        case ast.Tuple(targets) | ast.List(targets):
            for part, item in _unpacked(targets, syntax.items_of(value)):
                yield from _assigned(tree, node, part, item)
        case ast.Attribute(_, name):
            yield Binding("local", name, value, annotation, node, target)
        case ast.Subscript(_, index) if subjects.key_of(index):
            yield Binding("item", subjects.key_of(index), value, annotation, node, target)


def _kind(owner: ast.AST, statement: ast.AST, is_field: bool) -> BindingKind:
    if type(statement) in (ast.For, ast.NamedExpr):
        return "local"
    if isinstance(owner, ast.ClassDef):
        return "field" if is_field else "class"
    return "module" if isinstance(owner, ast.Module) else "local"


def _unpacked(targets: list[ast.expr], items: list[ast.expr]) -> list[tuple[ast.expr, ast.expr]]:
    """Pair targets with values from both ends, as far as the first star on either side."""
    pairs: dict[ast.expr, ast.expr] = {}
    for step in (1, -1):
        for target, item in zip(targets[::step], items[::step], strict=False):
            if ast.Starred in (type(target), type(item)):
                break
            pairs[target] = item
    return list(pairs.items())


def outermost(tree: Tree, node: ast.AST) -> ast.AST:
    """Climb to the expression that still stands for the same quantity as this one."""
    if not _passes_on(tree, tree.parents[node], node):
        return node
    known, climbed = tree.answers[outermost], []
    while node not in known and _passes_on(tree, tree.parents[node], node):
        climbed.append(node)
        node = tree.parents[node]
    top: ast.AST = known.get(node, node)
    known.update(dict.fromkeys(climbed, top))
    return top


def _passes_on(tree: Tree, parent: ast.AST, node: ast.AST) -> bool:
    if type(parent) is ast.Call:
        is_clamped = tree.callee(parent) in ("min", "max") and node in parent.args
        return is_clamped or formulas.converted(tree, parent) is node
    if type(parent) is ast.IfExp:
        return node is not parent.test
    return type(parent) in _PASSING_ON


def bindings_of(tree: Tree, value: ast.AST) -> list[Binding]:
    """The names that are given exactly this expression. ``A = B = 7`` has two."""
    holder = tree.parents[value]
    while type(holder) is ast.Tuple or type(holder) is ast.List:
        holder = tree.parents[holder]
    return _by_value(tree, holder).get(value, []) if type(holder) in _BINDERS else []


@remembered
def _by_value(tree: Tree, statement: ast.AST) -> dict[ast.AST | None, list[Binding]]:
    by_value: dict[ast.AST | None, list[Binding]] = defaultdict(list)
    for binding in bindings(tree, statement):
        by_value[binding.value].append(binding)
    return by_value


def binding_of(tree: Tree, node: ast.AST) -> Binding | None:
    """The assignment or parameter that takes this expression's value."""
    given = bindings_of(tree, outermost(tree, node))
    return given[0] if given else None


def named_symbol(tree: Tree, node: ast.AST, *keys: str) -> str:
    """The constant or field that takes this expression's value, then the keys. Otherwise ""."""
    binding = binding_of(tree, node)
    return ".".join([binding.symbol(tree), *keys]) if binding and binding.is_named else ""


def symbol_of(tree: Tree, node: ast.AST, subject: str) -> str:
    return named_symbol(tree, node) or tree.inline(node, subject)


def destination(tree: Tree, node: ast.AST) -> str:
    """The name under which an expression's value ends up, or ""."""
    value = outermost(tree, node)
    if given := bindings_of(tree, value):
        return given[0].name
    match parent := tree.parents[value]:
        case ast.Dict():
            return subjects.key_of(tree.key_for(parent, value))
        case ast.Return() if isinstance(owner := tree.owner(parent), syntax.Function):
            return owner.name
        case ast.Call(function, arguments) if value in arguments:
            return subjects.last_name(tree, function)
    return syntax.keyword_name(parent)
