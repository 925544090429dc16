"""The shape ``schema``, for a JSON Schema written as a dict."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.shapes.mapping import keys_above, symbol_in
from pytest_limits.scan.sites.tree import Tree, text_of
from pytest_limits.scan.sites.value import Value


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    node = tree.parents[value.node]
    assert isinstance(node, ast.Dict)
    own = text_of(tree.key_for(node, value.node))
    # Where objects also serve as options, each key has an address of its own.
    if not tree.dialect.has_keywords or not (own == "default" or own in words.JSON_SCHEMA_BOUNDS):
        return
    items = {text_of(key) or "": item for key, item in zip(node.keys, node.values, strict=True)}
    roles = [key for key in items if key in words.JSON_SCHEMA_BOUNDS]
    if not roles and "type" not in items:
        return
    terms = [Term(role, read(tree, items[role])) for role in ("default", *roles) if role in items]
    keys, top = keys_above(tree, node)
    keys = [key for key in keys if key not in words.JSON_SCHEMA_STRUCTURE]
    stated = [term for term in terms if term.value.claims and text_of(term.value.node) is None]
    yield Candidate("schema", symbol_in(tree, top, keys), stated, keys[-1:])
