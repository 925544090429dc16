"""A value held within a number: ``Math.min(timeout, 600)``."""

from __future__ import annotations

import re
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

_ROLES = {"min": "ceiling", "max": "floor"}
_PERCENT = re.compile(r"\*\s*100(?![\w.])|(?<![\w.])100\s*\*")


def in_call(module: Module, call: Node) -> Iterator[Candidate]:
    function = (names_in(module, function_of(call)) or [""])[-1]
    given = arguments(call)
    if function in _ROLES and module.text(function_of(call)).startswith("Math"):
        roles = [_ROLES[function]] * len(given)
    elif function == "clamp" and len(given) == 3:
        roles = ["", "floor", "ceiling"]
    else:
        return
    values = {node: read(module, node) for node in given}
    held = [names_in(module, node) for node, value in values.items() if not value.is_chosen]
    goes_to = destination(module, call)
    names = [goes_to, *(name for each in held for name in each[-1:])]
    if any(says(name, words.GEOMETRY) for name in (goes_to, *chain(*held))):
        return
    is_percentage = _PERCENT.search(module.text(call)) is not None
    terms = tuple(
        Term(role, value)
        for role, value in zip(roles, values.values(), strict=True)
        if role
        and (value.is_chosen or value.constant)
        and is_clamp(value, names, is_floor=role == "floor")
    )
    if held and terms and not is_percentage:
        subject = f"{function}({address.subject(held[0], goes_to or 'value')})"
        symbol = named_symbol(module, holder_of(module, call)) or module.inline(call, subject)
        yield Candidate("clamp", symbol, terms)
