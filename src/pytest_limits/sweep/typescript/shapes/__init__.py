"""One module for each shape. Where two could claim a number, the one listed first does."""

from collections.abc import Callable, Iterable

from tree_sitter import Node

from pytest_limits.sweep.candidate import Candidate
from pytest_limits.sweep.typescript.module import Module
from pytest_limits.sweep.typescript.shapes import (
    argument,
    budget,
    clamp,
    constant,
    default,
    guard,
    lookup,
    mapping,
    schema,
    string,
    truncation,
)
from pytest_limits.sweep.typescript.subjects import ASSIGNMENTS

__all__ = ["ON_NODE", "constant"]

ON_NODE: dict[str, tuple[Callable[[Module, Node], Iterable[Candidate]], ...]] = {
    **dict.fromkeys(ASSIGNMENTS, (default.in_assignment,)),
    "augmented_assignment_expression": (default.in_assignment, budget.in_adjustment),
    "call_expression": (
        schema.in_chain,
        lookup.in_call,
        clamp.in_call,
        truncation.in_call,
        argument.in_call,
    ),
    "new_expression": (argument.in_call,),
    "binary_expression": (lookup.in_alternative, guard.in_comparison, budget.in_arithmetic),
    "return_statement": (default.in_return,),
    "pair": (mapping.in_pair,),
    "jsx_attribute": (mapping.in_attribute,),
    "string": (string.in_text,),
    "template_string": (string.in_text,),
    "regex": (string.in_regex,),
}
