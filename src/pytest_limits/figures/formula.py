"""A side of a rule: one address, or arithmetic on several, as in ``{a.py:TRIES} * {a.py:WAIT}``."""

import re
from collections.abc import Callable

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Binary, Expression, Name, Number, Quantity
from pytest_limits.figures.grammar import parse

# A path can hold braces of its own, as in {{cookiecutter.name}}/app.py.
_OPERAND = re.compile(r"\{((?:[^{}]|\{\{[^{}]*\}\}|\{[^{}]*\})+)\}")


def is_formula(side: str) -> bool:
    """An address that only has braces in its path has its colon outside them."""
    outside, count = _OPERAND.subn("", side)
    return count > 0 and ":" not in outside


def operands(side: str) -> list[str]:
    return _OPERAND.findall(side) if is_formula(side) else [side]


def renamed(side: str, rename: Callable[[str], str]) -> str:
    if not is_formula(side):
        return rename(side)
    return _OPERAND.sub(lambda operand: f"{{{rename(operand[1])}}}", side)


def parsed(side: str) -> tuple[Expression, dict[str, str]]:
    """With a name in place of each address, and the address for each of those names."""
    names = {f"operand{place}": address for place, address in enumerate(operands(side))}
    unused = iter(names)
    part, *more = parse(_OPERAND.sub(lambda _: next(unused), side))
    if more or part.role or not names or not _is_arithmetic(part.expression, names):
        raise FigureError("a side can hold addresses in braces, numbers, brackets, +, -, * and /")
    return part.expression, names


def _is_arithmetic(expression: Expression, names: dict[str, str]) -> bool:
    match expression:
        case Binary("+" | "-" | "*" | "/", left, right):
            return _is_arithmetic(left, names) and _is_arithmetic(right, names)
        case Name(text):
            return text in names
    return isinstance(expression, Number | Quantity)
