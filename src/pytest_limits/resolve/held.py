"""A site with an entry is guarded, however harmless it looks. This finds such sites.

``match`` sees only the sites that the gate has chosen. So where a stated figure is missing, this
nominates the harmless site that it may have become, and ``match`` says whether it has.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from pytest_limits.figures.address import name_of, scope_of, split, subject_names
from pytest_limits.figures.expression import spell
from pytest_limits.figures.figure_lists import branches_of, names_in, without
from pytest_limits.figures.notation import explicit
from pytest_limits.figures.roles import roles_in, values_in
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.exclusions import Exclusions
from pytest_limits.resolve.site import ResolvedSite, SiteKey, by_address, figures_of

# A loop whose variable has lost its telling name has one of these as its subject.
_LOOP_SUBJECTS = ("attempts", "range")


def held_by_entries(
    chosen: list[ResolvedSite], exclusions: Exclusions, decisions: Decisions, inventory: Inventory
) -> list[ResolvedSite]:
    """For each stated figure that ``chosen`` lacks, the other site that is most likely it."""
    live = {address: figures_of(sites) for address, sites in by_address(chosen).items()}
    spare = _SpareSites({site.key for site in chosen}, decisions, inventory)
    missing = {
        address: [figure for figure in lacking if not spare.take_unchanged(address, figure)]
        for address, entry in inventory.limits.items()
        if (lacking := without(entry.figure, live.get(address, ())))
    }
    without_entry = (site for site in chosen if site.address not in inventory.limits)
    unlisted = [site for site in without_entry if not exclusions.standing_of(site)]
    arrivals = Counter((name_of(site.address), identity(site.figure)) for site in unlisted)
    arguments = (site for site in unlisted if site.shape == "argument")
    calls = {(site.address.rpartition(".")[0], site.figure) for site in arguments}
    for address, figures in missing.items():
        # As many as have come to this address are ordinary changes.
        changed = len(without(live.get(address, ()), inventory.limits[address].figure))
        for figure in figures[changed:]:
            has_new_keyword = (address.rpartition(".")[0], figure) in calls
            if arrivals[name_of(address), identity(figure)]:
                arrivals[name_of(address), identity(figure)] -= 1  # An ordinary move.
            elif not (spare.take_changed(address, figure) or has_new_keyword):
                spare.take(spare.with_its_value(address, figure))
    return spare.taken


class _SpareSites:
    """The sites that nothing has chosen. An entry can take one for each of its figures."""

    def __init__(self, in_use: set[SiteKey], decisions: Decisions, inventory: Inventory) -> None:
        self.taken: list[ResolvedSite] = []
        self._decisions, self._inventory = decisions, inventory
        self._in_use = in_use
        self._indexes: dict[str, dict[Hashable, list[ResolvedSite]]] = {}

    def take_unchanged(self, address: str, figure: str) -> bool:
        path, symbol = split(address)
        sites = self._index(path)[symbol, identity(figure)]
        uses = (site for site in sites if site.reads and not site.has(Trait.PASSING))
        if self.take(sites) or self._take_first(uses):
            return True
        for branch in branches_of(figure):  # A conditional may now be an if and an else.
            self.take(self._index(path)[symbol, identity(spell(branch))])
        return False

    def take_changed(self, address: str, figure: str) -> bool:
        """``min(asked, 200)`` has become 256. The likeliest has its roles and the top score."""
        path, symbol = split(address)

        def rank(site: ResolvedSite) -> tuple[bool, int]:
            score = self._decisions.records[path].scores[site.ordinal]
            return roles_in(site.figure) != roles_in(figure), -score

        sites, entry = self._index(path)[symbol], self._inventory.limits[address]
        is_a_name = entry.is_use or figure in names_in(figure)
        if is_a_name and (sites[1:] or any(map(self._may_be_another_argument, sites))):
            return False  # That one of them has taken the place of a name would be a guess.
        alike = (site for site in sites if _comparison_in(site.figure) == _comparison_in(figure))
        return self.take(sorted(alike, key=rank))

    def _may_be_another_argument(self, site: ResolvedSite) -> bool:
        """The ``NOSIGNAL`` of ``setopt(NOSIGNAL, True)``, whose address all such calls share."""
        is_unknown = site.shape == "argument" and site.has(Trait.READ) and not site.reads
        return is_unknown and not any(self._decisions.links.of(site.path).sites[site.ordinal].names)

    def with_its_value(self, address: str, figure: str) -> Iterator[ResolvedSite]:
        """The likeliest first."""
        index, name = self._index(split(address)[0]), name_of(address)
        # Under the same name, anywhere in the file.
        yield from (site for site in index[identity(figure)] if name_of(site.address) == name)
        # In the same function, in the same role or under a related name.
        related = {*name.split("."), *_LOOP_SUBJECTS}
        for site in _in_scope(address, index[identity(figure)]):
            if any(roles_in(figure)) or related.intersection(name_of(site.address).split(".")):
                yield site
        # In a local: `get(timeout=30)` has become `t = 30` and `get(timeout=t)`.
        # A conditional is unmistakable wherever it is inlined.
        for site in _in_scope(address, index[values_in([figure])]):
            if subject_names(address)[-1] in site.feeds or " else " in figure:
                yield site
        # Under the same symbol, in another file.
        symbol = split(address)[1]
        for path in self._decisions.paths_by_symbol.get(symbol, ()):
            if f"{path}:{symbol}" not in self._inventory.limits:
                yield from self._index(path)[symbol, identity(figure)]

    def take(self, sites: Iterable[ResolvedSite]) -> bool:
        """A followed name has no number, so it can only stay what it was."""
        return self._take_first(site for site in sites if not site.has(Trait.FOLLOWED))

    def _take_first(self, sites: Iterable[ResolvedSite]) -> bool:
        for site in sites:
            if site.key not in self._in_use and not (site.comment or site.has(Trait.MESSAGE)):
                self._in_use.add(site.key)
                self.taken.append(site)
                return True
        return False

    def _index(self, path: str) -> dict[Hashable, list[ResolvedSite]]:
        """A file's sites by symbol, by figure, by both, and by their values whatever the roles."""
        if path not in self._indexes:
            index = self._indexes[path] = defaultdict(list)
            for found in self._decisions.sites_in(path):
                site = as_listed(found, self._inventory)
                figure = identity(site.figure)
                for key in (site.symbol, figure, (site.symbol, figure), values_in([site.figure])):
                    index[key].append(site)
        return self._indexes[path]


def _in_scope(address: str, sites: list[ResolvedSite]) -> list[ResolvedSite]:
    return [site for site in sites if scope_of(site.address) == scope_of(address)]


def _comparison_in(figure: str) -> tuple[bool, bool]:
    """Neither ``== 0`` nor a counter's ``0`` is a new value for ``> 500``."""
    return figure.startswith(("==", "!=")), figure.startswith(("<", ">"))


def as_listed(site: ResolvedSite, inventory: Inventory) -> ResolvedSite:
    """The site under the alias or spelling that the inventory has for it, such as 120s for 2m."""
    if site.notation and (entry := inventory.limits.get(site.address)):
        for stated in entry.figure:
            if identity(explicit(stated, site.notation, site.traits)) == identity(site.explicit):
                return site._replace(figure=stated)
    elif site.aliases:
        for symbol in (site.symbol, *site.aliases):
            address = f"{site.path}:{symbol}"
            if address in inventory.limits or address in inventory.exclusions:
                is_own, aliases = symbol == site.symbol, (site.symbol, *site.aliases)
                return site if is_own else site._replace(address=address, aliases=aliases)
    return site
