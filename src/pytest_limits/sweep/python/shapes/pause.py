"""Sleeps: ``time.sleep(0.5)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures.names import words_of
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.python.module import Module, keyword_of
from pytest_limits.sweep.python.subjects import callee_subject
from pytest_limits.sweep.python.values import read


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    if not is_sleep(module, call):
        return
    length = call.args[0] if call.args else keyword_of(call, "delay", "seconds", "secs")
    if isinstance(length, ast.Call) and module.callee(length) in ("uniform", "randint"):
        ends = zip(("min", "max"), length.args, strict=False)
        terms = [Term(role, read(module, each)) for role, each in ends]
    else:
        terms = [Term("", read(module, length))] if length else []
    chosen = [term for term in terms if term.value.is_chosen or term.value.constant]
    counted = tuple(term._replace(counts=term.value.number != 0) for term in chosen)
    unit = "s" if module.callee(call) == "sleep" else None
    yield Candidate("pause", module.inline(call, callee_subject(call)), counted, unit=unit)


def is_sleep(module: Module, node: ast.AST) -> bool:
    return words_of(module.callee(node))[-1:] == ("sleep",)
