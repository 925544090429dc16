"""A value in one unit that reaches a parameter in another, unconverted."""

import re
from collections.abc import Iterator

from pytest_limits.defects.defect import Defect, Program
from pytest_limits.figures.address import name_of
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.units import unit_named
from pytest_limits.resolve.site import ResolvedSite

# A name alone, or a few times that. A larger factor may be the conversion.
_UNCONVERTED = re.compile(r"(?:[2-6] \* )?([A-Za-z_][\w.]*)(?: \* [2-6])?")
_DURATION = re.compile(r"timedelta\((\w+)=(?:\w+\.)*(\w+)\)")
# A wait that comes out shorter than this is what was meant, though its name has a finer unit.
MAX_LIKELY_WAIT_S = 10


def defects(program: Program) -> Iterator[Defect]:
    by_method = {site.key: remark.text for site, remark in program.remarks("unit")}
    for site in program.guarded:
        name, taken, callee = (
            _handed_on(site),
            by_method.get(site.key, site.unit),
            name_of(site.address),
        )
        if duration := _DURATION.fullmatch(site.figure):
            name, taken, callee = duration[2], unit_of(duration[1]), "timedelta"
        if name and taken and len(site.reads) == 1:
            source = program.limits.at(site.reads[0])
            given = unit_of(name) if name == name_of(source.address) else ""
            if not (source.sites and _disagree(given, taken)):
                continue
            amounts = (float(fact.value) for fact in program.facts(source.sites[0]))
            is_misnamed = any(_is_in(taken, amount, given) for amount in amounts)
            if not is_misnamed and source.said("unit") in ("", given):
                places = [program.place(site)._replace(reading=f"counts in {taken}")]
                message = (
                    f"{name} is in {given}, and is given unconverted to {callee}, "
                    f"which takes {taken}. Unless that name is wrong, the limit is off by a "
                    f"factor of {_factor(given, taken)}."
                )
                places.append(program.place(source.sites[0]))
                yield Defect("wrong-unit", places, message, f"Convert it to {taken}, or rename it.")


def _handed_on(site: ResolvedSite) -> str:
    """A guard's unit is only that of some name beside it, which says less."""
    found = _UNCONVERTED.fullmatch(site.figure)
    is_handed = site.shape in ("argument", "mapping", "pause") and not site.scale
    return found[1].rpartition(".")[2] if found and is_handed else ""


def _disagree(given: str, taken: str) -> bool:
    one, other = unit_named(given), unit_named(taken)
    is_measure = one.dimension == other.dimension and one.dimension in ("time", "bytes")
    return is_measure and max(one.size, other.size) >= 2 * min(one.size, other.size)


def _is_in(taken: str, amount: float, named: str) -> bool:
    """Whether the amount shows that its name is what is wrong, as in ``FIVE_DAYS = 432000``."""
    own, other = unit_named(taken), unit_named(named)
    if other.size > own.size:
        return amount % (other.size / own.size) == 0
    return own.dimension == "time" and amount * own.size < MAX_LIKELY_WAIT_S


def _factor(given: str, taken: str) -> str:
    smaller, larger = sorted(unit_named(name).size for name in (given, taken))
    return f"{round(larger / smaller):,}"
