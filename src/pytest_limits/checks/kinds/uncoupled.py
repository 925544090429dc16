"""Two figures that are meant to agree, and do not."""

from collections.abc import Iterator

from pytest_limits.amounts.coupling import Coupling
from pytest_limits.amounts.deployment import broken_bound, environment_of, in_force
from pytest_limits.amounts.restating import same_as_problem
from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.errors import FigureError
from pytest_limits.inventory.model import Coupled
from pytest_limits.resolve.variables import variable_set_by

KIND = Kind(
    "uncoupled",
    title="A rule or a same_as does not hold",
    when="A `[[coupled]]` rule or a `same_as` does not hold or cannot be checked, or a deployed "
    "value is out of bounds",
    advice="Change a figure, or correct the rule.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    for address, limit in comparison.limits.in_source.items():
        if message := same_as_problem(limit, comparison.limits, comparison.drift.forwarding):
            entry = comparison.line_of("limits", address)
            remedy = f"Correct the figure or `same_as`, or give the entry in {entry} its own `why`."
            yield Finding(KIND, address, Location.of(limit.sites[0]), message, remedy)
    for index, rule in enumerate(comparison.limits.inventory.coupled):
        key = "coupled", str(index)
        for address, location, message in _breaches(comparison, rule):
            table = comparison.line_of(*key)
            remedy = f"Change a figure so that the rule holds, or correct the rule in {table}."
            location = location or comparison.in_inventory(*key)
            yield Finding(KIND, address, location, message, remedy)
    yield from _broken_bounds(comparison)


def _breaches(comparison: Comparison, rule: Coupled) -> Iterator[tuple[str, Location | None, str]]:
    """Each with its address, its place in the source if it has one, and its message."""
    moved = {**comparison.drift.forwarding, **comparison.drift.moved_exclusions}
    coupling, first = Coupling(rule, comparison.limits, moved), rule.addresses[0]
    reason = f" Its reason: {rule.why}" if rule.why else ""
    try:
        if broken := coupling.breach({}):
            location = next(map(Location.of, coupling.sites_at(first)), None)
            yield first, location, f"The rule {rule.stated} does not hold: {broken}.{reason}"
            return
        for setter, broken in coupling.breaches_when_deployed():
            message = f"With this value the rule {rule.stated} does not hold: {broken}.{reason}"
            yield setter.address, Location.of(setter), message
    except FigureError as error:
        yield first, None, f"The rule {rule.stated} cannot be checked: {error}."


def _broken_bounds(comparison: Comparison) -> Iterator[Finding]:
    limits, remedy = comparison.limits, "Set a value that the program accepts, or widen its bound."
    for setter in limits.setters:
        for reader in limits.by_variable[variable_set_by(setter)]:
            if bound := broken_bound(in_force(reader, environment_of([setter]), limits), limits):
                message = f"It is {setter.figure}, but {reader.address} must be {bound}."
                yield Finding(KIND, setter.address, Location.of(setter), message, remedy)
