"""Settings of limits that have no number in the source, such as a required ``max_jobs: int``."""

from collections.abc import Iterator

from pytest_limits.figures.address import name_of
from pytest_limits.figures.intake.outcome import is_required
from pytest_limits.figures.intake.steps import variables_in
from pytest_limits.figures.names import may_name_a_limit
from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite, Ruling
from pytest_limits.scan.sites.site import Site

_RULING = Ruling("harmless", "It has no number that the gate could guard.")


def unnumbered_settings(limits: Limits) -> Iterator[ResolvedSite]:
    """They are no sites, so each is given one that has no place."""
    settings, records = limits.decisions.links.settings, limits.sweep.records
    fields = (
        field for field in settings.without_defaults() if may_name_a_limit(name_of(field.address))
    )
    intakes = [(*field, settings.intake_of(*field)) for field in fields]
    intakes += (
        (path, *item) for path in records for item in records[path].definitions.schemas.items()
    )
    for path, symbol, intake in intakes:
        name = "".join(variable.name for variable in variables_in(intake)[:1])
        others = (site for site in limits.sites_in(path) if site.setting == name)
        if name and not any(site.is_gated or site.is_excluded for site in others):
            traits = Trait.REQUIRED if is_required(intake) else 0
            site = Site(
                symbol,
                0,
                "environment",
                "None",
                traits,
                control="operator",
                setting=name,
                intake=intake,
            )
            yield ResolvedSite.of(path, None, -1, site, _RULING)
