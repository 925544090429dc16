"""Findings about ``[[coupled]]`` rules: against the source's values, and each deployment's."""

from __future__ import annotations

import operator
import posixpath
from collections.abc import Iterator
from functools import cached_property

from pytest_limits.compare.deployment import Deployment, Environment
from pytest_limits.compare.finding import Finding
from pytest_limits.compare.measures import (
    UNBOUNDED,
    Measure,
    comparable,
    measures,
    unswept_measures,
)
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import split
from pytest_limits.figures.value import plain_role
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Coupled, Inventory
from pytest_limits.resolve.site import ByAddress, by_address

_RELATIONS = {
    "==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class Rules:
    def __init__(self, selection: Selection, inventory: Inventory, moved: dict[str, str]) -> None:
        """A rule follows a figure that has ``moved``, since that move is a finding already."""
        self._selection, self._inventory, self._moved = selection, inventory, moved
        self._deployment = Deployment(selection, inventory)

    def findings(self, name: str) -> Iterator[Finding]:
        """``name`` is the inventory's."""
        for index, rule in enumerate(self._inventory.coupled):
            key = ("coupled", str(index))
            try:
                for address, path, line, message in self._breaches(rule):
                    message += f" Its reason: {rule.why}" if rule.why else ""
                    yield Finding("uncoupled", address, path or name, line, message, "rule", key)
            except FigureError as error:
                message = f"The rule {rule.stated} cannot be checked: {error}."
                yield Finding("uncoupled", rule.left, name, 0, message, "rule", key)
            if not rule.why:
                message = f"The rule {rule.stated} gives no reason."
                yield Finding("unexplained", rule.left, name, 0, message, "rule", key)

    def _breaches(self, rule: Coupled) -> Iterator[tuple[str, str, int, str]]:
        if broken := self.breach(rule, {}):
            figure = next(iter(self._figures.get(rule.left, ())), None)
            path, line = (figure.path, figure.line) if figure else ("", 0)
            yield rule.left, path, line, f"The rule {rule.stated} does not hold: {broken}."
            return
        moving = self._setters(rule)
        folders = {posixpath.dirname(split(side)[0]) for side in (rule.left, rule.right)}
        environments = self._deployment.environments(is_one_program=len(folders) == 1)
        told = set()
        for setters, environment in environments if moving else ():
            setter = next((each for each in setters if each in moving), None)
            if setter and setter not in told and (broken := self.breach(rule, environment)):
                told.add(setter)
                message = f"With this value the rule {rule.stated} does not hold: {broken}."
                yield setter.address, setter.path, setter.line, message

    def _setters(self, rule: Coupled) -> set[object]:
        figures = [each for side in (rule.left, rule.right) for each in self._figures.get(side, ())]
        addresses = {at for each in figures for at in (each.address, *each.reads)}
        return {setter for each in addresses for setter in self._deployment.setters_of(each)}

    def breach(self, rule: Coupled, environment: Environment) -> str:
        """The comparison that is false in this environment, or ""."""
        lefts = self._side(rule.left, rule.left_part, environment)
        rights = self._side(rule.right, rule.right_part, environment)
        for left, right in ((a, b) for a in lefts for b in rights):
            values = comparable(left, right)
            if rule.relation != "==" and UNBOUNDED not in values:
                _require_both_units(rule, left, right)
            if not _RELATIONS[rule.relation](*values):
                units = {side.unit.name for side in (left, right) if side.unit}
                note = " (KB, MB and GB count in thousands; KiB, MiB and GiB in 1,024s)"
                is_noted = len(units) > 1 and bool(units & {"KB", "MB", "GB"})
                return f"{left.shown} {rule.relation} {right.shown} is false{note * is_noted}"
        return ""

    @cached_property
    def _figures(self) -> ByAddress:
        selection, rules = self._selection, self._inventory.coupled
        paths = {split(side)[0] for rule in rules for side in (rule.left, rule.right)}
        sites = (each for path in paths for each in selection.decisions.figures_in(path))
        found = by_address(sites) | selection.excluded | selection.limits
        return found | {old: found[new] for old, new in self._moved.items() if new in found}

    def _side(self, address: str, part: str, environment: Environment) -> list[Measure]:
        found = self._measures(address, environment)
        roles = list(dict.fromkeys(each.part.role or "default" for each in found))
        if not part and len(roles) > 1:
            raise FigureError(
                f"{address} has several parts. Name one of {', '.join(roles)} "
                "in left_part or right_part"
            )
        if part and part not in roles:
            raise FigureError(f"{address} has no part {part}, only {', '.join(roles)}")
        return [at for at in found if not part or plain_role(at.part.role) == plain_role(part)]

    def _measures(self, address: str, environment: Environment) -> list[Measure]:
        if entry := self._inventory.unswept.get(address.removeprefix(UNSWEPT)):
            return unswept_measures(entry)
        if address not in self._figures:
            raise FigureError(f"there is no figure at {address}")
        found = []
        for figure in self._figures[address]:
            constants = (each for at in figure.reads for each in self._selection.limits.get(at, ()))
            moved = {at.address: self._deployment.in_force(at, environment) for at in constants}
            in_force = self._deployment.in_force(figure, environment)
            found += measures(
                in_force, self._selection, self._inventory, moved if environment else {}
            )
        return found


def _require_both_units(rule: Coupled, left: Measure, right: Measure) -> None:
    """Is 5000 ms less than 30? That depends on a unit which nobody has stated."""
    for known, unknown, address in ((left, right, rule.right), (right, left, rule.left)):
        unit = known.unit
        if unit and not unknown.unit and (unit.dimension == "time" or unit.size != 1):
            raise FigureError(f"one side is {known.shown}, so give {address} a unit too")
