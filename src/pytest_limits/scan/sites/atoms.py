"""Pick out the nodes from which a site can grow, and give each to the first shape that takes it."""

import ast
from collections.abc import Iterable, Iterator
from functools import partial

from pytest_limits.figures.names import (
    has_limit_word,
    is_switched_off_limit,
    looks_constant,
    may_name_a_limit,
)
from pytest_limits.scan.sites import constants, formulas, strings, subjects, syntax
from pytest_limits.scan.sites.bindings import bindings, destination
from pytest_limits.scan.sites.fields import can_be_number, default_of
from pytest_limits.scan.sites.formulas import converted, is_constant_name, read
from pytest_limits.scan.sites.shapes import finders, lookup, string
from pytest_limits.scan.sites.syntax import is_number, notes_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted, remembered, start_of
from pytest_limits.scan.sites.value import Candidate, Value, nodes_of

Offer = tuple[Candidate, Value]
"""A candidate, and the value that led to it."""


def candidates(tree: Tree) -> Iterator[Offer]:
    """Each number belongs to exactly one, except in ``A = B = 7`` and inside a string."""
    atoms = [*_among_names(tree), *_among_literals(tree), *_switched_off(tree)]
    in_arithmetic = []
    for atom in sorted(atoms, key=start_of):
        if atom in tree.claimed:
            continue
        if isinstance(text := syntax.literal_of(atom), str):
            yield from _in_string(tree, atom, text)
            if atom in tree.claimed or not strings.number_in(text):
                continue
        if type(tree.parents[node := _whole_value(tree, atom)]) is ast.BinOp:
            # These wait, since the 1024 in `1024 * int(getenv("KB", 5))` is part of the default.
            in_arithmetic.append((atom, node))
        else:
            yield from _offered(tree, atom, node)
    for atom, node in in_arithmetic:
        if atom not in tree.claimed:
            yield from _offered(tree, atom, node)


def _among_names(tree: Tree) -> Iterator[ast.AST]:
    """The reads of constants, and infinity where a limit could stand."""
    names = {*filter(looks_constant, tree.named), *tree.quiet_constants, "maxsize"}
    reads = (_constant_read(tree, node) for node in tree.nodes_named(sorted(names)))
    yield from filter(None, reads)
    yield from (node for node in tree.nodes_named(["inf"]) if _may_turn_off(tree, node))


def _among_literals(tree: Tree) -> Iterator[ast.AST]:
    """The numbers, the strings that may hold one, and None where a limit could stand."""
    for node in tree.of_kind[ast.Constant]:
        value, parent = node.value, tree.parents[node]
        if value is None:
            if _may_turn_off(tree, node):
                yield node
        elif type(value) is not str:
            if is_number(node):
                yield node
        elif value == "inf" and converted(tree, parent):  # All of `float("inf")`.
            if _may_turn_off(tree, parent):
                yield parent
        elif _may_be_site(value, type(parent)):
            yield node


def _may_turn_off(tree: Tree, node: ast.AST) -> bool:
    """Whether None or infinity stands where a limit could: ``timeout=None``, ``get(u, None)``."""
    match tree.parents[node]:
        case ast.Call(_, [first, *_]) as call:
            is_own = tree.callee(call) not in ("", "getattr", "islice", "next", "setattr", "slice")
            return is_own and node is not first and not syntax.is_text(first)
        case ast.Assign([ast.Attribute(_, name)]) | ast.NamedExpr(ast.Attribute(_, name)):
            return may_name_a_limit(name)
    return may_name_a_limit(_option_name(tree, node))


def _constant_read(tree: Tree, name: ast.AST) -> ast.AST | None:
    """The read of a constant that a name is, or starts: ``MAX_ROWS``, ``CAPS["jobs"]``."""
    match name:
        case ast.Attribute(ast.Attribute(_, "env")):
            return None  # process.env.MAX_ROWS is a setting.
        case ast.Name() if constants.is_no_number(tree, name):
            return None
    node = _with_keys(tree, name)
    is_read = type(getattr(node, "ctx", None)) is ast.Load and not tree.is_called(node)
    return node if is_read and read(tree, node).claims == (node,) else None


def _with_keys(tree: Tree, node: ast.AST) -> ast.AST:
    """From ``CAPS`` to all of ``CAPS["jobs"].most``. The ``.seconds`` of a duration is no key."""
    while isinstance(parent := tree.parents[node], formulas.LOOKUPS) and node is parent.value:
        if syntax.name_of(parent) in ("total_seconds", "seconds"):
            break
        node = parent
    return node


def _may_be_site(text: str, parent: type[ast.AST]) -> bool:
    """The key in ``getenv("MAX_ROWS")``, or any text with a figure in it but a docstring."""
    is_key = parent in (ast.Call, ast.Subscript) and text.isupper()
    return is_key or (parent is not ast.Expr and bool(strings.MAY_HOLD_FIGURE.search(text)))


