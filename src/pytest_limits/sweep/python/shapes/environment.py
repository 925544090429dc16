"""The default of an environment variable: ``int(os.getenv("TIMEOUT", "30"))``."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from pytest_limits.figures.expression import NONE
from pytest_limits.figures.names import is_switched_off_limit, unit_of, words_of
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.harmless import reasons
from pytest_limits.sweep.python.bindings import binding_of, destination, symbol_of, with_units
from pytest_limits.sweep.python.module import Module, keyword_of
from pytest_limits.sweep.python.subjects import key_of, names_in
from pytest_limits.sweep.python.values import Read, converted, read


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    variable = key_of(call.args[0]) if call.args else ""
    if not variable or not _reads_environment(module, call, variable):
        return
    names = (variable, destination(module, call))
    binding = binding_of(module, call)
    value = _default(module, call)
    harmless = ""
    if value.is_off:
        if not (variable.isupper() and is_switched_off_limit(variable)):
            return
    elif not any(map(value.is_limit_under, names)):
        if not (
            binding and binding.kind == "module" and binding.name.isupper() and value.is_chosen
        ):
            return
        # Like any other module constant, it has to be listed or excluded.
        [harmless] = reasons([(binding.name, value)])
    symbol = symbol_of(module, call, variable)
    whole = with_units(module, call, value)
    unit = None if whole is value else unit_of(names[1])
    terms = (Term("", whole),)
    yield Candidate(
        "environment", symbol, terms, "operator", variable, harmless=harmless, unit=unit
    )


def in_or(module: Module, node: ast.BoolOp) -> Iterator[Candidate]:
    """``os.getenv("TIMEOUT") or 30``, before the shape ``lookup`` can take it."""
    first = node.values[0]
    while inner := converted(module, first):
        first = inner
    if isinstance(first, ast.Call):
        yield from in_call(module, first)


def _reads_environment(module: Module, call: ast.Call, variable: str) -> bool:
    """The standard library's two ways, and any helper with "env" in its name."""
    names = [*names_in(call.func)[-2:-1], module.callee(call)]
    found = {word for name in names for word in words_of(name)}
    if found & {"setenv", "putenv", "delenv", "unsetenv", "pop", "set"}:
        return False
    if module.qualified(call.func) in ("decouple.config", "os.environ.get"):
        return True
    return bool(found & {"getenv", "environ"}) or ("env" in found and variable.isupper())


def _default(module: Module, call: ast.Call) -> Read:
    """The second argument, or what stands after ``or``, or else None."""
    given = call.args[1] if len(call.args) > 1 else keyword_of(call, "default", "default_value")
    value = read(module, given, strings=True) if given else None
    node: ast.AST = call
    while converted(module, module.parents[node]) is node:
        node = module.parents[node]
    parent = module.parents[node]
    is_alternative = isinstance(parent, ast.BoolOp) and isinstance(parent.op, ast.Or)
    if is_alternative and not (value and value.number):
        return read(module, parent.values[-1], strings=True)  # type: ignore[attr-defined]
    return value or replace(read(module, call), expression=NONE)
