"""What a lookup falls back on: ``settings.get("timeout", 5)``, ``getattr``, ``timeout or 5``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import is_bound, says, unit_of, words_of
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.keys import is_lookup_figure
from pytest_limits.sweep.python.bindings import destination, symbol_of, with_units
from pytest_limits.sweep.python.module import Module, keyword_of, text_of
from pytest_limits.sweep.python.subjects import key_of, names_in
from pytest_limits.sweep.python.values import read

_DEFAULTS = ("default", "fallback", "default_value")
_VERBS = frozenset("""
    config float int integer number option param parameter pop setdefault setting
""".split())  # fmt: skip


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    if module.sites.isdisjoint(call.args[1:]) and module.sites.isdisjoint(call.keywords):
        return
    default, keys = _default_and_keys(module, call)
    if default is None:
        return
    key = next(filter(None, map(_key, reversed(keys))), "")
    is_method = isinstance(call.func, ast.Attribute)
    source = names_in(call.func)[:-1] if is_method else names_in(next(iter(call.args), None))
    source = [name for name in source[-1:] if name != key]
    yield from _candidate(module, call, default, source, key)


def in_or(module: Module, node: ast.BoolOp) -> Iterator[Candidate]:
    if isinstance(node.op, ast.Or) and node.values[-1] in module.sites:
        *source, key = names_in(node.values[0])[-2:] or [""]
        yield from _candidate(module, node, node.values[-1], source, key)


def _default_and_keys(module: Module, call: ast.Call) -> tuple[ast.expr | None, list[ast.expr]]:
    for index, name in enumerate(module.parameters(call)[: len(call.args)]):
        if name in _DEFAULTS:
            return call.args[index], call.args[:index]
    callee = module.callee(call)
    found = words_of(callee)
    if not found or not (found[0].startswith("get") or says(callee, _VERBS)):
        return None, []
    if default := keyword_of(call, *_DEFAULTS):
        return default, call.args
    if len(call.args) > 1 and (callee in ("get", "pop") or key_of(call.args[-2])):
        return call.args[-1], call.args[:-1]
    texts = [index for index, each in enumerate(call.args[:-1]) if text_of(each)]
    return (call.args[texts[-1] + 1], call.args[: texts[-1] + 1]) if texts else (None, [])


def _key(node: ast.expr) -> str:
    names = names_in(node)[-1:]
    return key_of(node).lstrip("_") or (names[0] if names and names[0].isupper() else "")


def _candidate(
    module: Module, node: ast.expr, default: ast.expr, source: list[str], key: str
) -> Iterator[Candidate]:
    if default not in module.sites:
        return
    value = read(module, default, strings=True)
    if not value.is_chosen and not value.constant:
        return
    goes_to = destination(module, node)
    is_table = any(is_bound(name) for name in source) and not key
    names = [key, goes_to, *(source if is_table else ())]
    if not any(is_lookup_figure(name, value) for name in names):
        return
    subject = address.subject([*source, key] if key else source or [goes_to])
    symbol = symbol_of(module, node, subject)
    is_setting = any(says(name, words.SETTINGS) for name in source)
    control = "" if not key else "operator" if is_setting else "caller"
    whole = with_units(module, node, value)
    unit = None if whole is value else unit_of(goes_to)
    yield Candidate("lookup", symbol, (Term("", whole),), control, key, unit=unit)
