"""The shapes ``environment`` and ``lookup``: ``process.env.X ?? 30``, ``options.timeout || 5``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.harmless import reasons
from pytest_limits.sweep.keys import is_lookup_figure
from pytest_limits.sweep.typescript.module import Module, sides
from pytest_limits.sweep.typescript.subjects import destination, holder_of, named_symbol, names_in
from pytest_limits.sweep.typescript.values import read


def in_alternative(module: Module, node: Node) -> Iterator[Candidate]:
    if module.operator(node) not in ("??", "||"):
        return
    looked_up, fallback = sides(node)
    value = read(module, fallback, strings=True)
    if not value.is_chosen and not value.constant:
        return
    *source, key = names_in(module, looked_up)[-2:] or [""]
    goes_to, symbol = destination(module, node), named_symbol(module, holder_of(module, node))
    harmless = ""
    if not any(is_lookup_figure(name, value) for name in (key, goes_to)):
        if not (source == ["env"] and symbol.isupper() and value.is_chosen):
            return
        [harmless] = reasons([(goes_to, value)])
    terms = (Term("", value),)
    if source == ["env"]:
        symbol = symbol or module.inline(node, key)
        yield Candidate("environment", symbol, terms, "operator", key, harmless=harmless)
    else:
        symbol = symbol or module.inline(node, address.subject([*source, key or goes_to]))
        control = "operator" if any(says(each, words.SETTINGS) for each in source) else "caller"
        yield Candidate("lookup", symbol, terms, control if key else "", key)
