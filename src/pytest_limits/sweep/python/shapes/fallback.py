"""A number used only when parsing fails: ``except ValueError: timeout = 30``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.keys import is_lookup_figure
from pytest_limits.sweep.python.bindings import Binding
from pytest_limits.sweep.python.module import Function, Module
from pytest_limits.sweep.python.values import read
from pytest_limits.sweep.python.walk import descendants

_PARSERS = {"int", "float", "Decimal", "getint", "getfloat", "loads"}


def in_binding(module: Module, binding: Binding) -> Iterator[Candidate]:
    if binding.value and is_fallback(module, binding.statement):
        value = read(module, binding.value)
        is_constant = binding.kind == "module" and binding.name.isupper() and value.is_chosen
        if is_constant or is_lookup_figure(binding.name, value):
            yield Candidate("fallback", binding.symbol(module), (Term("fallback", value),))


def in_return(module: Module, node: ast.Return) -> Iterator[Candidate]:
    function = module.owner(node)
    if node.value and isinstance(function, Function) and is_fallback(module, node):
        value = read(module, node.value)
        if is_lookup_figure(function.name, value):
            yield Candidate("fallback", module.inline(node, "return"), (Term("fallback", value),))


def is_fallback(module: Module, statement: ast.AST) -> bool:
    handler = module.parents[statement]
    attempt = module.parents[handler]
    if not isinstance(handler, ast.ExceptHandler) or not isinstance(attempt, ast.Try):
        return False
    tried = (node for each in attempt.body for node in descendants(each))
    return any(module.callee(node) in _PARSERS for node in tried)
