"""Figures inside strings: SQL's ``LIMIT 200``, a regex's ``{1,64}``, a rate, a command's flag."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pytest_limits.figures import address
from pytest_limits.figures.expression import Expression, Series
from pytest_limits.figures.names import says
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.python.bindings import binding_of, destination, outermost
from pytest_limits.sweep.python.module import Module, text_of
from pytest_limits.sweep.python.subjects import callee_subject
from pytest_limits.sweep.python.values import Read, read
from pytest_limits.sweep.python.walk import FORMATTED
from pytest_limits.sweep.strings import length_bounds, number_in, query_limits, rates_in, sql_limits

_VALIDATORS = frozenset({"pattern", "regex", "re", "match", "compile", "fullmatch"})


def in_text(module: Module, node: ast.Constant) -> Iterator[Candidate]:
    text = node.value
    if not isinstance(text, str) or node in module.claimed:
        return
    whole: ast.AST = node
    if type(module.parents[node]) in FORMATTED:
        whole = module.parents[node]
    if isinstance(module.parents[whole], ast.Expr):
        return  # A docstring.
    if rates := rates_in(text):
        value = _value(module, node, rates[0] if len(rates) == 1 else Series(tuple(rates)))
        yield Candidate("string", _symbol(module, whole), (Term("", value),))
    for keyword, number in (*sql_limits(text), *query_limits(text)):
        term = Term("", _value(module, node, number))
        yield Candidate("string", _symbol(module, whole, keyword), (term,))
    if "{" in text and _validates(module, whole, text):
        for ends in length_bounds(text):
            terms = (bound(role, _value(module, node, number)) for role, number in ends)
            yield Candidate("string", _symbol(module, whole), tuple(terms))


def in_command(module: Module, node: ast.List | ast.Tuple) -> Iterator[Candidate]:
    """``["curl", "--max-time", "30"]`` and ``["curl", "--max-time=30"]``."""
    for item, following in pairwise([*node.elts, None]):
        flag, is_joined, written = (text_of(item) or "").partition("=")
        if item and flag.startswith("--") and address.KEY.fullmatch(flag[2:]):
            holder = item if is_joined or following is None else following
            number = number_in(written) if is_joined else None
            value = _value(module, item, number) if number else read(module, holder, strings=True)
            if value.is_limit_under(flag):
                yield Candidate("string", module.inline(node, flag), (Term("", value),))


def _value(module: Module, node: ast.expr, expression: Expression) -> Read:
    return replace(read(module, node), expression=expression)


def _validates(module: Module, node: ast.AST, pattern: str) -> bool:
    """A pattern that must match a whole value. One that searches a text bounds nothing."""
    goes_to = destination(module, node)
    is_anchored = pattern.endswith(("$", r"\Z", r"\z")) or goes_to == "fullmatch"
    if goes_to == "compile" and not is_anchored:
        name = destination(module, module.parents[outermost(module, node)])
        is_anchored = f"{name}.fullmatch".encode() in module.encoded
    return is_anchored and (says(goes_to, _VALIDATORS) or pattern.startswith("^"))


def _symbol(module: Module, node: ast.AST, *keyword: str) -> str:
    holder = module.parents[outermost(module, node)]
    call = module.parents[holder] if isinstance(holder, ast.keyword) else holder
    binding = binding_of(module, node)
    if isinstance(call, ast.Call) and module.callee(call) == "compile":
        binding = binding_of(module, call)
    if binding and binding.is_named:
        return ".".join([binding.symbol(module), *keyword])
    if isinstance(call, ast.Call) and not binding:
        names = [holder.arg or ""] if isinstance(holder, ast.keyword) else []
        return module.inline(node, callee_subject(call, *names, *keyword))
    name = binding.name if binding else "" if keyword else destination(module, node)
    return module.inline(node, address.subject([each for each in (name, *keyword) if each]))
