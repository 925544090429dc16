"""Sleeps: ``time.sleep(0.5)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures.names import is_limit, is_time, words_of
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.python.bindings import destination
from pytest_limits.sweep.python.module import Module, keyword_of
from pytest_limits.sweep.python.subjects import callee_subject
from pytest_limits.sweep.python.values import read

_RANDOM = ("uniform", "randint")


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    if is_sleep(module, call):
        length = call.args[0] if call.args else keyword_of(call, "delay", "seconds", "secs")
        unit = "s" if module.callee(call) == "sleep" else None
        symbol = module.inline(call, callee_subject(call))
        yield Candidate("pause", symbol, _terms(module, length), unit=unit)
    elif module.callee(call) in _RANDOM:
        name = destination(module, call)
        if is_time(name) and is_limit(name):
            yield Candidate("pause", module.inline(call, name), _terms(module, call))


def _terms(module: Module, length: ast.expr | None) -> tuple[Term, ...]:
    if isinstance(length, ast.Call) and module.callee(length) in _RANDOM:
        ends = zip(("min", "max"), length.args, strict=False)
        terms = [Term(role, read(module, each)) for role, each in ends]
    else:
        terms = [Term("", read(module, length))] if length else []
    chosen = [term for term in terms if term.value.is_chosen or term.value.constant]
    return tuple(term._replace(counts=term.value.number != 0) for term in chosen)


def is_sleep(module: Module, node: ast.AST) -> bool:
    return words_of(module.callee(node))[-1:] == ("sleep",)
