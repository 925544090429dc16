"""Find the numbers under ``[watched]`` whose value has changed. Each then counts as a limit."""

from collections.abc import Container, Iterator, Sequence

from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import branches_in, without
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.site import ResolvedSite, Ruling, by_address, figures_of

CHANGED = Ruling("limit", "It was watched, since it may be a limit, and its value has changed.")


def changed_while_watched(
    notable: Sequence[ResolvedSite], decisions: Decisions, inventory: Inventory
) -> Iterator[ResolvedSite]:
    """A number that has only come or gone is none of them."""
    at_hand = by_address(site for site in notable if site.address in inventory.watched)
    for address, stated in inventory.watched.items():
        if without(stated, figures_of(at_hand.get(address, ()))):
            sites = (
                site for site in decisions.sites_in(split(address)[0]) if site.address == address
            )
            entry = inventory.limits.get(address)
            yield from _changed(stated, list(sites), entry.figure if entry else ())


def _changed(
    stated: list[str], sites: list[ResolvedSite], listed: Container[str]
) -> Iterator[ResolvedSite]:
    lost, new = without(stated, figures_of(sites)), without(figures_of(sites), stated)
    if (branches := branches_in(lost)) == [one for one in branches_in(new) if one in branches]:
        return iter(())  # A conditional has become an if and an else, or the other way round.
    others = (site for site in sites if site.figure in new and site.figure not in listed)
    # `len(rows) > 0` may always have stood beside it, so a harmless one has to be more like it.
    alike = [
        site
        for site in others
        if site.ruling.decision != "harmless"
        or (
            roles_in(site.figure) in map(roles_in, lost)
            and not site.has(Trait.TRIVIAL | Trait.FOLLOWED)
        )
    ]
    alike.sort(key=lambda site: site.ruling.decision == "harmless")
    return (site._replace(ruling=CHANGED, harmless_as="") for site in alike[: len(lost)])
