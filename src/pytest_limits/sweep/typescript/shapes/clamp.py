"""A value held within a number: ``Math.min(timeout, 600)``."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import is_clamp
from pytest_limits.sweep.typescript.module import Module, arguments, function_of
from pytest_limits.sweep.typescript.subjects import destination, holder_of, named_symbol, names_in
from pytest_limits.sweep.typescript.values import read

_ROLES = {"Math.min": "ceiling", "Math.max": "floor"}


def in_call(module: Module, call: Node) -> Iterator[Candidate]:
    function = ".".join(names_in(module, function_of(call)))
    if function not in _ROLES:
        return
    values = {node: read(module, node) for node in arguments(call)}
    held = [names_in(module, node) for node, value in values.items() if not value.is_chosen]
    goes_to = destination(module, call)
    names = [goes_to, *(name for each in held for name in each[-1:])]
    if any(says(name, words.GEOMETRY) for name in (goes_to, *chain(*held))):
        return
    terms = tuple(
        Term(_ROLES[function], value)
        for value in values.values()
        if held
        and (value.is_chosen or value.constant)
        and is_clamp(value, names, is_floor=function == "Math.max")
    )
    if terms:
        subject = (
            f"{function.removeprefix('Math.')}({address.subject(held[0], goes_to or 'value')})"
        )
        symbol = named_symbol(module, holder_of(module, call)) or module.inline(call, subject)
        yield Candidate("clamp", symbol, terms)
