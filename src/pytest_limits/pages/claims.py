"""Whether the amounts in a person's text are those of a limit, whatever their units."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures.direction import Bound, bound_of
from pytest_limits.figures.expression import Conditional, Expression, Series, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.mentions import PERCENT, Mention, mentions_in, seconds_in
from pytest_limits.figures.units import SECONDS, UNITS, Unit, unit_named
from pytest_limits.figures.value import amount_of, plain_role
from pytest_limits.pages.readings import stated_figures
from pytest_limits.resolve.limit import Limit, Limits

# What the source may be counting in, where neither it nor the entry says.
_USUAL = {"time": (SECONDS, UNITS["ms"]), "bytes": (UNITS["bytes"],)}
_MEASURED = ("time", "bytes", "chars", "tokens")
# A link's target, a tag, a URL or a character reference.
_NOT_PROSE = re.compile(r"\]\([^()]*+\)|\]\[[^\[\]]*+\]|<[a-z][^<>]*+>|https?://\S++|&#\w++;")


class Fact(NamedTuple):
    """One value of a limit's figure."""

    value: Fraction
    unit: Unit | None
    written: str
    bound: Bound | None = None
    is_guard: bool = False
    """Whether it is a comparison. ``len(jobs) >= 5`` allows 4 jobs before it and 5 after it."""


def facts_of(limit: Limit, limits: Limits, part: str = "") -> list[Fact]:
    """As its entry has them. ``part`` keeps those of one role, such as ``le``."""
    facts = []
    for phrasing, figure in stated_figures(limit, limits):
        # A page may know a unit that the entry does not state.
        name = phrasing.unit or next((site.unit for site in limit.sites), "")
        parts = parse(figure)
        for own in parts:
            if not part or plain_role(own.role) == plain_role(part):
                bound = bound_of(own, parts, "", phrasing.sense)
                for item in _values(own.expression):
                    with suppress(FigureError):
                        if amount := amount_of(item, phrasing.lookup):
                            unit, is_guard = (
                                _unit(amount.dimension or name),
                                own.role.startswith(("<", ">")),
                            )
                            written = spell_expression(item)
                            facts.append(Fact(amount.value, unit, written, bound, is_guard))
    return list(dict.fromkeys(facts))


def _values(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Conditional | Series):
        for item in expression.items:
            yield from _values(item)
    else:
        yield expression


def _unit(name: str) -> Unit | None:
    return SECONDS if name == "time" else unit_named(name) if name else None


def claims_in(text: str, facts: Sequence[Fact]) -> list[Mention]:
    """The amounts that are about the limit. The 0 of "30 (0 turns it off)" is only a remark."""
    mentions = mentions_in(_NOT_PROSE.sub(lambda found: " " * len(found[0]), text))
    dimensions = {fact.unit.dimension for fact in facts if fact.unit} or {*_MEASURED}
    if sum(not fact.bound for fact in facts) > 1:
        return mentions

    def is_claim(mention: Mention) -> bool:
        is_first = not any(map(str.isalnum, text[: mention.found.start()]))
        is_measured = any(unit.dimension in dimensions for unit in mention.units)
        return is_first or is_measured or bool(mention.role)

    return list(filter(is_claim, mentions)) or mentions[:1]


def is_true(mention: Mention, facts: Sequence[Fact]) -> bool:
    # Nobody chose `.positive()` or `ge=0`, so a figure may lack the floor of "1 to 10".
    has_floor = any(fact.bound and fact.bound.side == "lower" for fact in facts)
    is_sign = mention.starts_a_range and mention.number in (0, 1) and not has_floor
    return is_sign or any(scale_that_fits(mention, fact) for fact in meant_by(mention, facts))


def meant_by(mention: Mention, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that it can be about. "At most 5" is about a ceiling, and a bare 5 a default."""
    plain = [fact for fact in facts if not fact.bound]
    bounds = [fact for fact in facts if fact.bound]
    if mention.role in ("", "default"):
        return plain or ([] if mention.role and len(bounds) > 1 else bounds)
    on_its_side = [fact for fact in bounds if fact.bound and fact.bound.side == mention.role]
    return on_its_side if bounds else plain


def scale_that_fits(mention: Mention, fact: Fact) -> Fraction | None:
    allowed = true_values(mention, fact)
    return next(
        (scale for scale in scales(mention, fact) if mention.number * scale in allowed), None
    )


def scales(mention: Mention, fact: Fact) -> list[Fraction]:
    """What one of the mention's units may be worth in the fact's. Empty if it cannot be that."""
    dimension = fact.unit.dimension if fact.unit else ""
    if dimension.startswith("per ") and mention.period not in (None, seconds_in(dimension[4:])):
        return []
    found = [] if mention.units else [Fraction(1)]
    for unit in mention.units:
        if unit == PERCENT:
            is_share = fact.value <= 1 and dimension not in ("%", "percent")
            found += [] if dimension in _MEASURED else [Fraction(1, 100 if is_share else 1)]
        elif not unit.dimension:
            found.append(unit.size)
        elif not fact.unit:
            usual = _USUAL.get(unit.dimension, ())
            found += [Fraction(1), *(unit.size / base.size for base in usual)]
        elif unit.dimension == dimension:
            found.append(unit.size / fact.unit.size)
        elif dimension == mention.found["unit"]:  # The 500m of a CPU converts to nothing.
            found.append(Fraction(1))
    return list(dict.fromkeys(found))


def true_values(mention: Mention, fact: Fact) -> tuple[Fraction, ...]:
    """``lt=100`` is "under 100" and "at most 99"."""
    if not fact.bound:
        return (fact.value,)
    inwards = -1 if fact.bound.side == "upper" else 1
    if not fact.bound.exclusive:
        return (fact.value - inwards,) if mention.is_exclusive else (fact.value,)
    if mention.is_exclusive:
        return (fact.value,)
    is_exact = mention.is_exclusive is False and not fact.is_guard
    return (fact.value + inwards,) if is_exact else (fact.value, fact.value + inwards)
