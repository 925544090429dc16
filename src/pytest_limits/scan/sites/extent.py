"""How far a figure reaches around one of its numbers: the 15 in ``15 * 60`` is not alone."""

import ast

from pytest_limits.scan.sites import formulas
from pytest_limits.scan.sites.formulas import converted, is_constant_name
from pytest_limits.scan.sites.syntax import TupleOrList, is_number, name_of, text_of
from pytest_limits.scan.sites.tree import Tree, dotted, remembered


def whole_value(tree: Tree, node: ast.AST) -> ast.AST:
    """The largest expression around a number that is still one written-out value."""
    while True:
        parent = tree.holder(node)
        if name_of(parent) == "total_seconds":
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
    known: dict[ast.AST, bool] = tree.answers[is_written]
    stack = [root]
    while root not in known:
        operands = _operands(tree, stack[-1])
        if operands is None or False in map(known.get, operands):
            known[stack.pop()] = False
        elif waiting := [operand for operand in operands if operand not in known]:
            stack.append(waiting[-1])
        else:
            known[stack.pop()] = True
    return known[root]


def _operands(tree: Tree, node: ast.AST) -> list[ast.expr] | None:
    """What a piece of arithmetic is made of. None if it is no arithmetic."""
    if inner := converted(tree, node):
        return [] if text_of(inner) else [inner]
    match node:
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return [left, right]
        case ast.UnaryOp(operator, operand) if type(operator) in formulas.UNARY:
            return [operand]
        case ast.Call(_, [_, _] as given) if tree.callee(node) == "pow":
            return given
        case ast.Call():
            return [item for _, item in formulas.duration_items(tree, node)] or None
    is_leaf = is_number(node) or is_constant_name(name := dotted(node)) or name == "sys.maxsize"
    return [] if is_leaf else None


@remembered
def _is_series(tree: Tree, node: TupleOrList) -> bool:
    """``(3, 30)`` is one value. A pair such as ``("rows", 50)`` is not, nor what is unpacked."""
    match parent := tree.parents[node], tree.parents[parent]:
        case ast.Assign([ast.Tuple() | ast.List(), *_]), _:
            return False
        case ast.Tuple() | ast.List(), ast.For(ast.Tuple()):
            return False
        case ast.Subscript(_, index), _ if index is node:
            return False
    return not _holds_text(node)


def _holds_text(node: ast.expr) -> bool:
    if isinstance(node, TupleOrList):
        return any(map(_holds_text, node.elts))
    return formulas.is_collection(node)
