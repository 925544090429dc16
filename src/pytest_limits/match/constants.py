"""Strategies for constants: one that is renamed, and a name that now means another."""

from collections.abc import Iterable, Mapping
from itertools import product

from pytest_limits.figures.figure_lists import same_figures
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.ledger import Ledger, Placed
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.site import ResolvedSite


def renamed_constants(ledger: Ledger) -> None:
    """A constant is gone, and what used it now uses a new one of the same value."""
    for address, limit in ledger.limits.in_source.items():
        if address in ledger.entries and any(map(ledger.gained.get, limit.constants)):
            follow_renames(ledger, ledger.entries[address].constants, limit.constants)


def follow_renames(ledger: Ledger, read_before: Iterable[str], read_now: Iterable[str]) -> None:
    for new, old in product(read_now, read_before):
        if new not in ledger.entries and old not in ledger.limits.in_source:
            lost = [Placed(old, figure) for figure in ledger.lost.get(old, ())]
            gained = [Placed(new, figure) for figure in ledger.gained.get(new, ())]
            if same_figures([*map(ledger.amount_before, lost)], [*map(ledger.amount_now, gained)]):
                for pair in zip(lost, gained, strict=True):
                    ledger.move(*pair)
                ledger.shown_by_a_use.add((old, new))


def repointed_names(ledger: Ledger) -> None:
    """The same text, but another constant or value behind it, as after a change of import.

    This is the one strategy that adds to the ledger. It enters such a figure as both lost and
    gained, so that the later ones compare its amounts.
    """
    forwarding = ledger.forwarding()
    for old, entry in ledger.entries.items():
        limit = ledger.limits.at(forwarding.get(old, old))
        for site in _repointed(entry, limit, forwarding) if limit.constants else ():
            if site.figure not in ledger.gained.get(limit.address, ()):
                ledger.origins[limit.address] = old
                ledger.lost.setdefault(limit.address, []).append(site.figure)
                ledger.gained.setdefault(limit.address, []).append(site.figure)


def _repointed(entry: Entry, limit: Limit, forwarding: Mapping[str, str]) -> list[ResolvedSite]:
    before = {forwarding.get(old, old): value for old, value in entry.constants.items()}
    # If no site here is a use, a person wrote its same_as, which is then no record of what it read.
    if before == limit.constants or not (entry.reads or limit.has_a_use):
        return []
    readers = [site for site in limit.sites if site.reads and site.figure in entry.figure]
    if _is_revalued(before, limit.constants):
        return readers
    has_left_one = before.keys() - limit.constants.keys()
    return [site for site in readers if has_left_one and set(site.reads) - before.keys()]


def _is_revalued(before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    """Only a constant that has no entry is stated with its value."""
    return any(value and after.get(address) not in ("", value) for address, value in before.items())
