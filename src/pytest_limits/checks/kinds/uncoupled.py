"""Two figures that are meant to agree, and do not."""

from collections.abc import Iterator
from contextlib import suppress

from pytest_limits.amounts.coupling import Coupling, UnknownValueError
from pytest_limits.amounts.in_force import in_force, problem_of
from pytest_limits.amounts.restating import same_as_problem
from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.deployment.deployed import Setter
from pytest_limits.deployment.files import SAMPLES
from pytest_limits.deployment.run import Deployment
from pytest_limits.errors import FigureError
from pytest_limits.figures.intake.outcome import MUST_BE
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Coupled
from pytest_limits.phrases import grouped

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
            remedy = f"Change a figure so that it holds, or correct or delete the rule in {table}."
            location = location or comparison.in_inventory(*key)
            yield Finding(KIND, address, location, message, remedy)
    yield from _refused_values(comparison)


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
        for setter, broken, where in _when_deployed(coupling, comparison.deployment):
            value = "this value" if setter.site else f"the values in {setter.path}"
            message = f"With {value} the rule {rule.stated} does not hold{where}: {broken}.{reason}"
            site = setter.site
            yield site.address if site else first, site and Location.of(site), message
    except FigureError as error:
        yield first, None, f"The rule {rule.stated} cannot be checked: {error}."


def _when_deployed(coupling: Coupling, deployment: Deployment) -> Iterator[tuple[Setter, str, str]]:
    """Each deployed value with which the rule fails, the comparison that is false, and where."""
    told = set()
    for deployed in deployment.everywhere if coupling.moving else ():
        names = (
            name for name in deployed.values if any(one.is_named(name) for one in coupling.moving)
        )
        own = min(
            map(deployed.values.__getitem__, names), key=lambda one: not one.site, default=None
        )
        if not own or (place := own.site.key if own.site else own.path) in told:
            continue
        # One program may read one side of a rule, and another the other.
        shared = {} if coupling.is_within_one_program else deployed.neighbours
        whole = deployed._replace(values={**shared, **deployed.values})
        with suppress(UnknownValueError):
            if broken := coupling.breach(whole.environment):
                told.add(place)
                yield own, broken, f", for {deployed.label}" if deployed.label else ""


def _refused_values(comparison: Comparison) -> Iterator[Finding]:
    limits, remedy = comparison.limits, "Set a value that the program accepts, or widen its bound."
    variables = limits.by_variable.items()
    readers = grouped((name.upper(), site) for name, sites in variables for site in sites)
    values = (pair for one in comparison.deployment.everywhere for pair in one.values.items())
    distinct = {
        (name, one.text, one.site.key if one.site else one.path): one for name, one in values
    }
    for (name, *_), (text, site, path) in distinct.items():
        has_number = site and not site.has(Trait.WITHHELD)
        # A sample may well hold a blank or a hint in place of a value.
        for reader in readers[name.upper()] if has_number or not path.endswith(SAMPLES) else ():
            now = in_force(reader, {name: text}, limits)
            if now.is_set and (problem := problem_of(now, limits)):
                is_a_bound = problem.startswith(MUST_BE)
                said = problem.removeprefix("it") if is_a_bound else f" refuses it: {problem}"
                given = f"It is {site.figure}" if site and has_number else f"{path} sets {name}"
                place = site if site and has_number else reader
                message = f"{given}, but {reader.address}{said}."
                yield Finding(KIND, place.address, Location.of(place), message, remedy)
