"""The shape ``number``: whatever no other shape has taken, such as an index."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination
from pytest_limits.scan.sites.candidate import Candidate, alone
from pytest_limits.scan.sites.subjects import names_in
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    parent, traits = tree.parents[value.node], 0
    if isinstance(parent, ast.Subscript) and value.node is parent.slice:
        names, traits = [*names_in(tree, parent.value)[-1:], "index"], Trait.TRIVIAL
    elif isinstance(parent, ast.Slice):
        names = [*names_in(tree, tree.parents[parent])[-1:], "index"]
    elif isinstance(parent, ast.Compare):
        names = names_in(tree, parent.left)
    else:
        holder = parent if isinstance(parent, ast.expr) else value.node
        names = [name] if (name := destination(tree, holder)) else []
    symbol = tree.inline(value.node, address.subject(names, "number"))
    yield Candidate("number", symbol, alone(value), names[-1:], traits)
