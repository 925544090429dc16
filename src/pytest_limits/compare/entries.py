"""Findings about entries: appeared, changed, moved, vanished and unexplained."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator

from pytest_limits.compare.drift import Drift, directions_at, drift, texts_of, without
from pytest_limits.compare.finding import Finding, listed
from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.figure import Figure
from pytest_limits.figures.roles import values_in
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Entry, Inventory


def entry_drift(selection: Selection, inventory: Inventory, ignored: Collection[str] = ()) -> Drift:
    """Leaves out listed figures that are now excluded: that is the exclusion's finding."""
    stated = {address: entry.figure for address, entry in inventory.limits.items()}
    for address, figures in covered_limits(selection, inventory).items():
        is_whole = address not in selection.limits
        stated[address] = [] if is_whole else without(stated[address], [f.text for f in figures])
    found = texts_of(selection.limits)
    return drift(stated, {address: found[address] for address in found if address not in ignored})


def covered_limits(selection: Selection, inventory: Inventory) -> dict[str, list[Figure]]:
    """The excluded figures that an entry lists all the same."""
    covered = {}
    for address in sorted(selection.excluded.keys() & inventory.limits.keys()):
        figures, live = selection.excluded[address], selection.limits.get(address, [])
        unmet = without(inventory.limits[address].figure, [each.text for each in live])
        stated = set(map(identity, unmet))
        if found := [each for each in figures if not live or identity(each.text) in stated]:
            covered[address] = found
    return covered


def owes_reason(address: str, inventory: Inventory, selection: Selection) -> bool:
    """Restating a figure that owes no reason, such as a pause, excuses nothing."""
    entry, original = inventory.limits[address], inventory.original_of(address)
    if entry.why or entry.inherited or address in selection.optional:
        return False
    if original in selection.optional:
        return not (inventory.limits[original].why or inventory.limits[original].inherited)
    return not entry.same_as


def entry_findings(selection: Selection, inventory: Inventory, change: Drift) -> Iterator[Finding]:
    for (old, new), texts in change.moves.items():
        figure = _figure_with(selection, new, texts)
        message = f"{listed(texts)} has moved here from {old}."
        yield Finding(
            "moved", new, figure.path, figure.line, message, old=texts, new=texts, other=old
        )
    appeared = {key: texts for key, texts in change.gained.items() if key not in inventory.limits}
    vanished = {key: texts for key, texts in change.lost.items() if key not in selection.limits}
    owing = {
        address: entry.figure
        for address, entry in inventory.limits.items()
        if address in selection.limits and owes_reason(address, inventory, selection)
    }
    # After an update, a figure that appeared has become an entry that owes its reason.
    suspects = _suspected_moves(vanished, appeared | owing) if vanished else {}
    for address, texts in appeared.items():
        figure = _figure_with(selection, address, texts)
        yield Finding(
            "appeared", address, figure.path, figure.line, f"{listed(texts)} has no entry.",
            new=texts, other=suspects.get(address, ""), figures=selection.limits[address],
        )  # fmt: skip
    swept = selection.sweep.files
    for address, texts in vanished.items():
        path = split(address)[0]
        where = "in the source"
        if address in selection.skipped or path not in swept:
            where = "swept: its file is gone or excluded, or its shape is skipped"
        yield Finding(
            "vanished", address, path, 0, f"{listed(texts)} is no longer {where}.",
            key=("limits", address), old=texts, other=suspects.get(address, ""),
        )  # fmt: skip
    for address, entry in inventory.limits.items():
        figures = selection.limits.get(address)
        if figures and (address in change.lost or address in change.gained):
            yield _changed(address, entry, selection, change)
        if figures and address in owing:
            yield Finding(
                "unexplained", address, figures[0].path, figures[0].line,
                f"{listed(entry.figure)} has an entry, but no reason.",
                key=("limits", address), figures=figures, other=suspects.get(address, ""),
            )  # fmt: skip


def _changed(address: str, entry: Entry, selection: Selection, change: Drift) -> Finding:
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    figures = selection.limits[address]
    found = directions_at(address, lost, gained, figures)
    direction = found.pop() if len(found) == 1 else None
    if lost and gained:
        verdict = f", which is {direction}" if direction else ""
        message = f"{listed(lost)} is now {listed(gained)}{verdict}."
    elif gained:
        message = f"{listed(gained)} now stands here beside {listed(entry.figure)}."
    else:
        message = f"{listed(lost)} is gone, and {listed([each.text for each in figures])} remains."
    figure = _figure_with(selection, address, gained)
    return Finding(
        "changed", address, figure.path, figure.line, message, key=("limits", address),
        old=entry.figure, new=[each.text for each in figures], direction=direction,
    )  # fmt: skip


def _figure_with(selection: Selection, address: str, texts: Collection[str]) -> Figure:
    figures = selection.limits[address]
    return next((each for each in reversed(figures) if each.text in texts), figures[0])


def _suspected_moves(
    vanished: dict[str, list[str]], appeared: dict[str, list[str]]
) -> dict[str, str]:
    """Each side's likeliest partner: too little alike to call a move, but worth asking about."""
    suspects: dict[str, str] = {}
    waiting: dict[Hashable, list[str]] = defaultdict(list)
    for address, texts in vanished.items():
        for clue in _clues(address, texts):
            waiting[clue].append(address)
    clues = {address: _clues(address, texts) for address, texts in appeared.items()}
    for ranked in zip(*clues.values(), strict=True):
        for address, clue in zip(clues, ranked, strict=True):
            while address not in suspects and waiting[clue]:
                if (old := waiting[clue].pop()) not in suspects:
                    suspects[address], suspects[old] = old, address
    return suspects


def _clues(address: str, texts: list[str]) -> list[Hashable]:
    path, symbol = split(address)
    values = values_in(texts)
    return [
        ("scope", path, scope_of(address), values),
        ("file", path, values),
        ("symbol", symbol),
        ("name", path, name_of(address)),
        ("value", values),
    ]
