"""The same figures to another effect: on another subject, stopping other values, or for others."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.figure_lists import listed, same_figures, stored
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

STOPPING = ", stopping what is"
"""In ``was``, this follows the figure of a guard that used to stop more."""


def recast_limits(ledger: Ledger) -> dict[str, Recast]:
    """By the address that each has now."""
    forwarding, recast = ledger.forwarding(), {}
    for old, entry in ledger.entries.items():
        limit = ledger.limits.at(forwarding.get(old, old))
        is_told = any(site.cases or site.subject or site.stops for site in limit.sites)
        if not (is_told or entry.cases or entry.subject or entry.stops):
            continue
        shown = circumstances_of(limit)
        stated: dict[str, Sequence[str]] = {
            "subject": entry.subject,
            "stops": entry.stops,
            "cases": entry.cases,
        }
        if shown == {name: stored(texts) for name, texts in stated.items() if texts}:
            continue
        now = Entry.model_validate({"figure": entry.figure} | shown)
        change = _of_stops(entry, now, limit)
        # One whose figures have changed is asked about anyway.
        if limit.address not in ledger.lost and limit.address not in ledger.gained:
            change = change or _of_cases(entry.cases, now.cases) or _of_subjects(entry, now, limit)
        if change:
            recast[limit.address] = change
    return recast


def _of_stops(old: Entry, new: Entry, limit: Limit) -> Recast | None:
    """Nothing is known of a range, of a guard that is inverted, or of one that is handed on."""
    before, now = (
        {role[:1] for figure in side for role in roles_in(figure)}
        for side in (old.figure, limit.figures)
    )
    sides = " and ".join(side for side in old.stops if side not in new.stops)
    guards = [site for site in limit.sites if site.shape == "guard"]
    is_known = not any(site.has(Trait.DEFERRED) or roles_in(site.figure)[1:] for site in guards)
    if not (sides and guards and is_known and before <= now):
        return None
    was, stated = f"{listed(old.figure)}{STOPPING} {sides}", listed(limit.figures)
    return Recast(
        was, f"{stated}, not stopping it", f"It no longer stops what is {sides} it.", sides
    )


def _of_subjects(old: Entry, new: Entry, limit: Limit) -> Recast | None:
    is_guard = any(site.shape == "guard" for site in limit.sites)
    is_same = Counter(map(_effect, old.subject)) == Counter(map(_effect, new.subject))
    if is_same or not is_guard or len(old.figure) != len(limit.sites):
        return None
    figures, (before, now) = (
        listed(old.figure),
        (listed(one.subject) or "..." for one in (old, new)),
    )
    message = f"It compared {before}, and now compares {now}."
    return Recast(f"{figures}, on {before}", f"{figures}, on {now}", message)


def _effect(subject: str) -> Hashable:
    """Equal for ``... / 1024 / 1024`` and ``... / 2**20``, which do the same to two values."""
    expression = parse(subject)[0].expression
    try:
        # NOT_A_LIMIT: any two will do
        tried = (fold(expression, {"...": Amount(Fraction(one))}.get) for one in (10**9, 10**12))
        return subject.count(OPAQUE.text), *tried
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
