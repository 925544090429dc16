"""Link the variables that configuration files set to the settings that read them."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from pytest_limits.compare.configured import variable_set_by, variables_of
from pytest_limits.compare.finding import Finding
from pytest_limits.compare.measures import comparable, measures
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import scope_of
from pytest_limits.figures.expression import Part, spell, spell_expression
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import is_exclusive, side_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import plain_role
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.readers.formats import format_of

Environment = Mapping[str, str]
"""Variables, by their names in upper case, each with a figure."""

_BOUNDS = ("ge", "gt", "le", "lt", "min", "max", "minimum", "maximum", "min_value", "max_value")
_LIMITED = {
    ("upper", False): "at most", ("upper", True): "under",
    ("lower", False): "at least", ("lower", True): "above",
}  # fmt: skip


class Deployment:
    def __init__(self, selection: Selection, inventory: Inventory) -> None:
        self._selection, self._inventory = selection, inventory

    @cached_property
    def settings(self) -> dict[str, list[Figure]]:
        """For each variable, the figures of the source that it moves."""
        found = defaultdict(list)
        for figures in self._selection.limits.values():
            for figure in figures:
                for name in self.variables_of(figure):
                    found[name].append(figure)
        return dict(found)

    @cached_property
    def setters(self) -> dict[str, list[Figure]]:
        """For each of those variables, the figures of configuration that set it."""
        found: dict[str, list[Figure]] = defaultdict(list)
        for figures in self._selection.limits.values():
            if figures[0].has(Trait.VARIABLE) and variable_set_by(figures[0]) in self.settings:
                found[variable_set_by(figures[0])] += figures
        return dict(found)

    def variables_of(self, figure: Figure) -> list[str]:
        return variables_of(figure, self._inventory)

    def setters_of(self, address: str) -> list[Figure]:
        names = {
            name for at in self._selection.limits.get(address, ()) for name in self.variables_of(at)
        }
        return [each for name in sorted(names) for each in self.setters.get(name, ())]

    def environments(self, *, is_one_program: bool) -> Iterator[tuple[list[Figure], Environment]]:
        """One for each service or container, with the figures that it sets itself.

        Each is tried again on top of any file of variables beside it. Unless ``is_one_program``,
        a service also gets what the rest of its file agrees on, since another may be the reader.
        """
        by_file: dict[str, list[Figure]] = defaultdict(list)
        for figure in (each for found in self.setters.values() for each in found):
            by_file[figure.path].append(figure)
        env_files = [path for path in by_file if format_of(path) == "env"]
        for path, figures in by_file.items():
            scopes = defaultdict(list)
            for each in figures:
                scopes[scope_of(each.address)].append(each)
            bases = [{} if is_one_program else _agreed(figures)]
            if path not in env_files:
                beside = (
                    at for at in env_files if posixpath.dirname(at) == posixpath.dirname(path)
                )
                bases += [_agreed(by_file[each]) | bases[0] for each in beside]
            for own in scopes.values():
                values = {variable_set_by(each): each.explicit for each in own}
                yield from ((own, base | values) for base in bases)

    def in_force(self, figure: Figure, environment: Environment) -> Figure:
        """The figure with the environment's value in place of its default."""
        given = [environment[name] for name in self.variables_of(figure) if name in environment]
        if not given:
            return figure
        scale = self._selection.decisions.site_of(figure).scale
        value = parse(f"{given[0]} * {scale}" if scale else given[0])[0].expression
        bounds = [each for each in parse(figure.text) if plain_role(each.role)]
        return figure._replace(text=spell([Part("default" * bool(bounds), value), *bounds]))

    def broken_bound(self, figure: Figure) -> str:
        """What a figure's own default fails to be, such as "at most 8"."""
        parts = measures(figure, self._selection, self._inventory)
        value = next((each for each in parts if not plain_role(each.part.role)), None)
        if value and value.value and figure.has(Trait.WHOLE) and value.value.denominator > 1:
            return "a whole number"
        for bound in (each for each in parts if value and each.part.role in _BOUNDS):
            assert value
            try:
                own, end = comparable(value, bound)
            except FigureError:
                continue
            side, is_open = side_of(bound.part.role) or "upper", is_exclusive(bound.part.role)
            if (own > end if side == "upper" else own < end) or (is_open and own == end):
                return f"{_LIMITED[side, is_open]} {spell_expression(bound.part.expression)}"
        return ""

    def findings(self) -> Iterator[Finding]:
        for name, setters in self.setters.items():
            for setter, reader in ((a, b) for a in setters for b in self.settings[name]):
                if bound := self.broken_bound(self.in_force(reader, {name: setter.explicit})):
                    message = f"It is {setter.text}, but {reader.address} must be {bound}."
                    yield Finding(
                        "uncoupled", setter.address, setter.path, setter.line, message, "bound",
                        other=reader.address,
                    )  # fmt: skip


def _agreed(setters: list[Figure]) -> dict[str, str]:
    texts = defaultdict(set)
    for each in setters:
        texts[variable_set_by(each)].add(each.explicit)
    return {name: min(found) for name, found in texts.items() if len(found) == 1}
