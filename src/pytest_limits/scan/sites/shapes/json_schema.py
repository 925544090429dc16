"""The shape ``schema``, for a JSON Schema written as a dict."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.scan.sites.candidate import Candidate, written_terms
from pytest_limits.scan.sites.shapes.mapping import keys_above, symbol_in, without_structure
from pytest_limits.scan.sites.syntax import is_text, text_of
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value

_ROLES = words.JSON_SCHEMA_BOUNDS | {"default"}


def find(tree: Tree, value: Value, node: ast.Dict) -> Iterator[Candidate]:
    # Where objects also serve as options, each key has an address of its own.
    if tree.dialect.has_keywords and text_of(tree.key_for(node, value.node)) in _ROLES:
        items = dict(zip(map(text_of, node.keys), node.values, strict=True))
        if "type" in items or not words.JSON_SCHEMA_BOUNDS.isdisjoint(items):
            roles = ["default", *(key for key in items if key in words.JSON_SCHEMA_BOUNDS)]
            written = written_terms(tree, zip(roles, map(items.get, roles), strict=True))
            terms = [term for term in written if not is_text(term.value.node)]
            above, top = keys_above(tree, node)
            keys = without_structure(above)
            yield Candidate("schema", symbol_in(tree, top, keys), terms, keys[-1:])
