"""What the code around a number shows about it."""

from __future__ import annotations

import ast
from fractions import Fraction

from pytest_limits.figures import words
from pytest_limits.figures.figure import Sense
from pytest_limits.figures.names import ends_in, is_bound, is_time, says
from pytest_limits.sweep.guards import Consequence
from pytest_limits.sweep.python.module import Module, assigned_name, text_of
from pytest_limits.sweep.python.subjects import names_in, subject_of

_REPORTERS = frozenset({"error", "errors", "abort", "fail", "exit", "reject", "deny", "invalid"})


def consequence(module: Module, comparison: ast.AST) -> Consequence:
    """What the statement around a comparison does when the comparison holds."""
    node, holds = comparison, True
    for parent in module.ancestors(comparison):
        if isinstance(parent, ast.UnaryOp) or module.callee(parent) in ("any", "all"):
            holds ^= isinstance(parent, ast.UnaryOp)
        elif isinstance(parent, ast.GeneratorExp) and node is parent.elt:
            pass
        elif not isinstance(parent, ast.BoolOp):
            break
        node = parent
    refuses: Sense = "refuses" if holds else "admits"
    admits: Sense = "admits" if holds else "refuses"
    match parent:
        case ast.If(test, body, otherwise) if test is node:
            for branch, sense in ((body, refuses), (otherwise, admits)):
                if branch and _is_refusal(module, branch[-1]):
                    return Consequence(sense, True, _names_a_limit(branch[-1]))
            if isinstance(body[-1], ast.Break) and not _compares_by(comparison, ast.Eq):
                return Consequence(refuses)
        case ast.Assert(test) if test is node:
            return Consequence(admits, True, _names_a_limit(parent))
        case ast.While(test) if test is node and not _shrinks(comparison):
            return Consequence(admits)
    return Consequence()


def _shrinks(comparison: ast.AST) -> bool:
    """``while len(cache) > 100`` runs until the limit is met, and not while it is."""
    return _compares_by(comparison, ast.Gt, ast.GtE)


def _compares_by(comparison: ast.AST, *operators: type[ast.cmpop]) -> bool:
    return isinstance(comparison, ast.Compare) and isinstance(comparison.ops[0], operators)


def _is_refusal(module: Module, statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr | ast.Return) and isinstance(statement.value, ast.Call):
        return any(says(name, _REPORTERS) for name in names_in(statement.value))
    return isinstance(statement, ast.Raise)


def _names_a_limit(statement: ast.AST) -> bool:
    message = " ".join(text_of(node) or "" for node in ast.walk(statement)).lower()
    return any(phrase in message for phrase in words.REFUSALS)


def is_clock(module: Module, node: ast.AST) -> bool:
    """``time.monotonic()``, ``datetime.now()``, or a name that says it holds such a reading."""
    if isinstance(node, ast.NamedExpr):
        node = node.value
    if isinstance(node, ast.Call):
        return module.callee(node) in words.CLOCKS or module.callee(node) == "timestamp"
    names = names_in(node)[-1:] if isinstance(node, ast.Name | ast.Attribute) else []
    return any(says(name, frozenset({"now"})) or name == "current_time" for name in names)


def summands(node: ast.AST) -> list[ast.AST]:
    """The terms of a sum or a difference, or else the node alone."""
    found, stack = [], [node]
    while stack:
        match stack.pop():
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                stack += [right, left]
            case ast.Call(ast.Name("abs"), [inner]):
                stack.append(inner)
            case ast.Attribute(ast.BinOp() as inner, "days" | "seconds"):
                stack.append(inner)
            case ast.Call(ast.Attribute(inner, "total_seconds")):
                stack.append(inner)
            case other:
                found.append(other)
    return found


def is_elapsed(module: Module, node: ast.AST) -> bool:
    """Whether an expression is the time between two moments, or a local that was given one."""
    if isinstance(node, ast.Name):
        given = _given_to(module, node)
        return any(isinstance(each, ast.BinOp) and is_elapsed(module, each) for each in given)
    if module.callee(node) == "total_seconds":
        return True
    terms = summands(node)
    names = (name for term in terms for name in names_in(term)[-1:])
    return len(terms) > 1 and (
        any(is_clock(module, term) for term in terms)
        or any(is_time(name) or ends_in(name, words.MOMENTS) for name in names)
    )


def measured_by(module: Module, subject: ast.expr) -> ast.expr | None:
    """The thing whose length this is, even through a local or with something added to it."""
    if isinstance(subject, ast.Name) and len(given := _given_to(module, subject)) == 1:
        subject = given[0]
    elif isinstance(subject, ast.NamedExpr):
        subject = subject.value
    while isinstance(subject, ast.BinOp) and isinstance(subject.op, ast.Add):
        subject = subject.left if module.callee(subject.right) != "len" else subject.right
    match subject:
        case ast.Call(_, [measured]) if module.callee(subject) == "len":
            return measured
    return None


def _given_to(module: Module, local: ast.Name) -> list[ast.expr]:
    return [
        each.value
        for each in module.contents(local)
        if isinstance(each, ast.Assign) and assigned_name(each) == local.id
    ]


def subject_in_time(module: Module, node: ast.AST, otherwise: str = "value") -> str:
    """A clock says nothing of what is timed, so ``now - started`` is about ``started``."""
    terms = [term for term in summands(node) if names_in(term)]
    return subject_of(next((term for term in terms if not is_clock(module, term)), node), otherwise)


def is_used_as_limit(module: Module, function: ast.AST, name: str) -> bool:
    """Whether a function cuts something to this name's length, or hands it on as a limit."""
    for node in module.inside(function):
        match node:
            case ast.Subscript(
                _, ast.Slice(None, size, None) | ast.Slice(ast.UnaryOp(_, size), None)
            ):
                is_cut = isinstance(size, ast.Name | ast.BinOp) and names_in(size) == [name]
                if is_cut and _is_checked(module, function, name):
                    return True
            case ast.keyword(str(keyword), ast.Name(given)) if given == name and is_bound(keyword):
                return True
    return False


def _is_checked(module: Module, function: ast.AST, name: str) -> bool:
    return any(
        isinstance(node, ast.Compare)
        and module.callee(node.left) == "len"
        and names_in(node.comparators[0]) == [name]
        for node in module.inside(function)
    )


def is_reached(module: Module, subject: ast.AST, number: Fraction | float | None) -> bool:
    """Whether ``subject == number`` marks the last attempt, or a batch that is full."""
    if number is None or number <= 1:
        return False
    if module.callee(subject) == "len":
        return number % 50 == 0
    return any(ends_in(name, words.ATTEMPTS) for name in names_in(subject)[-1:])


def is_indexed(module: Module, near: ast.AST, subject: ast.AST) -> bool:
    """Whether the function takes this value apart by position, as a record."""
    if module.callee(subject) in ("split", "rsplit"):
        return True
    names = names_in(subject)
    for node in module.contents(near):
        match node:
            case ast.Subscript(value, ast.Constant(int(index))) if index > 0:
                pass
            case ast.Subscript(value, ast.UnaryOp(_, ast.Constant(int(index)))) if index > 1:
                pass
            case ast.Assign([ast.Tuple() | ast.List()], value):
                pass
            case ast.Call(ast.Attribute(_, "unpack" | "unpack_from"), [_, value, *_]):
                pass
            case _:
                continue
        if names_in(value) == names:
            return True
    return False
