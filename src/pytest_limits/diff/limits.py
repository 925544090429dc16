"""What happened to the limits: the merge base's entries against the work tree's figures."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from pytest_limits.compare.drift import Drift, directions_at, drift, texts_of, without
from pytest_limits.compare.selection import Selection
from pytest_limits.diff.difference import LimitChange, LimitKind
from pytest_limits.figures.address import split
from pytest_limits.figures.direction import Direction
from pytest_limits.figures.roles import values_in
from pytest_limits.inventory.model import Inventory

_KINDS: dict[frozenset[Direction], LimitKind] = {
    frozenset({"looser"}): "loosened",
    frozenset({"tighter"}): "tightened",
}


def branch_drift(before: Inventory, after: Inventory, selection: Selection) -> Drift:
    """Also follows the moves that only a person could see, and stated through ``update``."""
    stated = {address: entry.figure for address, entry in before.limits.items()}
    change = drift(stated, texts_of(selection.limits))
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for old, texts in change.lost.items():
        if old not in selection.limits:
            groups[_trace(before, old, texts, is_inline="/" in split(old)[1])][0].append(old)
    for new, texts in change.gained.items():
        if new in after.limits and new not in before.limits:
            groups[_trace(after, new, texts, is_inline="/" not in split(new)[1])][1].append(new)
    moves, lost, gained = dict(change.moves), dict(change.lost), dict(change.gained)
    for trace, (olds, news) in groups.items():
        if trace and len(olds) == len(news) == 1:
            texts = moves[olds[0], news[0]] = lost.pop(olds[0])
            if values_in(texts) == values_in(gained[news[0]]) and not _changes_operator(
                texts, gained[news[0]]
            ):
                del gained[news[0]]
            else:
                lost[news[0]] = texts
    return Drift(moves, lost, gained)


def _changes_operator(old: list[str], new: list[str]) -> bool:
    """Equal values under other operators are a change, unless one side has become a constant."""
    return bool(without(old, new)) and all(text[:1] in "<>" for text in (*old, *new))


def _trace(inventory: Inventory, address: str, texts: list[str], *, is_inline: bool) -> Hashable:
    """An entry is known by its reason. Without one, ``name`` still leaves its file and value."""
    return inventory.limits[address].why or (is_inline and (split(address)[0], values_in(texts)))


def limit_changes(
    before: Inventory, after: Inventory, selection: Selection, change: Drift
) -> Iterator[LimitChange]:
    origins = {new: old for old, new in change.moves}
    for (old, new), texts in change.moves.items():
        unit, why = _unit(after, selection, new), after.reason_for(new) or before.reason_for(old)
        yield LimitChange("moved", new, texts, texts, unit, why, moved_from=old)
    for address in sorted(change.lost.keys() | change.gained.keys()):
        lost, gained = change.lost.get(address, []), change.gained.get(address, [])
        old_reason = before.reason_for(address) or before.reason_for(origins.get(address, ""))
        if not gained:
            yield LimitChange("removed", address, lost, (), before.limits[address].unit, old_reason)
            continue
        found = frozenset(directions_at(address, lost, gained, selection.limits[address]))
        kind = _KINDS.get(found, "changed") if lost else "added"
        unit, why = _unit(after, selection, address), after.reason_for(address)
        yield LimitChange(kind, address, lost, gained, unit, why, found, "", why != old_reason)
    for name in sorted(before.unswept.keys() | after.unswept.keys()):
        was, now = before.unswept.get(name), after.unswept.get(name)
        olds, news = ([each.figure] if each else [] for each in (was, now))
        if olds != news and (entry := now or was):
            kind = "changed" if was and now else "added" if now else "removed"
            is_new = not was or was.why != entry.why
            yield LimitChange(
                kind, f"unswept.{name}", olds, news, entry.unit, entry.why, is_reason_new=is_new
            )


def _unit(inventory: Inventory, selection: Selection, address: str) -> str:
    entry = inventory.limits.get(address)
    return (entry.unit if entry else "") or selection.limits[address][0].unit
