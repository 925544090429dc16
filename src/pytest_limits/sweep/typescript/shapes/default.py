"""Limit-named parameters, class fields, properties and locals: ``(url, timeoutMs = 30_000)``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import ends_in, is_bound
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.typescript.module import FIELDS, Module, operands
from pytest_limits.sweep.typescript.subjects import named_symbol, names_in, value_of
from pytest_limits.sweep.typescript.values import read


def in_assignment(module: Module, node: Node) -> Iterator[Candidate]:
    written, symbol = value_of(node), named_symbol(module, node)
    if written not in module.parents or not written or (symbol and node.type not in FIELDS):
        return
    if module.operator(node) not in ("", "??=", "||="):
        return
    name, value = module.name_of(node), read(module, written, strings=True)
    names = names_in(module, node.child_by_field_name("left"))
    if module.parents[node].type == "pair_pattern" and not value.is_limit_under(name):
        name, names = module.name_of(module.parents[node]), []  # { pageSize: n = 30 }
    is_parameter = node.type.endswith(("parameter", "pattern"))
    if not value.is_limit_under(name):
        return
    # A count of attempts can start at one.
    is_first = value.number == 1 and ends_in(name, words.ATTEMPTS) and not is_bound(name)
    if is_first or (value.is_start and not is_parameter):
        return
    subject = address.subject(names if name in names else [*names, name])
    control, setting = ("caller", name) if is_parameter else ("", "")
    terms = (Term("", value),)
    yield Candidate("default", symbol or module.inline(node, subject), terms, control, setting)


def in_return(module: Module, node: Node) -> Iterator[Candidate]:
    """A function that stands for a limit: ``get maxSize() { return 10 }``."""
    function = module.function_around(node)
    name = module.name_of(function) if function else ""
    for written in operands(node) if is_bound(name) else ():
        value = read(module, written)
        if value.is_limit_under(name) and value.number not in (0, 1, -1):
            yield Candidate("default", module.inline(node, "return"), (Term("", value),))
