"""``update``: bring the inventory in line with the source, without approving anything."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_limits.compare.drift import Drift, directions_at, without
from pytest_limits.compare.entries import covered_limits, entry_drift
from pytest_limits.compare.finding import listed
from pytest_limits.compare.run import forwarding
from pytest_limits.compare.selection import Selection, scope_of, select
from pytest_limits.edit import entries
from pytest_limits.edit.change import Change
from pytest_limits.edit.exclusions import update_exclusions
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.gate import Verdict, judge
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.load import Loaded, load
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write, locked, save
from pytest_limits.sweep.run import Effort, Sweep, sweep


@dataclass(frozen=True)
class Options:
    prune: bool = False
    inherit: bool = False
    moves: Sequence[Sequence[str]] = ()


def update(project: Project, effort: Effort, options: Options) -> tuple[list[Change], Verdict]:
    with locked(project):
        before = load(project)
        swept = sweep(project, scope_of(before.inventory), effort)
        after, changes = reconcile(before, swept, options)
        verdict = judge(project, after, swept)
        gone = [
            each
            for each in verdict.findings
            if (each.kind, each.subject) == ("vanished", "unswept")
        ]
        if options.prune and gone:
            draft = Draft(after)
            for finding in gone:
                values = after.data["unswept"][finding.key[1]]
                draft.remove_unswept(finding.key[1])
                quoted = tuple(entries.lines_of(values, ["why", "advice"]))
                changes.append(Change("removed", finding.address, listed(finding.old), quoted))
            verdict = judge(project, draft.finish(), swept)
        changes += [Change("wrote", page.path) for page in verdict.pages]
        return changes, commit(before, verdict)


def commit(before: Loaded, verdict: Verdict, *more: Write) -> Verdict:
    """Write an edited inventory together with its pages, and say what is still wrong."""
    inventory = Write(before.name, before.content, verdict.loaded.content)
    save(verdict.project, [inventory, *more, *verdict.pages])
    remaining = [each for each in verdict.findings if each.kind != "stale-page"]
    return Verdict(verdict.project, verdict.loaded, verdict.selection, remaining, [])


def reconcile(loaded: Loaded, swept: Sweep, options: Options) -> tuple[Loaded, list[Change]]:
    """Three passes, since each can alter what the next one has to compare."""
    changes: list[Change] = []
    selection = select(swept, loaded.inventory)
    for step in (_stated_moves, _exclusions, _entries):
        draft = Draft(loaded)
        changes += step(draft, selection, loaded.inventory, options)
        if (edited := draft.finish()) is not loaded:
            loaded, selection = edited, select(swept, edited.inventory)
    return loaded, changes


def _stated_moves(
    draft: Draft, selection: Selection, inventory: Inventory, options: Options
) -> Iterator[Change]:
    moved = {normalised(old): normalised(new) for old, new in options.moves}
    for old, new in moved.items():
        if old in selection.limits or old in selection.excluded:
            raise LimitsError(f"--move: there is still a figure at {old}")
        if new not in selection.limits:
            raise LimitsError(f"--move: there is no figure at {new}")
        if old in inventory.limits:
            entries.carry(draft, old, new, with_comments=True)
            if new in inventory.limits and not inventory.limits[new].why:
                # Its own entry only held the place, so what counts as changed is the old figure.
                draft.set(new, "figure", draft.values(old)["figure"])
            draft.remove(old)
        elif old in inventory.exclusions:
            draft.remove_exclusion(old, moved_to=new)
        else:
            raise LimitsError(f"--move: there is no entry or exclusion for {old}")
        yield Change("moved", new, f"from {old}")
    draft.redirect(moved)


def _exclusions(
    draft: Draft, selection: Selection, inventory: Inventory, options: Options
) -> Iterator[Change]:
    return update_exclusions(
        draft, selection, inventory, prune=options.prune, inherit=options.inherit
    )


def _entries(
    draft: Draft, selection: Selection, inventory: Inventory, options: Options
) -> Iterator[Change]:
    change = entry_drift(selection, inventory)
    forward = forwarding(selection, change)
    for (old, new), texts in change.moves.items():
        entries.carry(draft, old, new, with_comments=forward.get(old) == new)
        yield Change("moved", new, f"{listed(texts)}, from {old}")
    for old in forward:
        draft.remove(old)
    draft.redirect(forward)
    touched = {address for pair in change.moves for address in pair}
    touched |= {*change.lost, *change.gained, *covered_limits(selection, inventory)}
    restaters = defaultdict(list)
    for address, entry in inventory.limits.items():
        restaters[entry.same_as].append(forward.get(address, address))
    for address in sorted(touched):
        if address in selection.limits:
            yield from _rewrite(draft, address, selection, inventory, change, options)
        elif address in forward:
            if address in change.lost:
                yield Change("removed", address, listed(change.lost[address]))
        else:
            yield _drop(draft, address, restaters[address], prune=options.prune)


def _rewrite(
    draft: Draft,
    address: str,
    selection: Selection,
    inventory: Inventory,
    change: Drift,
    options: Options,
) -> Iterator[Change]:
    figures = selection.limits[address]
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    is_optional = address in selection.optional
    if not draft.has(address):
        reason = {"inherited": True} if options.inherit else {} if is_optional else {"why": ""}
        draft.add(address, entries.new_entry(figures) | reason)
        yield Change("added", address, listed(gained))
        return
    texts = [figure.text for figure in figures]
    stated = inventory.limits[address].figure if address in inventory.limits else []
    written = entries.stated(draft, address)
    if without(written, texts) or without(texts, written):
        draft.set(address, "figure", entries.figure_value(figures))
    values = draft.values(address)
    is_adopted = options.inherit and not lost
    if gained and values.get("inherited") and not is_adopted:
        if is_optional or values.get("why") or values.get("same_as"):
            draft.unset(address, "inherited")
        else:
            draft.set(address, "why", "", instead_of="inherited")
    if lost or gained or (address in selection.excluded and without(stated, texts)):
        found = sorted(directions_at(address, lost, gained, figures))
        detail = ", ".join(
            [f"{listed(stated or lost)} to {listed(texts)}".removeprefix(" to "), *found]
        )
        reread = values | {"why": inventory.reason_for(address) or values.get("why")}
        yield Change("changed", address, detail, tuple(entries.lines_of(reread, ["why", "effect"])))


def _drop(draft: Draft, address: str, restaters: list[str], *, prune: bool) -> Change:
    words = entries.words_in(draft, address)
    if words and not prune:
        return Change(
            "kept", address, "it is no limit in the source now, but holds a person's words"
        )
    detail = listed(entries.stated(draft, address))
    entries.remove(draft, address, restaters)
    return Change("removed", address, detail, tuple(words))
