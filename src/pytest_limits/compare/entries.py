"""Findings about entries: appeared, changed, moved, vanished and unexplained."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from pytest_limits.compare.directions import directions_at
from pytest_limits.compare.drift import Drift, drift, texts_of, without
from pytest_limits.compare.finding import Finding, listed
from pytest_limits.compare.refactors import Refactors
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.settings import setting_change
from pytest_limits.compare.suspects import suspected_moves
from pytest_limits.compare.worth import found_reads, stated_reads
from pytest_limits.figures.address import split
from pytest_limits.figures.value import identity
from pytest_limits.inventory.entry import TWO_VERSIONS, Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure


def entry_drift(selection: Selection, inventory: Inventory, ignored: Collection[str] = ()) -> Drift:
    """Leaves out listed figures that are now excluded: that is the exclusion's finding."""
    stated = {address: entry.figure for address, entry in inventory.limits.items()}
    for address, figures in covered_limits(selection, inventory).items():
        is_whole = address not in selection.limits
        stated[address] = [] if is_whole else without(stated[address], [f.text for f in figures])
    found = texts_of(selection.limits)
    change = drift(stated, {address: found[address] for address in found if address not in ignored})
    Refactors(change, selection, inventory).apply()
    return change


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
    if all(each.is_use for each in selection.limits[address]):
        return False
    if original in selection.optional:
        return not (inventory.limits[original].why or inventory.limits[original].inherited)
    return not entry.same_as


def entry_findings(selection: Selection, inventory: Inventory, change: Drift) -> Iterator[Finding]:
    yield from _moved(selection, change)
    appeared = {key: texts for key, texts in change.gained.items() if key not in inventory.limits}
    vanished = {key: texts for key, texts in change.lost.items() if key not in selection.limits}
    owing = {
        address: entry.figure
        for address, entry in inventory.limits.items()
        if address in selection.limits and owes_reason(address, inventory, selection)
    }
    # After an update, a figure that appeared has become an entry that owes its reason.
    suspects = suspected_moves(vanished, appeared | owing) if vanished else {}
    for address, texts in appeared.items():
        figure = _figure_with(selection, address, texts)
        yield Finding(
            "appeared", address, figure.path, figure.line, f"{listed(texts)} has no entry.",
            new=texts, other=suspects.get(address, ""), figures=selection.limits[address],
        )  # fmt: skip
    for address, texts in vanished.items():
        yield _vanished(address, texts, selection, inventory, suspects.get(address, ""))
    for address, entry in inventory.limits.items():
        if figures := selection.limits.get(address):
            yield from _changed(address, entry, selection, inventory, change)
            if entry.was or address in owing:
                yield _unexplained(address, entry, figures, suspects.get(address, ""))


def _moved(selection: Selection, change: Drift) -> Iterator[Finding]:
    for (old, new), texts in change.moves.items():
        figure = _figure_with(selection, new, texts)
        message = f"{listed(texts)} has moved here from {old}."
        yield Finding(
            "moved", new, figure.path, figure.line, message, old=texts, new=texts, other=old
        )
    # A constant that is renamed or extracted is one finding, and not one for each use.
    told = {address for pair in change.moves for address in pair}
    for address, pairs in change.restated.items():
        olds, news = (list(each) for each in zip(*pairs, strict=True))
        figure = _figure_with(selection, address, news)
        if told.isdisjoint((address, *figure.reads)):
            how = (
                f"now reads {', '.join(figure.reads)}"
                if olds == news
                else f"is now written {listed(news)}"
            )
            message = f"{listed(olds)} {how}, which is the same amount."
            yield Finding(
                "moved",
                address,
                figure.path,
                figure.line,
                message,
                old=olds,
                new=news,
                other=address,
            )


def _vanished(
    address: str, texts: list[str], selection: Selection, inventory: Inventory, suspect: str
) -> Finding:
    path, entry = split(address)[0], inventory.limits[address]
    message = f"{listed(texts)} is no longer in the source."
    if address in selection.skipped or path not in selection.sweep.files:
        cause = "its file is gone or excluded, or its shape is skipped"
        message = f"{listed(texts)} is no longer swept: {cause}."
    elif kept := [each for each in stated_reads(entry) if each in selection.limits]:
        message = f"{listed(texts)} is no longer in the source, so {kept[0]} is not applied here."
    return Finding(
        "vanished", address, path, 0, message, key=("limits", address), old=texts, other=suspect
    )


def _unexplained(address: str, entry: Entry, figures: list[Figure], suspect: str) -> Finding:
    message = f"{listed(entry.figure)} has an entry, but no reason."
    if entry.was == [TWO_VERSIONS]:
        message = "Both sides of a merge changed its words, and it now holds both."
    elif entry.was:
        words = "reason and reading were" if entry.reading else "reason was"
        message = f"Its {words} written for {listed(entry.was)}, not {listed(entry.figure)}."
    return Finding(
        "unexplained", address, figures[0].path, figures[0].line, message,
        "was" if entry.was else "entry", ("limits", address), figures=figures, other=suspect,
    )  # fmt: skip


def _changed(
    address: str, entry: Entry, selection: Selection, inventory: Inventory, change: Drift
) -> Iterator[Finding]:
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    figures = selection.limits[address]
    found = directions_at(address, change, selection, inventory) if lost else set()
    direction = found.pop() if len(found) == 1 else None
    if lost and gained:
        now = f"is now {listed(gained)}" if lost != gained else _now_reads(figures, selection)
        message = f"{listed(lost)} {now}{f', which is {direction}' if direction else ''}."
    elif gained:
        message = f"{listed(gained)} now stands here beside {listed(entry.figure)}."
    elif lost:
        message = f"{listed(lost)} is gone, and {listed([each.text for each in figures])} remains."
    elif setting := setting_change(entry.reads, entry.setting, figures):
        message = setting.message
    else:
        return
    figure = _figure_with(selection, address, gained)
    yield Finding(
        "changed", address, figure.path, figure.line, message, key=("limits", address),
        old=entry.figure, new=[each.text for each in figures], direction=direction,
    )  # fmt: skip


def _now_reads(figures: list[Figure], selection: Selection) -> str:
    reads = found_reads(figures, selection).items()
    return f"now reads {', '.join(f'{at} = {value}' if value else at for at, value in reads)}"


def _figure_with(selection: Selection, address: str, texts: Collection[str]) -> Figure:
    figures = selection.limits[address]
    return next((each for each in reversed(figures) if each.text in texts), figures[0])
