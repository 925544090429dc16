"""The shape ``schema``, for a JSON Schema written as a dict."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.python.module import Module, text_of
from pytest_limits.sweep.python.shapes.mapping import keys_above, symbol_in
from pytest_limits.sweep.python.values import read


def in_dict(module: Module, node: ast.Dict) -> Iterator[Candidate]:
    items = {text_of(key): value for key, value in zip(node.keys, node.values, strict=True)}
    values = ((key, read(module, items[key])) for key in items if key in words.JSON_SCHEMA_BOUNDS)
    terms = [
        bound(key, value) for key, value in values if key and (value.has_number or value.constant)
    ]
    if not terms and not {"type", "default"} <= items.keys():
        return
    keys, top = keys_above(module, node)
    keys = [key for key in keys if key not in words.JSON_SCHEMA_STRUCTURE]
    if "default" in items:
        default = read(module, items["default"])
        is_bounded = any(term.counts for term in terms)
        if (is_bounded and default.is_chosen) or (keys and default.is_limit_under(keys[-1])):
            terms.insert(0, Term("default", default))
    yield Candidate("schema", symbol_in(module, top, keys), tuple(terms))
