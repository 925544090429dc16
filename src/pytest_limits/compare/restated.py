"""Findings about ``same_as``: a restated figure must equal the one whose reason it shares."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.drift import same_figures
from pytest_limits.compare.finding import Finding, listed
from pytest_limits.compare.measures import Measure, comparable, measures
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import stated_reads
from pytest_limits.errors import FigureError
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.value import fold, plain_role
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure


def restatement_findings(
    selection: Selection, inventory: Inventory, moved: dict[str, str]
) -> Iterator[Finding]:
    for address, entry in inventory.limits.items():
        target = entry.same_as
        if (
            target is None
            or address not in selection.limits
            or _is_checked_as_use(address, entry, selection)
        ):
            continue
        now_at = moved.get(target, target)
        if target not in inventory.limits:
            problem = "which has no entry"
        elif inventory.original_of(address) is None:
            problem = "and from there same_as never reaches a reason"
        elif now_at in selection.limits and not restates(address, now_at, selection, inventory):
            own, other = (
                listed([_shown(figure, inventory) for figure in selection.limits[at]])
                for at in (address, now_at)
            )
            problem = f"but is {own} where that is {other}"
        else:
            continue
        figure = selection.limits[address][0]
        message = f"It is the same as {target}, {problem}."
        key = ("limits", address, "same_as")
        yield Finding(
            "uncoupled", address, figure.path, figure.line, message, key=key, other=target
        )


def _is_checked_as_use(address: str, entry: Entry, selection: Selection) -> bool:
    """A use is held to its constant by what it reads, and ``MAX_ROWS + 1`` need not equal it."""
    figures = selection.limits[address]
    has_changed = not same_figures(entry.figure, [each.text for each in figures])
    return any(each.is_use for each in figures) or (has_changed and bool(stated_reads(entry)))


def _shown(figure: Figure, inventory: Inventory) -> str:
    return f"{figure.text} {inventory.unit_for(figure)}".strip()


def restates(address: str, original: str, selection: Selection, inventory: Inventory) -> bool:
    """Each number must be the original's in the same role, or else in the nearest one."""
    own, others = (_numbers(at, selection, inventory) for at in (address, original))
    for number in own:
        role = plain_role(number.part.role)
        alike = [each for each in others if plain_role(each.part.role) == role]
        bounds = [each for each in others if role and plain_role(each.part.role)]
        if not any(_equal(number, each) for each in alike or bounds or others):
            return False
        if not all(any(_equal(mine, each) for mine in own) for each in alike):
            return False
    return True


def _numbers(address: str, selection: Selection, inventory: Inventory) -> list[Measure]:
    found = [
        each
        for figure in selection.limits[address]
        for each in measures(figure, selection, inventory)
    ]
    return [each for each in found if not is_sign_check(each.part)] or found


def _equal(left: Measure, right: Measure) -> bool:
    if left.value is None and right.value is None:
        return fold(left.part.expression) == fold(right.part.expression)
    try:
        first, second = comparable(left, right)
    except FigureError:
        return False
    return first == second
