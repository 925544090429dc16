"""The shapes ``environment`` and ``lookup``: ``process.env.X ?? 30``, ``options.timeout || 5``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says, unit_of
from pytest_limits.sweep.candidate import Candidate, Term, Value
from pytest_limits.sweep.harmless import reasons
from pytest_limits.sweep.keys import is_lookup_figure, scaled
from pytest_limits.sweep.typescript.module import Module, arguments, receiver_of, sides
from pytest_limits.sweep.typescript.subjects import (
    callee,
    destination,
    holder_of,
    named_symbol,
    names_in,
    outermost,
)
from pytest_limits.sweep.typescript.values import read

_ENV = frozenset({"env", "getenv"})
_GETTERS = _ENV | {"get", "option", "setting"}


def in_alternative(module: Module, node: Node) -> Iterator[Candidate]:
    if module.operator(node) in ("??", "||"):
        looked_up, fallback = sides(node)
        *source, key = names_in(module, looked_up)[-2:] or [""]
        yield from _candidate(module, node, fallback, source, key)


def in_call(module: Module, call: Node) -> Iterator[Candidate]:
    """``envInt("MAX_ROWS", 10)`` and ``config.get("timeoutMs", 10)``."""
    name, given = callee(module, call), arguments(call)
    if len(given) < 2 or not says(name, _GETTERS):
        return
    at = next((at for at, each in enumerate(given[:-1]) if module.string(each)), None)
    if at is not None:
        source = ["env"] if says(name, _ENV) else names_in(module, receiver_of(call))[-1:]
        yield from _candidate(module, call, given[at + 1], source, module.key(given[at]))


def _candidate(
    module: Module, node: Node, fallback: Node, source: list[str], key: str
) -> Iterator[Candidate]:
    value = read(module, fallback, strings=True)
    if not value.is_chosen and not value.constant:
        return
    goes_to, symbol = destination(module, node), named_symbol(module, holder_of(module, node))
    harmless = ""
    if not any(is_lookup_figure(name, value) for name in (key, goes_to)):
        if not (source == ["env"] and symbol.isupper() and value.is_chosen):
            return
        [harmless] = reasons([(goes_to, value)])
    whole = _with_units(module, node, value)
    terms, unit = (Term("", whole),), None if whole is value else unit_of(goes_to)
    if source == ["env"]:
        symbol = symbol or module.inline(node, key or goes_to or "env")
        yield Candidate("environment", symbol, terms, "operator", key, harmless=harmless, unit=unit)
    else:
        symbol = symbol or module.inline(node, address.subject([*source, key or goes_to]))
        control = "operator" if any(says(each, words.SETTINGS) for each in source) else "caller"
        yield Candidate("lookup", symbol, terms, control if key else "", key, unit=unit)


def _with_units(module: Module, lookup: Node, default: Value) -> Value:
    """Multiply a lookup's default by the units that its result is multiplied by."""
    node, top = lookup, outermost(module, lookup)
    while node != top:
        parent = module.parents[node]
        if parent.type == "binary_expression" and module.operator(parent) not in ("??", "||"):
            factor = read(module, next(each for each in sides(parent) if each != node))
            is_free = module.operator(parent) == "*" and module.claimed.isdisjoint(factor.claims)
            if not is_free or not (product := scaled(default, factor)):
                break
            default = product
        node = parent
    return default
