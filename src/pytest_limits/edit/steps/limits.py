"""Bring the entries in line: move, add, rewrite and drop them."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.compare.drift import is_only_likely
from pytest_limits.compare.entries import covered_limits, entry_drift
from pytest_limits.compare.finding import listed
from pytest_limits.edit import entries
from pytest_limits.edit.steps import Step
from pytest_limits.edit.steps.moves import follow_unit
from pytest_limits.edit.steps.rewriting import doubt_derived_readings, rewrite
from pytest_limits.inventory.change import Change


def apply(step: Step) -> Iterator[Change]:
    draft, limits = step.draft, step.selection.limits
    change = entry_drift(step.selection, step.inventory)
    forward = change.forwarding(limits)
    # An address that keeps only a use hands its whole entry to the constant, and starts afresh.
    emptied = {
        old: new
        for old, new in change.extracted.items()
        if all(each.is_use for each in limits.get(old, ()))
    }
    forward |= emptied
    for (old, new), texts in change.moves.items():
        yield from _move(step, old, new, texts, with_comments=forward.get(old) == new)
    for old in forward:
        draft.remove(old)
    for old in emptied:
        draft.drop_parts(old)
    draft.redirect(forward)
    gone = {*change.lost, *covered_limits(step.selection, step.inventory)} - limits.keys()
    # Uses go first, so that none of them inherits the reason of a constant that goes too.
    for address in sorted(gone, key=lambda at: (not step.inventory.limits[at].same_as, at)):
        if draft.has(address):
            yield _drop(step, address)
        elif address in change.lost:
            yield Change("removed", address, listed(change.lost[address]))
    for address in sorted(limits):
        if draft.has(address):
            yield from rewrite(step, address, change)
        else:
            yield _add(step, address)
    doubt_derived_readings(step, change)


def _move(
    step: Step, old: str, new: str, texts: list[str], *, with_comments: bool
) -> Iterator[Change]:
    draft, figures = step.draft, step.selection.limits[new]
    is_use = all(each.is_use for each in figures if each.text in texts)
    if is_use and old in step.selection.limits:
        # The entry stays with the figures that remain, and a use needs none of its words.
        yield Change("moved", new, f"{listed(texts)}, from {old}")
        return
    if entries.is_bare_use(draft, new):
        draft.remove(new)
    reason = step.inventory.limits[old].why if is_use else step.inventory.reason_for(old)
    entries.carry(draft, old, new, reason, with_comments=with_comments)
    yield Change("moved", new, f"{listed(texts)}, from {old}", origin=old)
    if reason and is_only_likely(old, new) and not step.inventory.is_outdated:
        entries.doubt(draft, new, [old])
    yield from follow_unit(step, old, new)


def _add(step: Step, address: str) -> Change:
    figures = step.selection.limits[address]
    values = entries.new_entry(figures, step.selection)
    if all(each.is_use for each in figures):
        pass
    elif step.options.inherit:
        values["inherited"] = True
    elif address not in step.selection.optional:
        values["why"] = ""
    step.draft.add(address, values)
    return Change("added", address, listed(entries.stated(step.draft, address)))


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
