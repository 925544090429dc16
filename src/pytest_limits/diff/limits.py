"""What happened to the limits: the merge base's entries against the work tree's figures."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.directions import directions_at
from pytest_limits.compare.drift import Drift, drift, same_figures, texts_of, without
from pytest_limits.compare.pairing import unique_pairs
from pytest_limits.compare.refactors import Refactors
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.settings import setting_change
from pytest_limits.compare.worth import stated_reads
from pytest_limits.diff.difference import LimitChange, LimitKind, UnsureChange
from pytest_limits.figures.address import split
from pytest_limits.figures.direction import Direction
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import values_in
from pytest_limits.figures.units import units_differ
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import by_address

_KINDS: dict[frozenset[Direction], LimitKind] = {
    frozenset({"looser"}): "loosened",
    frozenset({"tighter"}): "tightened",
}


def branch_drift(before: Inventory, after: Inventory, selection: Selection) -> Drift:
    """Also follows the moves that a person stated, by the reason that went along."""
    stated = {address: entry.figure for address, entry in before.limits.items()}
    change = drift(stated, texts_of(selection.limits))
    Refactors(change, selection, before).apply()
    olds = change.lost.keys() - selection.limits.keys()
    news = (change.gained.keys() & after.limits.keys()) - before.limits.keys()
    moves, lost, gained = change.moves, change.lost, change.gained
    for old, new in unique_pairs(
        {each: _words(before, each) for each in sorted(olds)},
        {each: _words(after, each) for each in sorted(news)},
    ).items():
        texts = moves[old, new] = lost.pop(old)
        if same_figures(texts, gained[new]) or _has_become_a_constant(texts, gained[new]):
            del gained[new]
        else:
            lost[new] = texts
    return change


def _words(inventory: Inventory, address: str) -> str | None:
    """The ``same_as`` of a use is no person's word that two figures are one."""
    entry = inventory.limits[address]
    return entry.why or (None if stated_reads(entry) else entry.same_as)


def _has_become_a_constant(old: list[str], new: list[str]) -> bool:
    return not any(part.role for text in new for part in parse(text)) and (
        values_in(old) == values_in(new)
    )


def limit_changes(
    before: Inventory, after: Inventory, selection: Selection, change: Drift
) -> Iterator[LimitChange]:
    origins = {new: old for old, new in change.moves}
    for (old, new), texts in change.moves.items():
        if new in change.lost and new not in before.limits:
            continue  # It changed as well, and is listed for that.
        was, unit = before.limits[old].unit, after.unit_for(selection.limits[new][0])
        why = after.reason_for(new) or before.reason_for(old)
        kind: LimitKind = "changed" if units_differ(was, unit) else "moved"
        yield LimitChange(kind, new, texts, texts, (was, unit), why, moved_from=old)
    for address in sorted(change.lost.keys() | change.gained.keys()):
        lost, gained = change.lost.get(address, []), change.gained.get(address, [])
        origin = address if address in before.limits else origins.get(address, "")
        was, old_reason = before.limits[origin].unit if origin else "", before.reason_for(origin)
        if not gained:
            yield LimitChange("removed", address, lost, (), (was, was), old_reason)
            continue
        unit, why = after.unit_for(selection.limits[address][0]), after.reason_for(address)
        found = frozenset(directions_at(address, change, selection, before))
        if units_differ(was, unit):
            found = frozenset()
        yield LimitChange(
            _KINDS.get(found, "changed") if lost else "added",
            address,
            lost,
            gained,
            (was or unit, unit),
            why,
            found,
            moved_from=origin if lost and origin != address else "",
            is_reason_new=why != old_reason,
        )


def setting_changes(
    before: Inventory, after: Inventory, selection: Selection, change: Drift
) -> Iterator[LimitChange]:
    forward = change.forwarding(selection.limits)
    for old, entry in before.limits.items():
        figures = selection.limits.get(address := forward.get(old, old), ())
        if figures and (setting := setting_change(entry.reads, entry.setting, figures)):
            olds, news = ([f"set by {name or 'nothing'}"] for name in setting)
            yield LimitChange("changed", address, olds, news, why=after.reason_for(address))


def unsure_changes(before: Selection, after: Selection) -> Iterator[UnsureChange]:
    """A site that has only moved, or only become unsure, is no change."""
    paths = {split(address)[0] for address in after.unsure}
    sites = by_address(each for path in paths for each in before.decisions.figures_in(path))
    fresh = {
        address: without(texts, [each.text for each in sites.get(address, ())])
        for address, texts in texts_of(after.unsure).items()
    }
    gone = drift(texts_of(before.unsure), texts_of(after.unsure))
    moved = {new for _, new in gone.moves}
    for address, texts in sorted(fresh.items()):
        if texts and (address not in moved or address in gone.gained):
            figure = next(each for each in after.unsure[address] if each.text in texts)
            now = [
                at.text for at in after.decisions.figures_in(figure.path) if at.address == address
            ]
            old = without([each.text for each in sites.get(address, ())], now)
            yield UnsureChange(address, figure.line, old, texts)


def unswept_changes(before: Inventory, after: Inventory) -> Iterator[LimitChange]:
    for name in sorted(before.unswept.keys() | after.unswept.keys()):
        was, now = before.unswept.get(name), after.unswept.get(name)
        olds, news = ([each.figure] if each else [] for each in (was, now))
        if was and now and now.contains and (was.contains, was.path) != (now.contains, now.path):
            olds, news = ([f"{at.figure} (`{at.contains}` in {at.path})"] for at in (was, now))
        if olds != news and (entry := now or was):
            kind: LimitKind = "changed" if was and now else "added" if now else "removed"
            units = ((was or entry).unit, entry.unit)
            is_new = not was or was.why != entry.why
            yield LimitChange(
                kind, f"{UNSWEPT}{name}", olds, news, units, entry.why, is_reason_new=is_new
            )
