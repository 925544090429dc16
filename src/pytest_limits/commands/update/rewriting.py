"""Rewrite one entry to match the source, and ask a person where its amount has changed."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.commands.uses import write_links
from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import listed, names_in, same_figures, stored
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.units import UNITS, units_differ
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.changes import setting_change
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import as_reads, write_circumstances


def rewrite(step: Step, limit: Limit) -> Iterator[Change]:
    address, drift, before = limit.address, step.drift, step.entry(limit.address)
    if not before.reason and (left := step.waits_for_a_person(address)):
        yield Change("kept", address, f"{listed(drift.lost[address])} is gone, but {left}")
        return
    is_rewritten = not same_figures(before.figure, limit.figures)
    if is_rewritten:
        step.draft.set(address, "figure", stored(limit.figures))
    yield from _follow_setting(step, limit, before)
    _follow_reads(step, limit, before)
    write_circumstances(step.draft, limit, address)
    if recast := drift.recast.get(address):
        _ask_about_meaning(step, limit, recast.was)
        yield Change("changed", address, recast.message, _to_reread(step.draft.values(address)))
    if address in drift.lost or address in drift.gained:
        if _needs_an_answer(step, limit):
            _ask_about_figure(step, limit, before)
        detail = [_from_to(step, before, limit), *sorted(drift.directions.get(address, ()))]
        values = step.draft.values(address) | {"why": limit.reason}
        yield Change("changed", address, ", ".join(detail), _to_reread(values))
    elif is_rewritten and (address in drift.rewrites or address in step.limits.excluded):
        yield Change("changed", address, _from_to(step, before, limit))
    if before.reading:
        _doubt_derived_reading(step, limit)


def _from_to(step: Step, before: Entry, limit: Limit) -> str:
    if limit.address in step.drift.repointed:
        return f"{listed(limit.figures)} now reads {', '.join(as_reads(limit.constants))}"
    return f"{listed(before.figure)} to {listed(limit.figures)}"


def _to_reread(values: dict[str, object]) -> tuple[str, ...]:
    return tuple(editing.lines_of(values, ["why", "effect"]))


def _needs_an_answer(step: Step, limit: Limit) -> bool:
    """A use may come freely. One that takes the place of another amount may not."""
    lost = step.drift.lost.get(limit.address, ())
    gained = [limit.site_with([figure]) for figure in step.drift.gained.get(limit.address, ())]
    if not gained:
        return not all(map(names_in, lost)) or bool(step.waits_for_a_person(limit.address))
    if step.options.inherit:
        return bool(lost)
    if not all(site.is_use for site in gained):
        return True
    return bool(lost) and not step.limits.applies_only_new(gained)


def _ask_about_figure(step: Step, limit: Limit, before: Entry) -> None:
    address, entry = limit.address, step.entry(limit.address)
    has_new_amount = address in step.drift.gained
    # A use has no reason of its own, but a person must still see that it applies another amount.
    is_repointed = limit.is_use and has_new_amount and not limit.is_optional
    # A same_as holds the numbers to another entry's, which answers for them. Not so the operators.
    is_reshaped = sorted(map(roles_in, before.figure)) != sorted(map(roles_in, limit.figures))
    is_turned = is_reshaped and entry.same_as and not limit.is_use
    # A library's own default owes no reason, but the limit that gave way to it did.
    has_fallen = address in step.drift.lost and limit.is_optional and not step.options.prune
    has_fallen &= any(site.shape == "implicit" for site in limit.sites)
    if entry.why or entry.reading or is_repointed or is_turned or has_fallen:
        if same_figures(before.figure, limit.figures):
            editing.doubt(step.draft, address, _what_it_read(step, address))
        else:
            editing.doubt_figure(step.draft, address, before.figure)
    if has_new_amount:
        editing.disinherit(step.draft, address, needs_reason=limit.needs_reason)


def _ask_about_meaning(step: Step, limit: Limit, was: str) -> None:
    """Its figure is the same, but has another setting or another unit."""
    entry = step.entry(limit.address)
    if entry.why or entry.reading or entry.same_as or limit.is_use:
        editing.doubt(step.draft, limit.address, [was])
    editing.disinherit(step.draft, limit.address, needs_reason=limit.needs_reason)


def _what_it_read(step: Step, address: str) -> list[str]:
    """Where the text is the same, that is all that tells the old figure from the new."""
    entry = step.limits.at(step.drift.origins.get(address, address)).entry or step.entry(address)
    return entry.reads or [entry.same_as or listed(entry.figure)]


def _doubt_derived_reading(step: Step, limit: Limit) -> None:
    """An author's wording of ``2 * BASE`` goes out of date with BASE."""
    changed = [address for address in limit.constants if address in step.drift.directions]
    if was := [f"{address} = {listed(step.drift.lost[address])}" for address in changed]:
        editing.doubt(step.draft, limit.address, was)


def _follow_reads(step: Step, limit: Limit, before: Entry) -> None:
    """``reads`` is the tool's to keep, and so is the ``same_as`` of a use."""
    draft, address = step.draft, limit.address
    lost = step.drift.lost.get(address, ())
    is_replaced = address in step.drift.gained and any(map(names_in, lost))
    is_link = is_replaced or limit.is_use or (limit.has_a_use and before.is_use)
    write_links(draft, limit, ("reads", "same_as") if is_link else ["reads"])
    if limit.is_use:
        _clear_debt(step, address)
    elif is_replaced and limit.needs_reason and not step.entry(address).is_answered:
        draft.set(address, "why", "")


def _clear_debt(step: Step, address: str) -> None:
    values = step.draft.values(address)
    if values.get("inherited"):  # Even removing an absent key makes the draft parse anew.
        step.draft.set(address, "inherited", None)
    if values.get("why") == "":
        step.draft.set(address, "why", None)


def _follow_setting(step: Step, limit: Limit, before: Entry) -> Iterator[Change]:
    if change := setting_change(before, limit):
        quoted = editing.lines_of(step.draft.values(limit.address), ["setting", "why"])
        editing.follow_setting(step.draft, limit.address, limit.settings)
        if change.old:
            _ask_about_meaning(step, limit, f"{listed(before.figure)}, set by {change.old}")
        yield Change("changed", limit.address, change.message, tuple(quoted))


def follow_unit(step: Step, old: str, new: str) -> Iterator[Change]:
    """From WAIT_MS to WAIT_S, the same number is another limit."""
    entry, limit = step.inventory.limits[old], step.limits.at(new)
    before, after = entry.unit, limit.sites[0].unit
    if not UNITS.keys() >= {before.lower(), after.lower()}:
        before, after = (unit_of(split(address)[1]) for address in (old, new))
    # One count may well be called another, as when MAX_FILES becomes MAX_DOCUMENTS.
    if units_differ(before, after) and UNITS.keys() & {before.lower(), after.lower()}:
        step.draft.set(new, "unit", after)
        _ask_about_meaning(step, limit, f"{listed(entry.figure)} {entry.unit or before}")
        detail = f"its unit, from {before} to {after}"
        yield Change("changed", new, detail, _to_reread(step.draft.values(new)))
