"""``doctor``: the settings in force in an environment, held to their bounds and to the rules."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from pytest_limits.amounts.coupling import Coupling
from pytest_limits.amounts.deployment import Environment, broken_bound, in_force
from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Quantity, leaves, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sites.strings import number_in

MIN_LIKENESS_OF_A_NEAR_MISS = 0.85


class Checked(NamedTuple):
    name: str
    default: ResolvedSite
    in_force: ResolvedSite | None = None
    """None if the variable is not set, or holds no number."""
    problem: str = ""


class Diagnosis(NamedTuple):
    settings: list[Checked]
    broken_rules: list[str]
    near_misses: dict[str, str]
    """For a variable that nothing reads, the setting that it was likely meant to be."""

    @property
    def is_healthy(self) -> bool:
        return not (self.broken_rules or any(setting.problem for setting in self.settings))


def diagnose(limits: Limits, variables: Mapping[str, str]) -> Diagnosis:
    """Nothing of any other variable, and no value but a number, is in the result."""
    given = {name.upper(): value for name, value in variables.items() if _is_read(name, limits)}
    readers = ((name, site) for name, sites in sorted(limits.by_variable.items()) for site in sites)
    settings = [_checked(name, site, given.get(name), limits) for name, site in readers]
    numbers = {name: _figure_in(given[name]) for name, _, site, _ in settings if site}
    rules = list(_broken_rules(limits, numbers))
    return Diagnosis(settings, rules, dict(_near_misses(limits, variables, given)))


def _is_read(name: str, limits: Limits) -> bool:
    """Only pydantic's settings read a name in any case."""
    sites = limits.by_variable.get(name.upper(), ())
    is_exact = name == name.upper()
    return any(is_exact or site.setting == name or site.shape != "environment" for site in sites)


def _near_misses(
    limits: Limits, names: Collection[str], given: Collection[str]
) -> Iterator[tuple[str, str]]:
    unset = sorted(set(limits.by_variable).difference(given))
    read = {site.setting for path in limits.sweep.files for site in limits.sites_in(path)}
    for name in sorted(set(names) - read):
        close = get_close_matches(name.upper(), unset, 1, MIN_LIKENESS_OF_A_NEAR_MISS)
        if close and name.upper() not in given:
            yield name, close[0]


def _checked(name: str, site: ResolvedSite, value: str | None, limits: Limits) -> Checked:
    if value is None:
        problem = "it is required, but not set" if site.has(Trait.REQUIRED) else ""
        return Checked(name, site, problem=problem)
    if problem := _unreadable(value, site):
        return Checked(name, site, problem=problem)
    deployed = in_force(site, {name: _figure_in(value)}, limits)
    bound = broken_bound(deployed, limits)
    return Checked(name, site, deployed, bound and f"it must be {bound}")


def _unreadable(value: str, site: ResolvedSite) -> str:
    """Why the program could not take this value for a number. Empty if it could."""
    figure = _figure_in(value)
    if not value.strip():
        return "it is set, but empty"
    # `int("30s")` fails, so a unit is taken only where the default has one.
    if not figure or (_has_unit(figure) and not _has_unit(site.figure)):
        return "its value is no number"
    if site.has(Trait.WHOLE) and not figure.lstrip("-").replace("_", "").isdecimal():
        return "its value is no whole number"
    return ""


def _figure_in(value: str) -> str:
    number = number_in(value.strip())
    try:
        return spell_expression(number) if number and identity(spell_expression(number)) else ""
    except FigureError:
        return ""


def _has_unit(figure: str) -> bool:
    written = (leaf for part in parse(figure) for leaf in leaves(part.expression))
    return any(isinstance(leaf, Quantity) for leaf in written)


def _broken_rules(limits: Limits, environment: Environment) -> Iterator[str]:
    for rule in limits.inventory.coupled:
        try:
            if broken := Coupling(rule, limits).breach(environment):
                yield f"The rule {rule.stated} does not hold: {broken}. {rule.why}".strip()
        except FigureError as error:
            yield f"The rule {rule.stated} cannot be checked: {error}."
