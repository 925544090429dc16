"""Rewrite one entry to match the source, and ask a person where its amount has changed."""

from collections.abc import Iterator, Sequence

from pytest_limits.commands.update.step import Step
from pytest_limits.commands.uses import write_links
from pytest_limits.figures.figure_lists import listed, names_in, same_figures, stored
from pytest_limits.figures.units import UNITS, units_differ
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.changes import setting_change
from pytest_limits.resolve.limit import Limit


def rewrite(step: Step, limit: Limit) -> Iterator[Change]:
    address, drift, before = limit.address, step.drift, step.entry(limit.address)
    is_rewritten = not same_figures(before.figure, limit.figures)
    if is_rewritten:
        step.draft.set(address, "figure", stored(limit.figures))
    yield from _follow_setting(step, limit, before)
    _follow_reads(step, limit)
    if address in drift.lost or address in drift.gained:
        if _needs_an_answer(step, limit):
            was = before.figure if is_rewritten else _what_it_read(step, address)
            _ask(step, limit, was, has_new_amount=address in drift.gained)
        detail = [_from_to(before, limit), *sorted(drift.directions.get(address, ()))]
        values = step.draft.values(address) | {"why": limit.reason}
        yield Change("changed", address, ", ".join(detail), _to_reread(values))
    elif is_rewritten and (address in drift.rewrites or address in step.limits.excluded):
        yield Change("changed", address, _from_to(before, limit))
    if before.reading:
        _doubt_derived_reading(step, limit)


def _from_to(before: Entry, limit: Limit) -> str:
    return f"{listed(before.figure)} to {listed(limit.figures)}"


def _to_reread(values: dict[str, object]) -> tuple[str, ...]:
    return tuple(editing.lines_of(values, ["why", "effect"]))


def _needs_an_answer(step: Step, limit: Limit) -> bool:
    """A use may come or go freely. One that takes the place of another amount may not."""
    lost = step.drift.lost.get(limit.address, ())
    gained = [limit.site_with([figure]) for figure in step.drift.gained.get(limit.address, ())]
    if not gained:
        return not all(map(names_in, lost))
    if step.options.inherit:
        return bool(lost)
    if not all(site.is_use for site in gained):
        return True
    # A constant that is new owes its own reason, and one answer is enough.
    return bool(lost) and any(step.inventory.limits.keys() & site.reads for site in gained)


def _ask(step: Step, limit: Limit, was: Sequence[str], *, has_new_amount: bool) -> None:
    entry = step.entry(limit.address)
    # A use has no reason of its own, but a person must still see that it applies another amount.
    is_repointed = limit.is_use and has_new_amount and not limit.is_optional
    if entry.why or entry.reading or is_repointed:
        editing.doubt(step.draft, limit.address, was)
    if has_new_amount:
        editing.disinherit(step.draft, limit.address, needs_reason=limit.needs_reason)


def _what_it_read(step: Step, address: str) -> list[str]:
    """Where the text is the same, that is all that tells the old figure from the new."""
    entry = step.inventory.limits[step.drift.origins.get(address, address)]
    return entry.reads or [entry.same_as or listed(entry.figure)]


def _doubt_derived_reading(step: Step, limit: Limit) -> None:
    """An author's wording of ``2 * BASE`` goes out of date with BASE."""
    changed = [address for address in limit.constants if address in step.drift.directions]
    if was := [f"{address} = {listed(step.drift.lost[address])}" for address in changed]:
        editing.doubt(step.draft, limit.address, was)


def _follow_reads(step: Step, limit: Limit) -> None:
    """``reads`` is the tool's to keep, and so is the ``same_as`` of a use."""
    draft, address = step.draft, limit.address
    lost = step.drift.lost.get(address, ())
    is_replaced = address in step.drift.gained and any(map(names_in, lost))
    write_links(draft, limit, ("reads", "same_as") if is_replaced or limit.has_a_use else ["reads"])
    if limit.is_use:
        _clear_debt(step, address)
    elif is_replaced and limit.needs_reason and not step.entry(address).is_answered:
        draft.set(address, "why", "")


def _clear_debt(step: Step, address: str) -> None:
    values = step.draft.values(address)
    if values.get("inherited"):
        step.draft.set(address, "inherited", None)
    if values.get("why") == "":
        step.draft.set(address, "why", None)


def _follow_setting(step: Step, limit: Limit, before: Entry) -> Iterator[Change]:
    if change := setting_change(before, limit):
        quoted = editing.lines_of(step.draft.values(limit.address), ["setting", "why"])
        editing.follow_setting(step.draft, limit.address, limit.settings)
        if change.old:
            was = f"{listed(before.figure)}, set by {change.old}"
            _ask(step, limit, [was], has_new_amount=True)
        yield Change("changed", limit.address, change.message, tuple(quoted))


def follow_unit(step: Step, old: str, new: str) -> Iterator[Change]:
    """From WAIT_MS to WAIT_S, the same number is another limit."""
    entry, limit = step.inventory.limits[old], step.limits.at(new)
    before, after = entry.unit, limit.sites[0].unit
    if units_differ(before, after) and before.lower() in UNITS and after.lower() in UNITS:
        step.draft.set(new, "unit", after)
        if step.entry(new).why:
            editing.doubt(step.draft, new, [f"{listed(entry.figure)} {before}"])
        editing.disinherit(step.draft, new, needs_reason=not limit.is_optional)
        detail = f"its unit, from {before} to {after}"
        yield Change("changed", new, detail, _to_reread(step.draft.values(new)))
