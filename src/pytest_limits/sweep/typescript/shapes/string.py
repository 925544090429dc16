"""Figures inside strings: SQL's ``LIMIT 200``, and a regular expression's ``{1,64}``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address
from pytest_limits.figures.expression import Expression
from pytest_limits.sweep.candidate import Candidate, Term, Value, bound
from pytest_limits.sweep.strings import length_bounds, query_limits, sql_limits
from pytest_limits.sweep.typescript.module import Module
from pytest_limits.sweep.typescript.subjects import (
    callee_subject,
    destination,
    holder_of,
    named_symbol,
    outermost,
)
from pytest_limits.sweep.typescript.values import start_of


def in_text(module: Module, node: Node) -> Iterator[Candidate]:
    text = module.text(node)
    for keyword, number in (*sql_limits(text), *query_limits(text)):
        term = Term("", _value(node, number))
        yield Candidate("string", _symbol(module, node, keyword), (term,))


def in_regex(module: Module, node: Node) -> Iterator[Candidate]:
    pattern = module.text(node.child_by_field_name("pattern"))
    for ends in length_bounds(pattern) if pattern.endswith("$") else ():
        terms = (bound(role, _value(node, number)) for role, number in ends)
        yield Candidate("string", _symbol(module, node), tuple(terms))


def _value(node: Node, expression: Expression) -> Value:
    return Value(expression, (start_of(node),))


def _symbol(module: Module, node: Node, *keyword: str) -> str:
    if symbol := named_symbol(module, holder_of(module, node)):
        return ".".join([symbol, *keyword])
    around = module.parents[outermost(module, node)]
    if around.type == "arguments":
        return module.inline(node, callee_subject(module, module.parents[around], *keyword))
    names = [name for name in (destination(module, node), *keyword) if name]
    return module.inline(node, address.subject(names, "pattern"))
