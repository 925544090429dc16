"""A site keeps the address and the spelling that the inventory already has for it."""

from pytest_limits.figures.notation import explicit
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import ResolvedSite


def as_listed(site: ResolvedSite, inventory: Inventory) -> ResolvedSite:
    """So ``limit = signal(50)`` stays at ``limit``, and nginx's ``2m`` is the entry's ``120s``."""
    if site.notation and (entry := inventory.limits.get(site.address)):
        for stated in entry.figure:
            if identity(explicit(stated, site.notation, site.traits)) == identity(site.explicit):
                return site._replace(figure=stated)
    elif site.aliases:
        for symbol in (site.symbol, *site.aliases):
            address = f"{site.path}:{symbol}"
            if address in inventory.limits or address in inventory.exclusions:
                return site._replace(address=address)
    return site
