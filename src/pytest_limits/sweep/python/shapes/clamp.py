"""A value held within a number: ``min(timeout, 600)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import is_clamp
from pytest_limits.sweep.python.bindings import destination, symbol_of
from pytest_limits.sweep.python.evidence import is_elapsed, subject_in_time
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.subjects import names_in
from pytest_limits.sweep.python.values import read

_ROLES = {"min": "ceiling", "minimum": "ceiling", "max": "floor", "maximum": "floor"}


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    callee = module.callee(call)
    if callee in _ROLES and (isinstance(call.func, ast.Name) or callee.endswith("imum")):
        roles = [_ROLES[callee]] * len(call.args)
    elif callee in ("clip", "clamp") and len(call.args) == 3:
        roles = ["", "floor", "ceiling"]
    else:
        return
    values = [(role, read(module, each)) for role, each in zip(roles, call.args, strict=True)]
    held = [value.node for _, value in values if not value.is_chosen]
    variable = [value.node for _, value in values if not value.is_chosen and not value.constant]
    if not held or len(values) < 2:
        return
    goes_to = destination(module, call)
    names = [goes_to, *(name for each in held for name in names_in(each)[-1:])]
    if any(map(_is_percentage, held)):
        return
    is_timed = any(isinstance(each, ast.BinOp) and is_elapsed(module, each) for each in held)
    terms = tuple(
        Term(role, value)
        for role, value in values
        if role
        and (value.is_chosen or value.constant)
        and is_clamp(value, names, is_floor=role == "floor", is_elapsed=is_timed)
    )
    subject = subject_in_time(module, (variable or held)[0], goes_to or "value")
    yield Candidate("clamp", symbol_of(module, call, f"{callee}({subject})"), terms)


def _is_percentage(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(ast.Constant(100), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.Constant(100)):
            return True
    return False
