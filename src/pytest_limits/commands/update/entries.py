"""Bring the entries in line: move, drop, rewrite and add them."""

from collections.abc import Iterator

from pytest_limits.commands.update.rewriting import follow_unit, rewrite
from pytest_limits.commands.update.step import Step
from pytest_limits.commands.uses import write_links
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import is_inline, normalised, split
from pytest_limits.figures.figure_lists import listed, stored
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.match.drift import Move
from pytest_limits.match.relabelled import is_relabelled
from pytest_limits.match.unswept import how_it_vanished
from pytest_limits.match.whereabouts import Place
from pytest_limits.phrases import distinct
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import new_entry


def update_entries(step: Step) -> Iterator[Change]:
    yield from _record_removals(step)
    yield from _moves(step)
    yield from _drops(step)
    for address, limit in sorted(step.limits.in_source.items()):
        if step.draft.has(address):
            yield from rewrite(step, limit)
        else:
            yield _add(step, limit)


def _record_removals(step: Step) -> Iterator[Change]:
    """``diff`` looks under [removed] for the reason."""
    draft, why = step.draft, step.options.why
    if step.options.prune:
        yield from _prune_removals(step)
    if not why:
        return
    untested = (old for old, tests in step.tests_now.items() if not tests)
    untested_now = (step.drift.forwarding.get(old, old) for old in untested)
    weakened = distinct([*step.removals.unprotected, *untested_now])
    if not weakened:
        raise LimitsError(
            "--why has nothing to record, since no limit is gone from code that stays"
        )
    for address in weakened:
        if earlier := draft.value_at("removed", address):
            draft.configure(("removed",), address, f"{why} (Earlier: {earlier})")
        else:
            draft.create(("removed", address), why)


def _prune_removals(step: Step) -> Iterator[Change]:
    """A reason is kept for as long as its file is, or its function under another path."""
    whereabouts = step.removals.whereabouts
    for key, why in dict(step.draft.value_at("removed") or {}).items():
        address = normalised(key)
        is_there = whereabouts.is_swept(split(address)[0]) or whereabouts.of(address)
        if not is_there and address not in step.removals.unprotected:
            quoted = (
                *step.draft.delete(("removed", key)),
                *editing.lines_of({"why": why}, ["why"]),
            )
            yield Change("removed", key, "why it was removed, since its file is gone", quoted)


def _moves(step: Step) -> Iterator[Change]:
    # An address that keeps only a use hands its whole entry to the constant, and starts afresh.
    extracted, limits = step.drift.extracted, step.limits
    vacant = (old for old in extracted if limits.at(old).is_use or old not in limits.in_source)
    emptied = {old: extracted[old] for old in vacant}
    forwarding = {**step.drift.forwarding, **emptied}
    for move in step.drift.moves:
        yield from _move(step, move, with_comments=forwarding.get(move.old) == move.new)
    for old in forwarding:
        step.draft.remove(old)
    for old in emptied:
        step.draft.drop_parts(old)
    step.draft.redirect(forwarding)


def _move(step: Step, move: Move, *, with_comments: bool) -> Iterator[Change]:
    draft, (old, new, figures, is_certain) = step.draft, move
    detail = f"{listed(figures)}, from {old}"
    is_use = step.limits.at(new).site_with(figures).is_use
    if is_use and (old in step.limits.in_source or old in step.drift.extracted):
        # The words stay with the figures that remain, or go to the constant. A use needs none.
        yield Change("moved", new, detail)
        return
    if editing.is_bare_use(draft, new):
        draft.remove(new)
    reason = step.inventory.limits[old].why if is_use else step.limits.at(old).reason
    editing.carry(draft, old, new, reason, with_comments=with_comments)
    yield Change("moved", new, detail, origin=old)
    is_certain = is_certain or is_relabelled(move, step.removals.whereabouts)
    if (reason and not is_certain) or (new in step.removals.abandoned and not step.options.prune):
        editing.doubt(draft, new, [old])
    yield from follow_unit(step, old, new)


