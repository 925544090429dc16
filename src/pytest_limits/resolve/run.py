"""Join a sweep and an inventory. This is the one place that does."""

from collections.abc import Container, Sequence
from itertools import chain

from pytest_limits.errors import LimitsError, located
from pytest_limits.figures.address import split
from pytest_limits.figures.expression import OPAQUE, spell_expression
from pytest_limits.figures.shapes import SHAPES
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import grouped
from pytest_limits.resolve.choosing import Choice
from pytest_limits.resolve.debt import debt_of
from pytest_limits.resolve.decide.remembered import decisions_for
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.link.names import Target
from pytest_limits.resolve.patterns import AddressPatterns
from pytest_limits.resolve.site import ResolvedSite, SitesByAddress, by_address
from pytest_limits.resolve.variables import variable_set_by, variables_moving
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep


def sweep_scope(inventory: Inventory) -> Scope:
    settings = inventory.sweep
    return Scope(settings.include, settings.exclude, settings.languages, settings.exclude_if)


def resolve(sweep: Sweep, inventory: Inventory, earlier: Limits | None = None) -> Limits:
    """``earlier`` saves deciding the same sweep again, after an edit to the inventory."""
    vocabulary = Vocabulary(**inventory.vocabulary.model_dump())
    if earlier and earlier.sweep is sweep and earlier.decisions.vocabulary == vocabulary:
        return joined(sweep, inventory, earlier.decisions)
    return joined(sweep, inventory, decisions_for(sweep, vocabulary))


def joined(sweep: Sweep, inventory: Inventory, decisions: Decisions) -> Limits:
    chosen, others = Choice(decisions, inventory).make()
    guarded = [site for site in chosen if site.is_gated]
    if unstatable := [site for site in guarded if site.problem and not site.harmless_as]:
        raise LimitsError("\n".join(map(_problem_of, unstatable)))
    limits = _Joiner(by_address(guarded), inventory, decisions).limits()
    return Limits(sweep, inventory, limits, chosen, others, decisions)


def _problem_of(site: ResolvedSite) -> str:
    remedy = f"Simplify it, or mark it with a `{MARKER}: reason` comment"
    return located(site.path, site.line, f"{site.symbol}: {site.problem}. {remedy}")


class _Joiner:
    """Makes the ``Limit`` of each address from the guarded sites and the entries."""

    def __init__(self, sites: SitesByAddress, inventory: Inventory, decisions: Decisions) -> None:
        self._sites, self._inventory, self._decisions = sites, inventory, decisions
        self._optional = _optional_addresses(sites, inventory.sweep.reason_optional)
        entries = inventory.limits
        self._inherited = {address for address in entries if entries[address].inherited}
        self._free = self._optional - self._inherited
        guarded = list(chain.from_iterable(sites.values()))
        self._readers = grouped((constant, site) for site in guarded for constant in site.reads)
        self._setters = grouped(
            (variable_set_by(site).upper(), site) for site in guarded if site.has(Trait.VARIABLE)
        )

    def limits(self) -> dict[str, Limit]:
        addresses = dict.fromkeys([*self._sites, *self._inventory.limits])
        limits = {address: self._limit(address) for address in addresses}
        for name, entry in sorted(self._inventory.unswept.items()):
            address, debt = UNSWEPT + name, debt_of(entry, needs_reason=True)
            limit = Limit(address, unswept=entry, reason=entry.reason, debt=debt)
            limits[address] = limit._replace(is_inherited=entry.inherited and not entry.reason)
        return limits

    def _limit(self, address: str) -> Limit:
        sites, entry = self._sites.get(address, ()), self._inventory.limits.get(address)
        original = self._inventory.original_of(address) or address
        reason = self._inventory.reason_for(address)
        is_inherited = not reason and (address in self._inherited or original in self._inherited)
        if not sites:
            return Limit(address, entry=entry, reason=reason, is_inherited=is_inherited)
        is_use, is_optional = all(site.is_use for site in sites), address in self._optional
        needs_reason, is_free = not (is_use or is_optional), not reason and original in self._free
        debt = debt_of(entry, needs_reason=needs_reason, restates_a_free_limit=is_free)
        return Limit(
            address, sites, entry, None, is_use, is_optional, needs_reason, reason, is_inherited,
            debt, _constants(sites, self._sites, self._decisions),
            self._readers, self._deployed(sites, entry),
        )  # fmt: skip

    def _deployed(self, sites: Sequence[ResolvedSite], entry: Entry | None) -> list[ResolvedSite]:
        if not self._setters:
            return []
        variables = sorted({one for site in sites for one in variables_moving(site, entry)})
        setters = (
            (one, setter) for one in variables for setter in self._setters.get(one.name.upper(), ())
        )
        return [setter for one, setter in setters if one.is_named(variable_set_by(setter))]


def limit_with(sites: Sequence[ResolvedSite], limits: Limits) -> Limit:
    """The limit that would stand at their address, if these sites were guarded too."""
    limit = limits.at(sites[0].address)
    by_ordinal = {site.ordinal: site for site in (*limit.sites, *sites)}
    sites = [by_ordinal[ordinal] for ordinal in sorted(by_ordinal)]
    constants = _constants(sites, limits.in_source, limits.decisions)
    return limit._replace(sites=sites, constants=constants)


def _constants(
    sites: Sequence[ResolvedSite], guarded: Container[str], decisions: Decisions
) -> dict[str, str]:
    """A change to an excluded ``HOUR`` changes ``2 * HOUR``, so that one comes with its value.

    That of a parameter with no default is ``...``."""
    values = {}
    for address in (address for site in sites for address in site.reads):
        evaluator = decisions.links.evaluator
        value = evaluator.value_at(Target(*split(address)))
        values[address] = "" if value and address in guarded else spell_expression(value or OPAQUE)
    return values


def _optional_addresses(sites: SitesByAddress, reason_optional: Sequence[str]) -> set[str]:
    shapes = set(reason_optional).intersection(SHAPES)

    def is_optional(site: ResolvedSite) -> bool:
        is_unbounded = site.shape == "implicit" and site.has(Trait.UNLIMITED)
        return site.has(Trait.MINOR) or (site.shape in shapes and not is_unbounded)

    owing = (site for site in chain.from_iterable(sites.values()) if not is_optional(site))
    optional = sites.keys() - {site.address for site in owing}
    if written := set(reason_optional) - shapes:
        optional.update(filter(AddressPatterns(written).matching, sites))
    return optional
