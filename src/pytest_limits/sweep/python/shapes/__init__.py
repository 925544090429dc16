"""One module for each shape. Where two could claim a number, the one listed first does."""

from collections.abc import Callable, Iterable
from typing import Any

from pytest_limits.sweep.candidate import Candidate
from pytest_limits.sweep.python.bindings import Binding
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.shapes import (
    argument,
    budget,
    clamp,
    constant,
    default,
    environment,
    fallback,
    guard,
    json_schema,
    lookup,
    mapping,
    option,
    pause,
    retry,
    schema,
    string,
    truncation,
)

__all__ = ["BINDING_NODES", "ON_BINDING", "ON_NODE", "constant"]

BINDING_NODES = frozenset({"Assign", "AnnAssign", "TypeAlias", "For", "arguments"})
ON_BINDING: tuple[Callable[[Module, Binding], Iterable[Candidate]], ...] = (
    option.in_binding,
    schema.in_binding,
    fallback.in_binding,
    default.in_binding,
)
ON_NODE: dict[str, tuple[Callable[[Module, Any], Iterable[Candidate]], ...]] = {
    "Call": (
        option.in_call,
        schema.in_call,
        environment.in_call,
        lookup.in_call,
        pause.in_call,
        clamp.in_call,
        truncation.in_call,
        argument.in_call,
    ),
    "Subscript": (truncation.in_subscript,),
    "Compare": (guard.in_comparison,),
    "BoolOp": (environment.in_or, lookup.in_or),
    "For": (retry.in_loop,),
    "AugAssign": (retry.in_growth, budget.in_adjustment),
    "BinOp": (retry.in_power, budget.in_arithmetic),
    "Return": (fallback.in_return, default.in_return),
    "Dict": (json_schema.in_dict, mapping.in_dict),
    "List": (string.in_command,),
    "Tuple": (string.in_command, mapping.in_pair),
    "Constant": (string.in_text,),
}