def _drops(step: Step) -> Iterator[Change]:
    drift, entries = step.drift, step.inventory.limits
    gone = {*drift.vanished, *drift.now_excluded} - step.limits.in_source.keys()
    # Uses go first, so that none of them inherits the reason of a constant that goes too.
    for address in sorted(gone, key=lambda address: (not entries[address].same_as, address)):
        if step.draft.has(address):
            yield _drop(step, address)
        elif address in drift.lost:
            yield Change("removed", address, listed(drift.lost[address]))


def _drop(step: Step, address: str) -> Change:
    draft = step.draft
    if left := step.waits_for_a_person(address):
        place = step.removals.whereabouts.of(address)
        if is_inline(address) and place and place != Place.of(address):
            editing.doubt(draft, address, [left])  # What showed where it went is gone after this.
        return Change("kept", address, f"it is gone, but {left}")
    is_explained = step.options.why and address in step.removals.unprotected
    if editing.words_in(draft, address) and not (step.options.prune or is_explained):
        return Change("kept", address, "it is gone or excluded, but you wrote in it. Use --prune")
    values, figures = draft.values(address), step.entry(address).figure
    names = (name for name in values if name not in ("figure", "inherited"))
    quoted = (*draft.comments(address), *editing.lines_of(values, names))
    for use in map(step.limits.at, draft.restaters(address)):
        if use.is_use:  # It applies something else now, which may need an answer.
            write_links(draft, use, ("reads", "same_as"))
    editing.remove(draft, address)
    return Change("removed", address, listed(figures), quoted)


def _add(step: Step, limit: Limit) -> Change:
    values = new_entry(limit)
    is_minor = all(site.has(Trait.MINOR) for site in limit.sites)
    if step.options.inherit and not (limit.is_use or is_minor):
        values["inherited"] = True
    elif limit.needs_reason and (original := step.same_value_as(limit)):
        values["same_as"] = original
    elif limit.needs_reason:
        values["why"] = ""
    elif (old := step.drift.replaced.get(limit.address)) and not limit.is_optional:
        values["was"] = stored(step.drift.lost[old])
    if recast := step.drift.recast.get(limit.address):
        values["was"] = recast.was
    step.draft.add(limit.address, values)
    return Change("added", limit.address, listed(limit.figures))


def prune_unswept(step: Step) -> Iterator[Change]:
    """With ``--prune``, drop the ``[unswept]`` entries whose text is gone."""
    for name, entry in step.inventory.unswept.items():
        if step.options.prune and how_it_vanished(entry, step.survey.project):
            values = entry.model_dump()
            quoted = (*step.draft.delete(("unswept", name)), *editing.lines_of(values, values))
            yield Change("removed", UNSWEPT + name, entry.figure, quoted)


def make_stated_moves(step: Step) -> Iterator[Change]:
    """Those that only a person can see, and states with ``--move``."""
    draft, limits = step.draft, step.limits
    moved = {normalised(old): normalised(new) for old, new in step.options.moves}
    for old, new in moved.items():
        if old in limits.in_source or old in limits.excluded:
            raise LimitsError(f"--move: there is still a figure at {old}")
        if new not in limits.in_source:
            raise LimitsError(f"--move: there is no figure at {new}")
        yield Change("moved", new, f"from {old}", origin=old)
        if limits.at(old).entry:
            if editing.is_placeholder(draft, new):
                draft.remove(new)
            editing.carry(draft, old, new, limits.at(old).reason, with_comments=True)
            draft.remove(old)
            yield from follow_unit(step, old, new)
        elif old in step.inventory.exclusions:
            draft.remove_exclusion(old, moved_to=new)
        else:
            raise LimitsError(f"--move: there is no entry or exclusion for {old}")
    draft.redirect(moved)
