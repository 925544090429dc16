"""The same figures to another effect: on another subject, stopping other values, or for others."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

from pytest_limits.errors import FigureError
from pytest_limits.figures.figure_lists import listed, same_figures
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import Amount, fold, identity
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.drift import Recast
from pytest_limits.match.ledger import Ledger
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import circumstances_of


def recast_limits(ledger: Ledger) -> dict[str, Recast]:
    """By the address that each has now. One whose figures have changed is asked about anyway."""
    forwarding, recast = ledger.forwarding(), {}
    for old, entry in ledger.entries.items():
        limit = ledger.limits.at(forwarding.get(old, old))
        is_told = any(site.cases or site.subject or site.stops for site in limit.sites)
        is_changed = limit.address in ledger.lost or limit.address in ledger.gained
        if (is_told or entry.cases or entry.subject or entry.stops) and not is_changed:
            now = Entry.model_validate({"figure": entry.figure} | circumstances_of(limit))
            if change := _of_cases(entry.cases, now.cases) or _of_guards(entry, now, limit):
                recast[limit.address] = change
    return recast


def _of_guards(old: Entry, new: Entry, limit: Limit) -> Recast | None:
    is_alike = sorted(map(roles_in, old.figure)) == sorted(map(roles_in, limit.figures))
    if not any(site.shape == "guard" for site in limit.sites) or len(old.figure) != len(
        limit.sites
    ):
        return None
    if Counter(map(_effect, old.subject)) != Counter(map(_effect, new.subject)):
        before, now = (listed(entry.subject) or "..." for entry in (old, new))
        return Recast(
            f"{listed(old.figure)}, on {before}",
            f"{listed(old.figure)}, on {now}",
            f"It compared {before}, and now compares {now}.",
        )
    is_alike = is_alike and not any(site.has(Trait.DEFERRED) for site in limit.sites)
    if is_alike and (sides := " and ".join(side for side in old.stops if side not in new.stops)):
        return Recast(
            f"{listed(old.figure)}, stopping what is {sides}",
            f"{listed(old.figure)}, not stopping it",
            f"It no longer stops what is {sides} it.",
            is_weakening=True,
        )
    return None


def _effect(subject: str) -> Hashable:
    """Equal for ``... / 1024 / 1024`` and ``... / 2**20``, which do the same to two values."""
    expression = parse(subject)[0].expression
    try:
        # NOT_A_LIMIT: any two will do
        return tuple(
            fold(expression, {"...": Amount(Fraction(tried))}.get) for tried in (10**9, 10**12)
        )
    except FigureError:
        return subject


def _of_cases(before: Sequence[str], now: Sequence[str]) -> Recast | None:
    """A case that has a new name is taken to have kept its place."""
    olds, news = _by_label(before), _by_label(now)
    shared = [label for label in olds if label in news]
    others = [
        [text for label in side if label not in shared for text in side[label]]
        for side in (olds, news)
    ]
    figures = ([text for texts in side.values() for text in texts] for side in (olds, news))
    is_kept = all(same_figures(olds[label], news[label]) for label in shared)
    if not same_figures(*figures) or (
        is_kept and [*map(identity, others[0])] == [*map(identity, others[1])]
    ):
        return None
    return Recast(
        listed(before),
        listed(now),
        f"Its figures have traded places: {listed(before)} is now {listed(now)}.",
    )


def _by_label(cases: Sequence[str]) -> dict[str, list[str]]:
    return grouped(case.partition(": ")[::2] for case in cases)