def _option_name(tree: Tree, node: ast.AST) -> str:
    """The ``timeout`` of ``f(timeout=None)``, or of TypeScript's ``{ timeout: null }``."""
    parent = tree.parents[node]
    if type(parent) is ast.Dict and not tree.dialect.is_python:
        return subjects.key_of(tree.key_for(parent, node))
    return syntax.keyword_name(parent)


def _switched_off(tree: Tree) -> Iterator[ast.expr]:
    """``MAX_ROWS = None`` has no digit to give it away."""
    for statement in filter(partial(_may_be_switched_off, tree), tree.statements):
        for binding in bindings(tree, statement):
            default = default_of(tree, binding.value)
            if default and read(tree, default).is_off and can_be_number(tree, binding.annotation):
                yield default


def _may_be_switched_off(tree: Tree, statement: ast.AST) -> bool:
    """``_timeout = None`` and ``let timeout = null`` are state that is filled in later."""
    if not (name := assigned_name(statement)):
        return False
    is_private = name.startswith("_") and not name.isupper()
    is_in_subclass = bool(getattr(tree.parents[statement], "bases", ()))
    may_override = is_in_subclass and may_name_a_limit(name)
    return (is_switched_off_limit(name) or may_override) and not (
        is_private or notes_of(statement).is_variable
    )


def _in_string(tree: Tree, node: ast.AST, text: str) -> Iterator[Offer]:
    embedded = list(string.in_text(tree, node, text))
    if embedded and strings.number_in(text) and _is_named_limit(tree, node):
        return  # In `rate_limit="5/minute"` the name gives the better address.
    if text.isupper() and is_switched_off_limit(text):
        embedded += lookup.without_default(tree, node)
    for candidate in embedded:
        tree.claimed.add(node)
        yield candidate, candidate.terms[0].value


def _is_named_limit(tree: Tree, node: ast.AST) -> bool:
    is_first = node is syntax.first_argument(tree.parents[node])
    return not is_first and has_limit_word(destination(tree, node))


def _offered(tree: Tree, atom: ast.AST, node: ast.AST) -> Iterable[Offer]:
    value = _value_around(tree, atom, node)
    holder, takes = tree.holder(value.node), partial(_takes, tree, atom)
    for find in (*finders.BY_HOLDER.get(type(holder), ()), finders.otherwise):
        if taken := list(filter(takes, find(tree, value, holder))):
            for term in taken[0].terms:
                tree.claimed.update(term.value.claims)
            return [(candidate, value) for candidate in taken]
    return ()


def _value_around(tree: Tree, atom: ast.AST, node: ast.AST) -> Value:
    """The value of the whole node, if that has the atom and nothing of another site's."""
    value = read(tree, node)
    if not value.claims and value.is_off:
        return value._replace(claims=(atom,))
    is_free = atom in value.claims and tree.claimed.isdisjoint(value.claims)
    return value if is_free else read(tree, atom)


def _takes(tree: Tree, atom: ast.AST, candidate: Candidate) -> bool:
    """Whether a candidate holds this atom, and none that another site has."""
    claims = nodes_of(candidate.terms)
    return atom in claims and tree.claimed.isdisjoint(claims)


def _whole_value(tree: Tree, node: ast.AST) -> ast.AST:
    """The largest written-out value around a number: the 15 in ``15 * 60`` is not alone."""
    while True:
        parent = tree.holder(node)
        if syntax.name_of(parent) == "total_seconds":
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
    return type(parent) in (ast.BinOp, ast.UnaryOp, ast.Call) and _is_written(tree, parent)


def _is_written(tree: Tree, root: ast.AST) -> bool:
    """Whether an expression is arithmetic on numbers and constants alone."""
    known: dict[ast.AST, bool] = tree.answers[_is_written]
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
        return [] if syntax.text_of(inner) else [inner]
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
def _is_series(tree: Tree, node: syntax.TupleOrList) -> bool:
    """``(3, 30)`` is one value. A pair such as ``("rows", 50)`` is not, nor what is unpacked."""
    match parent := tree.parents[node], tree.parents[parent]:
        case ast.Assign([ast.Tuple() | ast.List(), *_]), _:
            return False
        case ast.Tuple() | ast.List(), ast.For(ast.Tuple()):
            return False
        case ast.Subscript(_, index), _ if index is node:
            return False
    statement = next(outer for outer in tree.ancestors(node) if type(outer) is not type(node))
    named = bindings(tree, statement) if isinstance(statement, ast.Assign) else ()
    return not (_holds_text(node) or any(binding.value in node.elts for binding in named))


def _holds_text(node: ast.expr) -> bool:
    if isinstance(node, syntax.TupleOrList):
        return any(map(_holds_text, node.elts))
    return formulas.is_collection(node)
