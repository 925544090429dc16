"""The places where a value gets a name: assignments, parameters, keywords and keys."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pytest_limits.figures import address
from pytest_limits.sweep.keys import scaled
from pytest_limits.sweep.python.module import Function, Module, assigned_name
from pytest_limits.sweep.python.subjects import key_of, names_in, subject_of
from pytest_limits.sweep.python.values import Read, converted, read

Kind = Literal["module", "class", "field", "parameter", "local", "item"]


class Binding(NamedTuple):
    kind: Kind
    name: str
    value: ast.expr | None
    annotation: ast.expr | None
    statement: ast.AST
    target: ast.AST

    @property
    def is_named(self) -> bool:
        return self.kind in ("module", "class", "field")

    def symbol(self, module: Module) -> str:
        if self.is_named:
            return ".".join([*module.scope(self.statement), self.name])
        subject = self.name if self.kind == "parameter" else subject_of(self.target)
        return module.inline(self.statement, subject)


def bindings(module: Module, node: ast.AST) -> Iterator[Binding]:
    match node:
        case ast.arguments():
            yield from _parameters(node)
        case ast.AnnAssign(target, annotation, value):
            yield from _assigned(module, node, target, value, annotation)
        case ast.Assign(targets, value):
            for each in targets:
                yield from _assigned(module, node, each, value, None)
        case ast.For(ast.Tuple() as target, ast.Tuple(rows) | ast.List(rows)):
            for row in rows:
                yield from _assigned(module, node, target, row, None)
        case _ if assigned_name(node):
            yield from _assigned(module, node, node.name, node.value, None)  # type: ignore[attr-defined]


def _parameters(node: ast.arguments) -> Iterator[Binding]:
    positional = [*node.posonlyargs, *node.args]
    missing = [None] * (len(positional) - len(node.defaults))
    defaults = [*missing, *node.defaults, *node.kw_defaults]
    for each, default in zip([*positional, *node.kwonlyargs], defaults, strict=True):
        yield Binding("parameter", each.arg, default, each.annotation, node, each)


def _assigned(
    module: Module,
    statement: ast.AST,
    target: ast.expr,
    value: ast.expr | None,
    annotation: ast.expr | None,
) -> Iterator[Binding]:
    kind: Kind
    match target:
        case ast.Tuple(targets) | ast.List(targets):
            if isinstance(value, ast.Tuple | ast.List):
                for each, item in _unpacked(targets, value.elts):
                    yield from _assigned(module, statement, each, item, None)
            return
        case ast.Name(name):
            owner = module.owner(statement)
            is_global = isinstance(owner, ast.Module) and not isinstance(statement, ast.For)
            kind = "module" if is_global else "local"
            if isinstance(owner, ast.ClassDef):
                kind = "field" if annotation and not name.isupper() else "class"
        case ast.Attribute(_, name):
            kind = "local"
        case ast.Subscript(_, index) if key_of(index):
            kind, name = "item", key_of(index)
        case _:
            return
    yield Binding(kind, name, value, annotation, statement, target)


def _unpacked(targets: list[ast.expr], items: list[ast.expr]) -> list[tuple[ast.expr, ast.expr]]:
    """Pair targets with values from both ends, as far as the first star on either side."""
    pairs: dict[ast.expr, ast.expr] = {}
    for step in (1, -1):
        for target, item in zip(targets[::step], items[::step], strict=False):
            if isinstance(target, ast.Starred) or isinstance(item, ast.Starred):
                break
            pairs[target] = item
    return list(pairs.items())


def outermost(module: Module, node: ast.AST) -> ast.AST:
    """Climb to the expression that still stands for the same quantity as this one."""
    climbed = []
    while node not in module.outermost and _passes_on(module, module.parents[node], node):
        climbed.append(node)
        node = module.parents[node]
    top = module.outermost.get(node, node)
    module.outermost.update(dict.fromkeys(climbed, top))
    return top


def _passes_on(module: Module, parent: ast.AST, node: ast.AST) -> bool:
    if isinstance(parent, ast.Call):
        is_clamped = module.callee(parent) in ("min", "max") and node in parent.args
        return is_clamped or converted(module, parent) is node
    if isinstance(parent, ast.IfExp):
        return node is not parent.test
    return isinstance(parent, ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Await)


def binding_of(module: Module, node: ast.AST) -> Binding | None:
    """The assignment or parameter that takes this expression's value."""
    value = outermost(module, node)
    holder = module.parents[value]
    if isinstance(holder, ast.Tuple):
        holder = module.parents[holder]
    return next((each for each in bindings(module, holder) if each.value is value), None)


def symbol_of(module: Module, node: ast.AST, subject: str) -> str:
    """The constant or field that takes this expression's value, or else an inline symbol."""
    binding = binding_of(module, node)
    return binding.symbol(module) if binding and binding.is_named else module.inline(node, subject)


def destination(module: Module, node: ast.AST) -> str:
    """The name under which an expression's value ends up, or ""."""
    if binding := binding_of(module, node):
        return binding.name
    value = outermost(module, node)
    match module.parents[value]:
        case ast.keyword(name):
            return name or ""
        case ast.Dict() as mapping:
            return key_of(module.key_for(mapping, value))
        case ast.Return() as statement:
            function = module.owner(statement)
            return function.name if isinstance(function, Function) else ""
        case ast.Call(function, arguments) if value in arguments:
            return address.subject(names_in(function)[-1:], "")
    return ""


def with_units(module: Module, lookup: ast.AST, default: Read) -> Read:
    """Multiply a lookup's default by the units that its result is multiplied by."""
    node = lookup
    while True:
        parent = module.parents[node]
        if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Mult):
            factor = read(module, parent.right if node is parent.left else parent.left)
            product = scaled(default, factor) if module.claimed.isdisjoint(factor.claims) else None
            if product is None:
                return default
            default = product
        elif not isinstance(parent, ast.BoolOp) and converted(module, parent) is not node:
            return default
        node = parent
