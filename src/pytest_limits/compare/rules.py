"""Findings about ``[[coupled]]`` rules, which are checked against the values in the source."""

from __future__ import annotations

import operator
from collections.abc import Iterator

from pytest_limits.compare.finding import Finding
from pytest_limits.compare.measures import Measure, comparable, measures
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import split
from pytest_limits.figures.figure import ByAddress, by_address
from pytest_limits.figures.value import plain_role
from pytest_limits.inventory.model import Coupled, Inventory

_RELATIONS = {
    "==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def rule_findings(
    selection: Selection, inventory: Inventory, moved: dict[str, str], name: str
) -> Iterator[Finding]:
    """A rule follows a figure that has moved, since that move is a finding already."""
    if not inventory.coupled:
        return
    paths = {split(side)[0] for rule in inventory.coupled for side in (rule.left, rule.right)}
    sites = (each for path in paths for each in selection.decisions.figures_in(path))
    everything = by_address(sites) | selection.excluded | selection.limits
    everything |= {old: everything[new] for old, new in moved.items() if new in everything}
    for index, rule in enumerate(inventory.coupled):
        key = ("coupled", str(index))
        stated = f"{rule.left} {rule.relation} {rule.right}"
        try:
            sides = [
                _side(address, part, everything, selection, inventory)
                for address, part in ((rule.left, rule.left_part), (rule.right, rule.right_part))
            ]
            broken = _broken(rule, *sides)
        except FigureError as error:
            message = f"The rule {stated} cannot be checked: {error}."
            yield Finding("uncoupled", rule.left, name, 0, message, "rule", key)
        else:
            if broken:
                figure = everything[rule.left][0]
                message = f"The rule {stated} does not hold: {broken}."
                message += f" Its reason: {rule.why}" if rule.why else ""
                yield Finding(
                    "uncoupled", rule.left, figure.path, figure.line, message, "rule", key
                )
        if not rule.why:
            message = f"The rule {stated} gives no reason."
            yield Finding("unexplained", rule.left, name, 0, message, "rule", key)


def _side(
    address: str, part: str, everything: ByAddress, selection: Selection, inventory: Inventory
) -> list[Measure]:
    if address not in everything:
        raise FigureError(f"there is no figure at {address}")
    found = [
        each for figure in everything[address] for each in measures(figure, selection, inventory)
    ]
    roles = list(dict.fromkeys(each.part.role or "default" for each in found))
    if not part:
        if len(roles) > 1:
            raise FigureError(
                f"{address} has several parts. Name one of {', '.join(roles)} "
                "in left_part or right_part"
            )
        return found
    if part not in roles:
        raise FigureError(f"{address} has no part {part}, only {', '.join(roles)}")
    return [each for each in found if plain_role(each.part.role) == plain_role(part)]


def _broken(rule: Coupled, lefts: list[Measure], rights: list[Measure]) -> str:
    for left in lefts:
        for right in rights:
            values = comparable(left, right)
            if rule.relation != "==":
                _require_both_units(rule, left, right)
            if not _RELATIONS[rule.relation](*values):
                units = {side.unit.name for side in (left, right) if side.unit}
                note = " (KB, MB and GB count in thousands; KiB, MiB and GiB in 1,024s)"
                is_noted = len(units) > 1 and units & {"KB", "MB", "GB"}
                return (
                    f"{left.shown} {rule.relation} {right.shown} is false{note if is_noted else ''}"
                )
    return ""


def _require_both_units(rule: Coupled, left: Measure, right: Measure) -> None:
    """Is 5000 ms less than 30? That depends on a unit which nobody has stated."""
    for known, unknown, address in ((left, right, rule.right), (right, left, rule.left)):
        unit = known.unit
        if unit and not unknown.unit and (unit.dimension == "time" or unit.size != 1):
            raise FigureError(f"one side is {known.shown}, so give {address} a unit too")
