"""The shape ``number``: whatever no other shape has taken, such as an index."""

import ast
from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination
from pytest_limits.scan.sites.candidate import Candidate, alone
from pytest_limits.scan.sites.subjects import last_name, names_in, subject_from
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value


def find(tree: Tree, value: Value, _: ast.AST) -> Iterator[Candidate]:
    traits = 0
    match parent := tree.parents[value.node]:
        case ast.Subscript(indexed, index) if index is value.node:
            names, traits = [last_name(tree, indexed), "index"], Trait.TRIVIAL
        case ast.Slice():
            names = [*names_in(tree, tree.parents[parent])[-1:], "index"]
        case ast.Compare(left):
            names = names_in(tree, left)
        case _:
            names = [destination(tree, parent if isinstance(parent, ast.expr) else value.node)]
    symbol = tree.inline(value.node, subject_from(names, "number"))
    yield Candidate("number", symbol, alone(value), names[-1:], traits)
