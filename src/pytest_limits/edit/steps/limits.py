"""Bring the entries in line: move, add, rewrite and drop them."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.drift import Drift, directions_at, same_figures
from pytest_limits.compare.entries import covered_limits, entry_drift
from pytest_limits.compare.finding import listed
from pytest_limits.edit import entries
from pytest_limits.edit.change import Change
from pytest_limits.edit.steps import Step


def apply(step: Step) -> Iterator[Change]:
    draft, limits = step.draft, step.selection.limits
    change = entry_drift(step.selection, step.inventory)
    forward = change.forwarding(limits)
    for (old, new), texts in change.moves.items():
        reason = step.inventory.reason_for(old)
        entries.carry(draft, old, new, reason, with_comments=forward.get(old) == new)
        yield Change("moved", new, f"{listed(texts)}, from {old}")
    for old in forward:
        draft.remove(old)
    draft.redirect(forward)
    touched = {address for pair in change.moves for address in pair}
    touched |= {*change.lost, *change.gained, *covered_limits(step.selection, step.inventory)}
    for address in sorted(touched):
        if address in forward:
            if address in change.lost:
                yield Change("removed", address, listed(change.lost[address]))
        elif address not in limits:
            yield _drop(step, address)
        elif draft.has(address):
            yield from _rewrite(step, address, change)
        else:
            yield _add(step, address)


def _add(step: Step, address: str) -> Change:
    values = entries.new_entry(step.selection.limits[address])
    if step.options.inherit:
        values["inherited"] = True
    elif address not in step.selection.optional:
        values["why"] = ""
    step.draft.add(address, values)
    return Change("added", address, listed(entries.stated(step.draft, address)))


def _rewrite(step: Step, address: str, change: Drift) -> Iterator[Change]:
    draft, figures = step.draft, step.selection.limits[address]
    before, after = entries.stated(draft, address), [figure.text for figure in figures]
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    is_rewritten = not same_figures(before, after)
    if is_rewritten:
        draft.set(address, "figure", entries.figure_value(figures))
    if gained and (lost or not step.options.inherit):
        entries.disinherit(draft, address, is_optional=address in step.selection.optional)
    if lost or gained or (is_rewritten and address in step.selection.excluded):
        directions = sorted(directions_at(address, lost, gained, figures))
        values = draft.values(address)
        values["why"] = values.get("why") or step.inventory.reason_for(address)
        yield Change(
            "changed",
            address,
            ", ".join([f"{listed(before)} to {listed(after)}", *directions]),
            tuple(entries.lines_of(values, ["why", "effect"])),
        )


def _drop(step: Step, address: str) -> Change:
    draft = step.draft
    if entries.words_in(draft, address) and not step.options.prune:
        return Change("kept", address, "it is gone or excluded, but holds a person's words")
    values = draft.values(address)
    keys = [name for name in values if name not in ("figure", "inherited")]
    quoted = (*draft.comments(address), *entries.lines_of(values, keys))
    detail = listed(entries.stated(draft, address))
    entries.remove(draft, address)
    return Change("removed", address, detail, quoted)
