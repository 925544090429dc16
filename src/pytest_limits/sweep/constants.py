"""Which values make a named constant a figure, in any language."""

from __future__ import annotations

from pytest_limits.figures.expression import OPAQUE, Conditional, Number, Series, leaves
from pytest_limits.figures.names import is_limit, is_switched_off_limit
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.sweep.candidate import Value


def is_constant_figure(name: str, value: Value, *, is_declared: bool) -> bool:
    """``is_declared``: its spelling says it is a constant, so any plain number under it counts."""
    if value.is_off:
        is_private_state = name.startswith("_") and not is_declared
        return is_switched_off_limit(name) and not is_private_state
    if not is_declared:
        return value.is_limit_under(name) or (is_limit(name) and _scales(value))
    if not value.has_number:
        return bool(value.constant) and is_limit(name)
    expression = value.expression
    branches = expression.items if isinstance(expression, Conditional) else (expression,)
    if any(isinstance(branch, Series) for branch in branches):
        return is_limit(name)
    if any(branch != OPAQUE and OPAQUE in leaves(branch) for branch in branches):
        return is_limit(name) and _scales(value)
    return True


def _scales(value: Value) -> bool:
    """``cpu_count() * 2`` holds a choice. ``setting("MB") * 1024`` holds only a unit."""
    numbers = (leaf for leaf in leaves(value.expression) if isinstance(leaf, Number))
    return any(Value(each, ()).number not in UNIT_FACTORS | {0, 1} for each in numbers)
