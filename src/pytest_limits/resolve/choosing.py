"""Choose the sites that the gate looks at: those that must be listed or excluded."""

from collections.abc import Iterable, Iterator

from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.figure_lists import without
from pytest_limits.figures.intake.steps import Variable
from pytest_limits.figures.names import is_conversion
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import grouped
from pytest_limits.resolve import variables
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.defaults import is_overruled, with_overruled_defaults
from pytest_limits.resolve.exclusions import Exclusions
from pytest_limits.resolve.held import as_listed, held_by_entries
from pytest_limits.resolve.patterns import AddressPatterns, file_of
from pytest_limits.resolve.site import ResolvedSite, Ruling, SiteKey, Standing
from pytest_limits.resolve.together import decided_together
from pytest_limits.resolve.watching import changed_while_watched
from pytest_limits.scan.readers.language import CONFIG, language_of

_EXTRACTED = Ruling("limit", "It is a new constant, and is read where a listed figure stood.")
_DEPLOYED = Ruling("limit", "It sets a variable that moves a limit.")
_NO_NUMBER = Trait.READ | Trait.OFF | Trait.TRIVIAL
_NO_USE = Trait.MESSAGE | Trait.TRIVIAL | Trait.PASSING


class Choice:
    """Each step builds on those before it, and no step chooses a site twice."""

    def __init__(self, decisions: Decisions, inventory: Inventory) -> None:
        self._decisions, self._inventory = decisions, inventory
        self._exclusions = Exclusions(inventory)
        notable = [as_listed(site, inventory) for site in decisions.notable]
        listed = (site for site in notable if site.address in inventory.limits)
        self._notable_figures = grouped((site.address, site.figure) for site in listed)
        watched = {site.key: site for site in changed_while_watched(notable, decisions, inventory)}
        notable = [*(site for site in notable if site.key not in watched), *watched.values()]
        notable = decided_together(notable, self._is_limit)
        self._notable = with_overruled_defaults(notable, {*inventory.limits, *inventory.exclusions})
        self._reads = [site for site in notable if site.reads and site.has(Trait.READ)]
        self._readers = grouped((read, site) for site in notable for read in site.reads)
        self._carrying: set[str] = set()
        """The addresses of the guarded sites, and of the names that they give their values to."""
        self._chosen: dict[SiteKey, ResolvedSite] = {}

    def make(self) -> tuple[list[ResolvedSite], list[ResolvedSite]]:
        """The chosen sites and the other notable ones, each with its standing."""
        from_source = self._limits_and_constants, self._extracted_constants, self._uses
        only_mentioned = self._only_commented, self._only_excluded
        for step in (*from_source, self._deployed_values, self._held_sites, *only_mentioned):
            self._chosen |= {site.key: site for site in step()}
        chosen = [self._settled(self._chosen[key]) for key in sorted(self._chosen)]
        others = (site for site in self._notable if site.key not in self._chosen)
        return chosen, list(map(self._settled, others))

    def _is_limit(self, site: ResolvedSite) -> bool:
        # The entry of a use says nothing of a number, and `init` must not change its own answer.
        entry = self._inventory.limits.get(site.address)
        is_listed = entry and site.figure in entry.figure and not site.reads
        is_limit = site.ruling.decision == "limit" or bool(is_listed)
        return is_limit and not self._exclusions.standing_of(site)

    def _settled(self, site: ResolvedSite) -> ResolvedSite:
        if standing := self._exclusions.standing_of(site):
            return site.with_standing(standing, self._exclusions.covering(site))
        if site.is_use or site.key not in self._chosen:
            return site
        if site.address in self._inventory.limits:
            return site.with_standing(Standing.LISTED)
        standing = Standing.AWAITS_EXCLUSION if site.harmless_as else Standing.UNLISTED
        return site.with_standing(standing)

    def _limits_and_constants(self) -> Iterator[ResolvedSite]:
        for site in self._notable:
            if (site.ruling.decision == "limit" or site.harmless_as) and not site.has(Trait.READ):
                yield site

    def _extracted_constants(self) -> Iterator[ResolvedSite]:
        """A new constant that is read where a listed figure stood is a limit, whatever its name."""
        inventory = self._inventory
        known = {*inventory.limits, *inventory.exclusions, *inventory.watched}
        unknown = (site for site in self._reads if not known.issuperset(site.reads))
        new = {read for site in filter(self._has_lost_a_figure, unknown) for read in site.reads}
        for address in sorted(new - known):
            sites = self._decisions.sites_in(split(address)[0])
            own = [site for site in sites if site.address == address and not site.has(_NO_NUMBER)]
            # Of several numbers under one name, the likeliest is enough.
            likeliest = sorted(own, key=lambda site: (not self._is_limit(site), -site.ruling.score))
            if likeliest and not is_conversion(name_of(address)):
                yield likeliest[0]._replace(ruling=_EXTRACTED, harmless_as="")

    def _has_lost_a_figure(self, read: ResolvedSite) -> bool:
        if not (entry := self._inventory.limits.get(read.address)):
            return False
        # The notable sites mostly settle it, and are at hand.
        if not without(entry.figure, self._notable_figures[read.address]):
            return False
        sites = (as_listed(site, self._inventory) for site in self._decisions.sites_in(read.path))
        if not without(entry.figure, [one.figure for one in sites if one.address == read.address]):
            return False
        # If nothing was renamed, a followed name has only stood beside the lost one.
        is_beside_a_use = read.has(Trait.FOLLOWED) and entry.is_use
        return not (is_beside_a_use and all(map(self._exists, entry.constants)))

    def _exists(self, address: str) -> bool:
        return any(site.address == address for site in self._decisions.sites_in(split(address)[0]))

    def _uses(self) -> Iterator[ResolvedSite]:
        """Where a constant is no limit, a site that reads it can still be one by itself."""
        uses = self._uses_of(self._guarded(self._chosen.values()))
        limits = (site for site in self._reads if site.ruling.decision == "limit")
        alone = [site for site in limits if self._carrying.isdisjoint(site.reads)]
        return iter([*alone, *uses, *self._uses_of(self._guarded(alone))])

    def _uses_of(self, limits: Iterable[ResolvedSite]) -> list[ResolvedSite]:
        """Follow each value on, through every parameter and attribute that it is handed to."""
        uses: dict[SiteKey, ResolvedSite] = {}
        sites = list(limits)
        for site in sites:
            names = site.read_as - self._carrying
            self._carrying |= names
            for reader in (reader for name in names for reader in self._readers.get(name, ())):
                if reader.key not in uses and self._is_use(reader):
                    uses[reader.key] = reader
                    sites += [] if self._exclusions.standing_of(reader) else [reader]
        return list(map(self._as_use, uses.values()))

    def _is_use(self, reader: ResolvedSite) -> bool:
        """``2 * WAIT`` is a figure of its own. ``1 < n <= MOST`` has a number too, but no limit."""
        return not reader.has(_NO_USE) and (
            reader.has(Trait.READ) or reader.key not in self._chosen
        )

    def _as_use(self, site: ResolvedSite) -> ResolvedSite:
        """Of the things that a followed name can be, only the limits are of interest."""
        limits = [read for read in site.reads if read in self._carrying]
        if site.has(Trait.FOLLOWED) and limits and limits != site.reads:
            site = site._replace(reads=limits)
        return site.with_standing(Standing.USE)

    def _guarded(self, sites: Iterable[ResolvedSite]) -> Iterator[ResolvedSite]:
        for site in sites:
            is_limit = not site.harmless_as or site.address in self._inventory.limits
            if is_limit and not self._exclusions.standing_of(site):
                yield site

    def _deployed_values(self) -> Iterator[ResolvedSite]:
        """A value for a variable that moves a limit is one too, whatever its name."""
        paths = [path for path in self._decisions.records if language_of(path) is CONFIG]
        names, entries = set[Variable](), self._inventory.limits
        for site in self._guarded(self._chosen.values()) if paths else ():
            names.update(variables.variables_moving(site, entries.get(site.address)))
        for path in paths if names else ():
            for site in self._decisions.sites_in(path):
                name = variables.variable_set_by(site)
                is_read = Variable(name) in names or Variable(name.upper(), True) in names
                if site.ruling.decision != "limit" and is_read:
                    yield as_listed(site, self._inventory)._replace(ruling=_DEPLOYED)

    def _held_sites(self) -> Iterator[ResolvedSite]:
        """What only an entry makes a limit, with its uses."""
        chosen = list(self._chosen.values())
        held = held_by_entries(chosen, self._exclusions, self._decisions, self._inventory)
        overruled = {site.key for site in self._notable if is_overruled(site)}
        held = [site for site in held if site.key not in overruled]
        yield from held
        yield from self._uses_of(site for site in held if not site.has(Trait.READ))
        for site in held:
            if site.reads and (
                site.has(Trait.FOLLOWED) or not self._carrying.isdisjoint(site.reads)
            ):
                yield from [self._as_use(site)] if site.has(Trait.READ) else ()

    def _only_commented(self) -> Iterator[ResolvedSite]:
        """A comment beside a number that seems harmless anyway is not stale."""
        commented = {(site.path, site.comment): site for site in self._notable if site.comment}
        in_use = {(site.path, site.comment) for site in self._chosen.values() if site.comment}
        return (site for comment, site in commented.items() if comment not in in_use)

    def _only_excluded(self) -> Iterator[ResolvedSite]:
        """Nor is an exclusion that matches only such numbers."""
        unused = set(self._inventory.exclusions)
        unused.difference_update(*map(self._exclusions.covering, self._chosen.values()))
        patterns, paths = AddressPatterns(unused), set(map(file_of, unused))
        for path in self._decisions.records if "" in paths else sorted(paths):
            for found in self._decisions.sites_in(path):
                site = as_listed(found, self._inventory)
                is_free = site.key not in self._chosen and patterns.matching(site.address)
                if is_free and self._exclusions.covering(site):
                    yield site
