"""Whether one limit restates another, as ``same_as`` claims."""

from collections.abc import Mapping

from pytest_limits.amounts.measures import Measure, comparable, measures_of
from pytest_limits.errors import FigureError
from pytest_limits.figures.figure_lists import listed, same_figures
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.value import fold, plain_role
from pytest_limits.resolve.limit import Limit, Limits


def same_as_problem(limit: Limit, limits: Limits, moved: Mapping[str, str] = {}) -> str:
    """Why a limit's ``same_as`` does not hold. Empty if it does, or if there is none."""
    target = limit.entry and limit.entry.same_as
    if not target or _is_held_as_a_use(limit):
        return ""
    claim, original = f"Its `same_as` is {target}", limits.at(moved.get(target, target))
    if target not in limits.inventory.limits:
        return f"{claim}, which has no entry."
    if limits.inventory.original_of(target) is None:
        return f"{claim}, but following `same_as` from there never reaches a reason."
    if original.sites and not restates(limit, original, limits):
        return (
            f"{claim}, but this is {_shown(limit, limits)} and that is {_shown(original, limits)}."
        )
    return ""


def _is_held_as_a_use(limit: Limit) -> bool:
    """A use is held to its constant by what it reads, and ``MAX_ROWS + 1`` need not equal it."""
    has_changed = not same_figures(limit.stated, limit.figures)
    return limit.is_use or (has_changed and bool(limit.entry and limit.entry.constants))


def _shown(limit: Limit, limits: Limits) -> str:
    return listed([f"{site.figure} {limits.unit_of(site)}".strip() for site in limit.sites])


def restates(limit: Limit, original: Limit, limits: Limits) -> bool:
    """Each number must be the original's in the same role, or else in the nearest one."""
    own, others = _numbers(limit, limits), _numbers(original, limits)
    bounds = [other for other in others if plain_role(other.part.role)]
    for number in own:
        role = plain_role(number.part.role)
        alike = [other for other in others if plain_role(other.part.role) == role]
        nearest = alike or bounds or others
        if not _is_among(number, nearest) or not all(_is_among(other, own) for other in alike):
            return False
    return True


def _numbers(limit: Limit, limits: Limits) -> list[Measure]:
    parts = measures_of(limit, limits)
    return [measure for measure in parts if not is_sign_check(measure.part)] or parts


def _is_among(number: Measure, others: list[Measure]) -> bool:
    return any(_equal(number, other) for other in others)


def _equal(left: Measure, right: Measure) -> bool:
    if left.value is None and right.value is None:
        return fold(left.part.expression) == fold(right.part.expression)
    try:
        first, second = comparable(left, right)
    except FigureError:
        return False
    return first == second
