"""The keys of an entry that the source can fill in."""

from collections.abc import Mapping
from typing import Any

from pytest_limits.figures.figure_lists import stored
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.fields import SETTING_MARK
from pytest_limits.resolve.limit import Limit


def new_entry(limit: Limit) -> dict[str, Any]:
    """A key is left out unless the sites at the address agree on it."""
    values: dict[str, Any] = {"figure": stored(limit.figures)}
    # A use takes its unit from its constant. Only a setting that it reads is its own.
    own = [site for site in limit.sites if not site.is_use or site.control == "operator"]
    for name in ("unit", "control", "setting"):
        if len(shown := {getattr(site, name) for site in own} - {""}) == 1:
            values[name] = shown.pop()
    return values | links_of(limit) | circumstances_of(limit)


def circumstances_of(limit: Limit) -> dict[str, Any]:
    """What decides the effect of a figure, beside its amount. Those that it lacks are left out."""
    subjects = sorted(site.subject for site in limit.sites if site.subject)
    stops = sorted({site.stops for site in limit.sites} - {""})
    cases = [case for site in limit.sites for case in site.cases]
    labels, figures = ({case.partition(": ")[side] for case in cases} for side in (0, 2))
    values = {
        "subject": subjects,
        "stops": stops,
        "cases": cases if min(len(labels), len(figures)) > 1 else [],
    }
    return {name: stored(texts) for name, texts in values.items() if texts}


def write_circumstances(draft: Draft, limit: Limit, address: str) -> None:
    """Make the entry at an address say what the source shows of a limit's effect."""
    values, shown = draft.values(address), circumstances_of(limit)
    for name in ("subject", "stops", "cases"):
        if values.get(name) != shown.get(name):
            draft.set(address, name, shown.get(name))


def links_of(limit: Limit) -> dict[str, Any]:
    """``same_as`` for a use of one constant, and ``reads`` for whatever else it reads."""
    values: dict[str, Any] = {}
    reads = as_reads(limit.constants)
    if limit.is_use and list(limit.constants.values()) == [""]:
        values["same_as"], reads = next(iter(limit.constants)), []
    reads += (SETTING_MARK + setting for setting in limit.settings_read)
    return values | {"reads": reads} if reads else values


def as_reads(constants: Mapping[str, str]) -> list[str]:
    """As ``reads`` spells them."""
    return [f"{address} = {value}" if value else address for address, value in constants.items()]
