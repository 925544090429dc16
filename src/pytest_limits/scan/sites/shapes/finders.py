"""Which shapes are asked about a value, and in what order. The first to answer has it."""

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import destination
from pytest_limits.scan.sites.shapes import (
    argument,
    arithmetic,
    binding,
    clamp,
    guard,
    lookup,
    mapping,
    option,
    retry,
    schema,
    string,
    truncation,
)
from pytest_limits.scan.sites.subjects import last_name, names_in, subject_from
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value, alone

Finder = Callable[[Tree, Value, Any], Iterable[Candidate]]
"""It is given the value and the node that holds it, which is of a kind that it is listed under."""

_BOUND = (option.find, schema.find, binding.find)
_PASSED = (
    option.find, schema.find, schema.in_chain, lookup.in_call, retry.in_pause, clamp.find,
    truncation.in_call, guard.in_range, retry.in_range, retry.in_power, binding.in_measure,
    argument.find,
)  # fmt: skip
BY_HOLDER: dict[type[ast.AST], tuple[Finder, ...]] = {
    ast.Assign: _BOUND,
    ast.AnnAssign: _BOUND,
    ast.arguments: _BOUND,
    ast.NamedExpr: (binding.find,),
    ast.Lambda: (schema.find,),
    ast.Return: (binding.in_return,),
    ast.Call: _PASSED,
    ast.Compare: (guard.find,),
    ast.BoolOp: (lookup.in_alternative,),
    ast.Slice: (truncation.in_slice,),
    ast.BinOp: (binding.in_formula, truncation.in_window, retry.in_power, arithmetic.find),
    ast.AugAssign: (arithmetic.in_adjustment,),
    ast.For: (retry.in_schedule,),
    ast.Dict: (mapping.in_json_schema, mapping.find),
    ast.List: (binding.find, string.in_command, mapping.in_pair),
    ast.Tuple: (binding.find, string.in_command, mapping.in_pair),
}  # fmt: skip


def otherwise(tree: Tree, value: Value, _: ast.AST) -> Iterator[Candidate]:
    """The shape ``number``: whatever no other shape has taken, such as an index."""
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
