"""The shape ``slice``: ``text.slice(0, 200)``, ``log.slice(-50)``, ``substring``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import ends_in
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import LARGEST_IDENTIFIER, is_truncation
from pytest_limits.sweep.typescript.module import (
    Module,
    arguments,
    operands,
    receiver_of,
    unwrapped,
)
from pytest_limits.sweep.typescript.subjects import callee, destination, names_in
from pytest_limits.sweep.typescript.values import read

_LISTERS = ("map", "forEach", "join", "filter", "flatMap")


def in_call(module: Module, call: Node) -> Iterator[Candidate]:
    if callee(module, call) not in ("slice", "substring", "substr", "subarray"):
        return
    match arguments(call):
        case [start, size] if module.text(start) == "0":
            role = "first"
        case [start] if start.type == "unary_expression" and module.operator(start) == "-":
            role, size = "last", operands(start)[0]
        case _:
            return
    value, parent = read(module, size), module.parents[call]
    is_small = (value.number or 0) <= LARGEST_IDENTIFIER
    is_identifier = is_small and ends_in(
        destination(module, call), words.IDENTIFIERS | words.FORMATS
    )
    if not (value.is_chosen or value.constant) or is_identifier or "==" in module.operator(parent):
        return
    receiver = receiver_of(call)
    is_listed = parent.type == "for_in_statement" or (
        parent.type == "member_expression" and module.name_of(parent) in _LISTERS
    )
    names = names_in(module, receiver)
    is_radix = (
        receiver and callee(module, unwrapped(receiver)) == "toString" and arguments(receiver)
    )
    if not is_radix and is_truncation(names, value, is_listed=is_listed):
        symbol = module.inline(call, address.subject(names, "text"))
        yield Candidate("slice", symbol, (Term(role, value),))
