"""The inventory's last word: a site with an entry is guarded, however harmless it looks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property

from pytest_limits.compare.drift import texts_of, without
from pytest_limits.compare.respelled import is_respelled
from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.names import is_conversion
from pytest_limits.figures.notation import explicit
from pytest_limits.figures.roles import roles_in, values_in
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.site import Figure, by_address


def as_listed(figure: Figure, inventory: Inventory) -> Figure:
    """A figure keeps the symbol and the spelling that the inventory has for it.

    So ``limit = signal(50)`` stays at ``limit``, and nginx's ``2m`` is the entry's ``120s``.
    """
    if figure.notation and (entry := inventory.limits.get(figure.address)):
        own = identity(figure.explicit)
        same = (
            at
            for at in entry.figure
            if identity(explicit(at, figure.notation, figure.traits)) == own
        )
        return figure._replace(text=next(same, figure.text))
    for symbol in (figure.symbol, *figure.aliases) if figure.aliases else ():
        address = f"{figure.path}:{symbol}"
        if address in inventory.limits or address in inventory.exclusions:
            return figure._replace(symbol=symbol)
    return figure


def with_extracted_constants(
    figures: list[Figure], reads: list[Figure], decisions: Decisions, inventory: Inventory
) -> list[Figure]:
    """A new constant that is read where a listed figure stood is a limit, whatever its name."""
    known = inventory.limits.keys() | inventory.exclusions.keys()
    listed = (each for each in reads if each.address in inventory.limits)
    new = {
        address
        for each in listed
        if not known.issuperset(each.reads) and _has_lost_a_figure(each, decisions, inventory)
        for address in set(each.reads) - known
    }
    found = [
        each._replace(decision="limit", harmless_as="")
        for address in sorted(new)
        for each in decisions.figures_in(split(address)[0])
        if each.address == address and not is_conversion(name_of(address))
    ]
    promoted = {each.address for each in found}
    return [each for each in figures if each.address not in promoted] + found


def _has_lost_a_figure(read: Figure, decisions: Decisions, inventory: Inventory) -> bool:
    # The notable sites mostly settle it, and are at hand.
    for sites_in in (decisions.notable_in, decisions.figures_in):
        sites = (as_listed(each, inventory) for each in sites_in(read.path))
        texts = [each.text for each in sites if each.symbol == read.symbol]
        if not without(inventory.limits[read.address].figure, texts):
            return False
    return True


def held_by_entries(
    figures: list[Figure], decisions: Decisions, inventory: Inventory
) -> list[Figure]:
    """For each stated figure that ``figures`` lacks, the other site that is most likely it."""
    live = texts_of(by_address(figures))
    missing = {
        address: texts
        for address, entry in inventory.limits.items()
        if entry.figure != live.get(address)
        and (texts := without(entry.figure, live.get(address, ())))
    }
    if not missing:
        return []
    search = _Search(figures, decisions, inventory)
    unchanged = {address: search.same_value(address, texts) for address, texts in missing.items()}
    arrivals = Counter(
        (name_of(address), identity(text))
        for address, texts in live.items()
        for text in (texts if address not in inventory.limits else ())
    )
    for address, texts in unchanged.items():
        changed_here = len(without(live.get(address, ()), inventory.limits[address].figure))
        for text in texts[changed_here:]:
            if arrivals[name_of(address), identity(text)]:
                arrivals[name_of(address), identity(text)] -= 1  # An ordinary move.
            elif not search.other_value(address, text):
                search.elsewhere(address, text)
    return search.held


class _Search:
    """Each method takes sites for an entry, from those that nothing else has."""

    def __init__(self, figures: list[Figure], decisions: Decisions, inventory: Inventory) -> None:
        self.held: list[Figure] = []
        self._decisions, self._inventory = decisions, inventory
        self._taken = {each.site for each in figures}
        self._files: dict[str, dict[Hashable, list[Figure]]] = {}

    def same_value(self, address: str, texts: list[str]) -> list[str]:
        """Returns the texts that are still missing."""
        path, symbol = split(address)
        return [each for each in texts if not self._take(self._in(path)[symbol, identity(each)])]

    def other_value(self, address: str, text: str) -> bool:
        """``min(asked, 200)`` has become 256. The likeliest has its roles and the top score."""
        path, symbol = split(address)
        records = self._decisions.links.records
        ranked = sorted(
            (
                each
                for each in self._in(path)[symbol]
                if _is_ordered(each.text) == _is_ordered(text)
            ),
            key=lambda each: (
                roles_in(each.text) != roles_in(text),
                -records[path].scores[each.place],
            ),
        )
        return self._take(ranked)

    def elsewhere(self, address: str, text: str) -> bool:
        """The same value under the same name in another scope or file, or under a related name."""
        path, symbol = split(address)
        nearby = self._in(path)[identity(text)]
        # A loop whose variable has lost its telling name has one of the last two as its subject.
        words = {*name_of(address).split("."), "attempts", "range"}
        return (
            self._take(each for each in nearby if name_of(each.address) == name_of(address))
            or self._take(
                each
                for each in nearby
                if scope_of(each.address) == scope_of(address)
                and (any(roles_in(text)) or not words.isdisjoint(name_of(each.address).split(".")))
            )
            or self._take(self._locals_feeding(address, text))
            or self._take(self._in_other_files(symbol, text))
            or (self._inventory.is_outdated and self._take(self._respelled(address, text)))
        )

    def _respelled(self, address: str, text: str) -> list[Figure]:
        """The sites that a format 1 entry could mean. Empty if a new limit already answers it."""
        sites = self._decisions.figures_in(split(address)[0])
        found = [each for each in sites if is_respelled(address, text, each)]
        arrived = (each for each in found if each.site in self._taken)
        if any(each.address not in self._inventory.limits for each in arrived):
            return []
        return sorted(found, key=lambda each: each.has(Trait.TRIVIAL))

    def _locals_feeding(self, address: str, text: str) -> Iterator[Figure]:
        """``get(timeout=30)`` has become ``t = 30`` and ``get(timeout=t)``."""
        name = name_of(address).rstrip(")").rpartition("(")[2].rpartition(".")[2]
        for each in self._in(split(address)[0])[values_in([text])]:
            if (
                scope_of(each.address) == scope_of(address)
                and name in self._decisions.site_of(each).feeds
            ):
                yield each

    def _take(self, figures: Iterable[Figure]) -> bool:
        for each in figures:
            if each.site not in self._taken and not (each.comment or each.has(Trait.MESSAGE)):
                self._taken.add(each.site)
                self.held.append(each)
                return True
        return False

    def _in(self, path: str) -> dict[Hashable, list[Figure]]:
        """A file's sites by symbol, by value, and by both."""
        if path not in self._files:
            index = self._files[path] = defaultdict(list)
            for site in self._decisions.figures_in(path):
                each = as_listed(site, self._inventory)
                same = identity(each.text)
                for key in (each.symbol, same, (each.symbol, same), values_in([each.text])):
                    index[key].append(each)
        return self._files[path]

    def _in_other_files(self, symbol: str, text: str) -> Iterator[Figure]:
        for path in self._paths_by_symbol.get(symbol, ()):
            if f"{path}:{symbol}" not in self._inventory.limits:
                yield from self._in(path)[symbol, identity(text)]

    @cached_property
    def _paths_by_symbol(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for path in self._decisions.links.records:
            sites = self._decisions.links.of(path).sites
            for site in sites:
                found[site.symbol][path] = None
        return found


def _is_ordered(text: str) -> bool:
    """``== 0`` is no new value for ``> 500``."""
    return not text.startswith(("==", "!="))
