"""``doctor``: the settings in force in an environment, held to their bounds and to the rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from pytest_limits.compare.deployment import Deployment, Environment
from pytest_limits.compare.rules import Rules
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Quantity, leaves, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sites.strings import number_in

MIN_LIKENESS_OF_A_NEAR_MISS = 0.85


class Checked(NamedTuple):
    name: str
    default: Figure
    in_force: Figure | None
    """None if the variable is not set, or holds no number."""
    problem: str = ""


class Diagnosis(NamedTuple):
    settings: list[Checked]
    broken_rules: list[str]
    near_misses: dict[str, str]
    """For a variable that nothing reads, the setting that it was likely meant to be."""

    @property
    def is_healthy(self) -> bool:
        return not (self.broken_rules or any(each.problem for each in self.settings))


def diagnose(selection: Selection, inventory: Inventory, variables: Mapping[str, str]) -> Diagnosis:
    """Nothing of any other variable, and no value but a number, is in the result."""
    deployment = Deployment(selection, inventory)
    # Only pydantic's settings read a name in any case.
    lenient = {name for name, at in deployment.settings.items() if at[0].shape != "environment"}
    exact = {each.setting for found in deployment.settings.values() for each in found}
    given = {
        name.upper(): value
        for name, value in variables.items()
        if name in deployment.settings or name in exact or name.upper() in lenient
    }
    settings = [
        _checked(name, figure, given.get(name), deployment)
        for name, figures in sorted(deployment.settings.items())
        for figure in figures
    ]
    numbers = {each.name: _figure_in(given[each.name]) for each in settings if each.in_force}
    unset = sorted(deployment.settings.keys() - given.keys())
    read = {
        each.setting for at in selection.sweep.files for each in selection.decisions.figures_in(at)
    }
    near = (
        (name, get_close_matches(name.upper(), unset, 1, MIN_LIKENESS_OF_A_NEAR_MISS))
        for name in sorted(variables.keys() - read)
        if name.upper() not in given
    )
    rules = list(_broken_rules(selection, inventory, numbers))
    return Diagnosis(settings, rules, {name: found[0] for name, found in near if found})


def _checked(name: str, figure: Figure, value: str | None, deployment: Deployment) -> Checked:
    if value is None:
        return Checked(
            name, figure, None, "it is required, but not set" * figure.has(Trait.REQUIRED)
        )
    text = _figure_in(value)
    # `int("30s")` fails, so a unit is taken only where the default has one.
    if not text or (_has_unit(text) and not _has_unit(figure.text)):
        return Checked(
            name,
            figure,
            None,
            "its value is no number" if value.strip() else "it is set, but empty",
        )
    if figure.has(Trait.WHOLE) and not text.lstrip("-").replace("_", "").isdecimal():
        return Checked(name, figure, None, "its value is no whole number")
    in_force = deployment.in_force(figure, {name: text})
    bound = deployment.broken_bound(in_force)
    return Checked(name, figure, in_force, bound and f"it must be {bound}")


def _figure_in(value: str) -> str:
    number = number_in(value.strip())
    try:
        return spell_expression(number) if number and identity(spell_expression(number)) else ""
    except FigureError:
        return ""


def _has_unit(text: str) -> bool:
    return any(isinstance(at, Quantity) for part in parse(text) for at in leaves(part.expression))


def _broken_rules(
    selection: Selection, inventory: Inventory, environment: Environment
) -> Iterator[str]:
    rules = Rules(selection, inventory, {})
    for rule in inventory.coupled:
        try:
            if broken := rules.breach(rule, environment):
                yield f"The rule {rule.stated} does not hold: {broken}. {rule.why}".strip()
        except FigureError as error:
            yield f"The rule {rule.stated} cannot be checked: {error}."
