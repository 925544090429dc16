"""Fill in the constants that a figure names, to see the amount that is in force."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from pytest_limits.errors import FigureError
from pytest_limits.figures import expression as nodes
from pytest_limits.figures.expression import Expression, spell, spell_expression, substituted
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import amount_of, identity, plain_role

MAX_FILLED_IN_CHARS = 200

ValueOfName = Callable[[str], Expression | None]
"""The value of a name, if it is known."""


def value_of(texts: Iterable[str], named: ValueOfName) -> Expression | None:
    """What is read from a constant with these figures. A field with bounds gives its default."""
    parts = [part for text in texts for part in parse(text)]
    parts = [part for part in parts if not plain_role(part.role)] or parts
    values = list(dict.fromkeys(_filled_in(part.expression, named) for part in parts))
    return nodes.conditional(*values) if values[1:] else next(iter(values), None)


def _filled_in(expression: Expression, named: ValueOfName) -> Expression:
    """A plain amount is folded, or constants that each name two others would grow without bound."""
    whole = substituted(expression, named)
    try:
        amount = amount_of(whole)
    except FigureError:
        return expression
    if amount is None or amount.dimension not in ("", "time"):
        return whole if len(spell_expression(whole)) <= MAX_FILLED_IN_CHARS else expression
    number = _number_for(amount.value)
    return nodes.Duration(("seconds",), (number,)) if amount.dimension else number


def _number_for(value: Fraction) -> Expression:
    number: Expression = nodes.Number(_digits(abs(value.numerator)))
    if value.denominator > 1:
        number = nodes.Binary("/", number, nodes.Number(_digits(value.denominator)))
    return nodes.Unary("-", number) if value < 0 else number


def _digits(number: int) -> str:
    # Python refuses to write a very long number in decimal.
    return str(number) if number.bit_length() <= 128 else hex(number)  # NOT_A_LIMIT: notation


def with_values(text: str, named: ValueOfName) -> str:
    """A figure with its constants filled in: ``> 50`` for ``> MAX_ROWS``."""
    parts = (nodes.Part(part.role, substituted(part.expression, named)) for part in parse(text))
    filled = spell(parts)
    try:
        identity(filled)
    except FigureError:
        return text
    return filled
