"""The shapes ``argument`` and ``pause``: ``setTimeout(abort, 5000)``, ``await sleep(100)``."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures.names import words_of
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import is_named_callee
from pytest_limits.sweep.typescript.module import Module, arguments, function_of
from pytest_limits.sweep.typescript.subjects import callee_subject, names_in
from pytest_limits.sweep.typescript.values import read

_TIMERS = ("setTimeout", "setInterval")
_RESOLVES = re.compile(r"(?:\(\)\s*=>\s*)?(?:resolve|res|r|done)(?:\(\))?")


def in_call(module: Module, call: Node) -> Iterator[Candidate]:
    names = names_in(module, function_of(call))[-2:]  # NOT_A_LIMIT: a receiver and a method
    for index, node in enumerate(arguments(call)):
        if not names or node not in module.parents or node.type == "array":
            continue
        value = read(module, node)
        is_positive = value.number is None or value.number > 0
        if not (value.is_chosen or value.constant) or not is_positive:
            continue
        is_timer = names[-1] in _TIMERS or names == ["AbortSignal", "timeout"]
        is_pause = _is_pause(module, call, names[-1])
        # A timer's later arguments are handed on to its callback.
        if index <= 1 if is_timer else is_pause or is_named_callee(names, index, value):
            symbol = module.inline(call, callee_subject(module, call))
            terms, unit = (Term("", value),), "ms" if is_timer else None
            yield Candidate("pause" if is_pause else "argument", symbol, terms, unit=unit)


def _is_pause(module: Module, call: Node, name: str) -> bool:
    if name != "setTimeout":
        return words_of(name)[-1:] == ("sleep",) or name == "delay"
    is_awaited = module.parents[call].type == "await_expression"
    return is_awaited or _RESOLVES.fullmatch(module.text(arguments(call)[0])) is not None
