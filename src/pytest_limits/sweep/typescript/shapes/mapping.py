"""Limit-named fields of object literals and JSX elements: ``{ maxToolCalls: 25 }``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address, words
from pytest_limits.figures.names import says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.keys import is_mapping_figure
from pytest_limits.sweep.typescript.module import WRAPPERS, Module, operands
from pytest_limits.sweep.typescript.subjects import (
    callee_subject,
    destination,
    holder_of,
    named_symbol,
    outermost,
    value_of,
)
from pytest_limits.sweep.typescript.values import read

_COLLECTIONS = WRAPPERS | {"object", "array", "pair"}


def in_pair(module: Module, pair: Node) -> Iterator[Candidate]:
    written = value_of(pair)
    if not written or written not in module.parents:
        return
    key, value = module.name_of(pair), read(module, written, strings=True)
    if not value.is_chosen and not value.constant:
        return
    top, above = pair, []
    while (parent := module.parents[top]).type in _COLLECTIONS:
        top = parent
        above += [module.name_of(top)] if top.type == "pair" else []
    holder = destination(module, top)
    around = module.parents[outermost(module, top)]
    if around.type == "jsx_attribute":
        holder = module.key(operands(around)[0])
    if not is_mapping_figure([holder, *reversed(above)], key, value) or _is_style(above, holder):
        return
    keys = [
        each for each in (*reversed(above), key) if each and each not in words.JSON_SCHEMA_STRUCTURE
    ]
    if symbol := named_symbol(module, holder_of(module, top)):
        symbol = ".".join([symbol, *keys])
    elif around.type == "arguments":
        symbol = module.inline(pair, callee_subject(module, module.parents[around], *keys))
    else:
        symbol = module.inline(pair, address.subject([holder, *keys] if holder else keys))
    yield Candidate("mapping", symbol, (Term("", value),))


def in_attribute(module: Module, attribute: Node) -> Iterator[Candidate]:
    label, *written = operands(attribute)
    name = module.key(label)
    value = read(module, written[0], strings=True) if written else None
    if value and is_mapping_figure([], name, value) and not says(name, words.LAYOUT):
        element = module.name_of(module.parents[attribute])
        subject = address.subject([element, name] if element else [name])
        yield Candidate("mapping", module.inline(attribute, subject), (Term("", value),))


def _is_style(above: list[str], holder: str) -> bool:
    return any(says(name, words.STYLES) for name in (*above, holder))
