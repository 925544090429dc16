"""Strategies for code that is rewritten to the same effect."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import zip_longest

from pytest_limits.figures.address import subject_names
from pytest_limits.figures.expression import NEGATED, Part, spell
from pytest_limits.figures.figure_lists import branches_in
from pytest_limits.figures.roles import meaning_of, roles_in
from pytest_limits.figures.value import fold, identity
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.ledger import Ledger, Placed, placed
from pytest_limits.match.rewritten import follow_constants, measure_other_things, reads_another
from pytest_limits.phrases import grouped
from pytest_limits.resolve.site import ResolvedSite

_Parts = list[tuple[Part, ...]]


def same_effect(ledger: Ledger) -> None:
    """An if/else is now a conditional, a guard is inverted, or a keyword has its new name."""
    for address in sorted(ledger.lost.keys() & ledger.gained.keys() & ledger.entries.keys()):
        lost, gained = ledger.lost[address], ledger.gained[address]
        if any(reads_another(ledger, new, new) for new in placed({address: gained})):
            continue
        olds = branches_in(ledger.amount_before(Placed(address, figure)) for figure in lost)
        news = branches_in(ledger.amount_now(Placed(address, figure)) for figure in gained)
        entry, sites = (
            ledger.entries[address],
            [ledger.site_of(Placed(address, one)) for one in gained],
        )
        if lost != gained and (
            _are_alike(olds, news, entry) or _is_inverted(olds, news, entry, sites)
        ):
            del ledger.lost[address], ledger.gained[address]
            pairs = zip_longest(lost, gained, fillvalue="")
            ledger.rewrites.setdefault(address, []).extend(pairs)
            for old, new in zip(lost, gained, strict=False):
                follow_constants(ledger, Placed(address, old), Placed(address, new))


def _are_alike(olds: _Parts, news: _Parts, entry: Entry) -> bool:
    """In another order too, if its cases are there to show that each kept its figure."""
    before, now = ([_meaning(parts) for parts in side] for side in (olds, news))
    return before == now or (bool(entry.cases) and Counter(before) == Counter(now))


def _meaning(parts: tuple[Part, ...]) -> Hashable:
    return frozenset((meaning_of(part.role), fold(part.expression)) for part in parts)


def _is_inverted(olds: _Parts, news: _Parts, entry: Entry, sites: list[ResolvedSite]) -> bool:
    """``if n > 5: raise`` is now ``if n <= 5: return``, with the ``raise`` after it."""
    before, now = ([part for parts in side for part in parts] for side in (olds, news))
    negated = (spell([Part(NEGATED.get(part.role, "none"), part.expression)]) for part in before)
    if Counter(map(identity, negated)) != Counter(identity(spell([part])) for part in now):
        return False
    stops = sorted({site.stops for site in sites} - {""})
    if stops and entry.stops:
        return stops == entry.stops
    # An early exit has come or gone. If there is none on either side, only the operator changed.
    is_range = len(olds) != len(news)
    return bool(entry.stops) or (
        bool(stops) and (is_range or all(site.sense != "refuses" for site in sites))
    )


def same_constant(ledger: Ledger) -> None:
    """A use applies its constant as it did, but in another function and to another name."""
    forwarding = ledger.forwarding()

    def key(amount: str, constants: Iterable[str]) -> Hashable:
        return identity(amount), frozenset(
            forwarding.get(constant, constant) for constant in constants
        )

    lost = (old for old in placed(ledger.lost) if old.address not in ledger.limits.in_source)
    uses = (old for old in lost if ledger.entries[ledger.origin_of(old.address)].is_use)
    constants = {old: ledger.entries[ledger.origin_of(old.address)].constants for old in uses}
    waiting = grouped((key(ledger.amount_before(old), constants[old]), old) for old in constants)
    for new in placed(ledger.gained) if waiting else ():
        site = ledger.site_of(new)
        olds = waiting[key(ledger.amount_now(new), site.reads)] if site.is_use else []
        if new.address not in ledger.lost and (
            old := next((old for old in olds if _is_applied_alike(old, new)), None)
        ):
            olds.remove(old)
            ledger.move(old, new)


def _is_applied_alike(old: Placed, new: Placed) -> bool:
    """By the same operator, or else under the same keyword of a call."""
    before, after = subject_names(old.address), subject_names(new.address)
    is_keyword = before[-1] == after[-1] and bool(before[1:] and after[1:])
    return (any(roles_in(old.figure)) or is_keyword) and not measure_other_things(before, after)
