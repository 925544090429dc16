"""How far a figure reaches around one of its numbers: the 15 in ``15 * 60`` is not alone."""

from __future__ import annotations

import ast

from pytest_limits.figures.names import looks_constant
from pytest_limits.scan.sites.formulas import UNARY, converted, duration_items, is_collection
from pytest_limits.scan.sites.tree import Tree, dotted, text_of


def whole_value(tree: Tree, node: ast.AST) -> ast.AST:
    """The largest expression around a number that is still one written-out value."""
    while True:
        parent = tree.parents[node]
        if type(parent) is ast.keyword or getattr(parent, "attr", "") == "total_seconds":
            parent = tree.parents[parent]
        if not _extends(tree, parent, node):
            return node
        node = parent


def _extends(tree: Tree, parent: ast.AST, node: ast.AST) -> bool:
    match parent:
        case ast.IfExp(test):
            return node is not test
        case ast.Tuple() | ast.List():
            return _is_series(tree, parent)
        case ast.Call() | ast.Attribute() if inner := converted(tree, parent):
            return inner is node
    return type(parent) in (ast.BinOp, ast.UnaryOp, ast.Call) and is_written(tree, parent)


def is_written(tree: Tree, root: ast.AST) -> bool:
    """Whether an expression is arithmetic on numbers and constants alone."""
    known, stack = tree.written, [root]
    while root not in known:
        node = stack[-1]
        operands = _operands(tree, node)
        if operands is None or any(known.get(each) is False for each in operands):
            known[stack.pop()] = False
        elif waiting := [each for each in operands if each not in known]:
            stack.append(waiting[-1])
        else:
            known[stack.pop()] = True
    return known[root]


def _operands(tree: Tree, node: ast.AST) -> list[ast.expr] | None:
    """What a piece of arithmetic is made of. None if it is no arithmetic."""
    if inner := converted(tree, node):
        return [] if text_of(inner) else [inner]
    match node:
        case ast.Constant(value):
            return [] if type(value) in (int, float) else None
        case ast.Name() | ast.Attribute():
            name = dotted(node)
            return (
                [] if name[0] != "?" and (looks_constant(name) or name == "sys.maxsize") else None
            )
        case ast.BinOp(left, _, right):
            return [left, right]
        case ast.UnaryOp(operator, operand) if type(operator) in UNARY:
            return [operand]
        case ast.IfExp(_, body, otherwise):
            return [body, otherwise]
        case ast.Call(_, [_, _] as given) if tree.callee(node) == "pow":
            return given
        case ast.Call():
            return [item for _, item in duration_items(tree, node)] or None
    return None


def _is_series(tree: Tree, node: ast.Tuple | ast.List) -> bool:
    """``(3, 30)`` is one value. A pair such as ``("rows", 50)`` is not, nor what is unpacked."""
    if node not in tree.series:
        parent = tree.parents[node]
        holder = tree.parents[parent] if isinstance(parent, ast.Tuple | ast.List) else None
        is_unpacked = (
            isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple | ast.List)
        ) or (isinstance(holder, ast.For) and isinstance(holder.target, ast.Tuple))
        is_index = isinstance(parent, ast.Subscript) and node is parent.slice
        tree.series[node] = not (is_unpacked or is_index or any(map(_is_text, node.elts)))
    return tree.series[node]


def _is_text(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple | ast.List):
        return any(map(_is_text, node.elts))
    return is_collection(node)
