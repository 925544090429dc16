"""What a limit comes to under the variables that a deployment sets."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from pytest_limits.amounts.measures import Measure, comparable, measures
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import scope_of
from pytest_limits.figures.expression import Part, spell, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import is_exclusive, side_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import plain_role
from pytest_limits.phrases import BOUND_WORDS, grouped
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.resolve.variables import variable_set_by, variables_moving
from pytest_limits.scan.readers.formats import format_of

Environment = Mapping[str, str]
"""Variables, by their names in upper case, each with a figure."""

_BOUNDS = ("ge", "gt", "le", "lt", "min", "max", "minimum", "maximum", "min_value", "max_value")


def environment_of(setters: Iterable[ResolvedSite]) -> dict[str, str]:
    return {variable_set_by(setter): setter.explicit for setter in setters}


def environments(
    limits: Limits, *, is_one_program: bool
) -> Iterator[tuple[list[ResolvedSite], Environment]]:
    """One for each service or container, with the sites that set its own variables.

    Each is tried again on top of any file of variables beside it. Unless one program reads both
    sides of a rule, a service also gets what the rest of its file agrees on.
    """
    by_file = grouped((setter.path, setter) for setter in limits.setters)
    for path, setters in by_file.items():
        by_service = grouped((scope_of(setter.address), setter) for setter in setters)
        shared = {} if is_one_program else _agreed(setters)
        bases = [shared, *(_agreed(by_file[other]) | shared for other in _beside(path, by_file))]
        for own in by_service.values():
            yield from ((own, base | environment_of(own)) for base in bases)


def _beside(path: str, others: Iterable[str]) -> list[str]:
    """The files of variables in the folder of a file that is none itself."""
    folder = posixpath.dirname(path)
    neighbours = [other for other in others if posixpath.dirname(other) == folder]
    env_files = [other for other in neighbours if format_of(other) == "env"]
    return [] if path in env_files else env_files


def _agreed(setters: list[ResolvedSite]) -> dict[str, str]:
    figures = grouped({(variable_set_by(setter), setter.explicit) for setter in setters})
    return {name: given[0] for name, given in figures.items() if len(given) == 1}


def in_force(site: ResolvedSite, environment: Environment, limits: Limits) -> ResolvedSite:
    """The site with the environment's value in place of its default."""
    names = variables_moving(site, limits.at(site.address).entry)
    given = next((environment[name] for name in names if name in environment), None)
    if given is None:
        return site
    value = parse(site.scale.format(f"({given})") if site.scale else given)[0].expression
    bounds = [part for part in parse(site.figure) if plain_role(part.role)]
    return site._replace(figure=spell([Part("default" if bounds else "", value), *bounds]))


def broken_bound(site: ResolvedSite, limits: Limits) -> str:
    """What the value that is ``in_force`` fails to be, such as "at most 8". Empty if it is fine."""
    default, *parts = measures(site, limits)
    if site.has(Trait.WHOLE) and "." in spell_expression(default.part.expression).split()[0]:
        return "a whole number"
    problems = (_breach(default, bound) for bound in parts if bound.part.role in _BOUNDS)
    return next(filter(None, problems), "")


def _breach(default: Measure, bound: Measure) -> str:
    side, is_open = side_of(bound.part.role) or "upper", is_exclusive(bound.part.role)
    with suppress(FigureError):
        value, end = comparable(default, bound)
        if (value > end if side == "upper" else value < end) or (is_open and value == end):
            return f"{BOUND_WORDS[side, is_open]} {spell_expression(bound.part.expression)}"
    return ""
