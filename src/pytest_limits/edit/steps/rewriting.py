"""Rewrite one entry to match the source, and ask a person where its amount has changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_limits.compare.directions import directions_at
from pytest_limits.compare.drift import Drift, same_figures
from pytest_limits.compare.finding import listed
from pytest_limits.compare.respelled import numbers_in
from pytest_limits.compare.settings import setting_change, shown_settings
from pytest_limits.compare.worth import names_in
from pytest_limits.edit import entries
from pytest_limits.edit.steps import Step
from pytest_limits.inventory.change import Change
from pytest_limits.resolve.site import Figure


def rewrite(step: Step, address: str, change: Drift) -> Iterator[Change]:
    draft, figures = step.draft, step.selection.limits[address]
    before, after = entries.stated(draft, address), [each.text for each in figures]
    lost, gained = change.lost.get(address, []), change.gained.get(address, [])
    is_rewritten = before != after and not same_figures(before, after)
    if is_rewritten:
        draft.set(address, "figure", entries.figure_value(figures))
    yield from _follow_setting(step, address, before)
    _follow_reads(step, address, is_replaced=bool(names_in(lost) and gained))
    if lost or gained:
        if _needs_an_answer(step, figures, lost, gained):
            _ask(
                step, address, before if is_rewritten else _old_reads(step, address, change), gained
            )
        directions = sorted(directions_at(address, change, step.selection, step.inventory))
        values = draft.values(address) | {"why": step.inventory.reason_for(address)}
        detail = ", ".join([f"{listed(before)} to {listed(after)}", *directions])
        yield Change("changed", address, detail, tuple(entries.lines_of(values, ["why", "effect"])))
    elif is_rewritten and (address in change.restated or address in step.selection.excluded):
        yield Change("changed", address, f"{listed(before)} to {listed(after)}")


def doubt_derived_readings(step: Step, change: Drift) -> None:
    """An author's wording of ``2 * BASE`` goes out of date with BASE."""
    for address, figures in step.selection.limits.items():
        changed = [
            at for each in figures for at in each.reads if at in change.lost and at in change.gained
        ]
        if changed and step.draft.values(address).get("reading"):
            entries.doubt(
                step.draft, address, [f"{at} = {listed(change.lost[at])}" for at in changed]
            )


def _needs_an_answer(step: Step, figures: list[Figure], lost: list[str], gained: list[str]) -> bool:
    """A use may come or go freely. One that takes the place of another amount may not."""
    uses = {each.text: each for each in figures if each.is_use}
    if not lost:
        return not step.options.inherit and not uses.keys() >= set(gained)
    if not gained:
        return not all(names_in([each]) for each in lost)
    if step.options.inherit and step.inventory.is_outdated and _is_respelled(lost, gained):
        return False
    # A constant that is new owes its own reason, and one answer is enough.
    limits = step.inventory.limits
    is_asked = all(at in uses and limits.keys().isdisjoint(uses[at].reads) for at in gained)
    return step.options.inherit or not is_asked


def _is_respelled(lost: Sequence[str], gained: Sequence[str]) -> bool:
    """Whether this release only reads the same numbers in another way, as "1mb" for 1 MiB."""
    before, after = (set().union(*map(numbers_in, each)) for each in (lost, gained))
    return before <= after or any("<<" in each for each in lost)


def _ask(step: Step, address: str, was: list[str], gained: list[str]) -> None:
    draft, is_optional = step.draft, address in step.selection.optional
    is_use = all(each.is_use for each in step.selection.limits[address])
    values = draft.values(address)
    if (
        values.get("why", "").strip()
        or values.get("reading")
        or (is_use and gained and not is_optional)
    ):
        entries.doubt(draft, address, was)
    if gained:
        entries.disinherit(draft, address, is_optional=is_optional or is_use)


def _old_reads(step: Step, address: str, change: Drift) -> list[str]:
    """Where the text is the same, what it used to read is all that tells the two apart."""
    entry = step.inventory.limits[change.origin_of(address)]
    return entry.reads or [entry.same_as or listed(entry.figure)]


def _follow_reads(step: Step, address: str, *, is_replaced: bool) -> None:
    """``reads`` is the tool's to keep, and so is the ``same_as`` of a use."""
    draft, figures = step.draft, step.selection.limits[address]
    values, shown = draft.values(address), entries.links_of(figures, step.selection)
    is_use = all(each.is_use for each in figures)
    was_use = "same_as" in values and (is_replaced or any(each.is_use for each in figures))
    for name in ("reads", "same_as") if is_use or was_use else ("reads",):
        if name in shown and values.get(name) != shown[name]:
            draft.set(address, name, shown[name])
        elif name in values and name not in shown:
            draft.unset(address, name)
    if is_use and (values.get("inherited") or values.get("why") == ""):
        draft.unset(address, "inherited" if "inherited" in values else "why")
    is_owing = not (
        is_use or address in step.selection.optional or entries.is_excused(draft, address)
    )
    if is_owing and is_replaced and "why" not in values:
        draft.set(address, "why", "")


def _follow_setting(step: Step, address: str, before: list[str]) -> Iterator[Change]:
    draft, figures = step.draft, step.selection.limits[address]
    values = draft.values(address)
    change = setting_change(values.get("reads", ()), values.get("setting", ""), figures)
    if change is None:
        return
    quoted = entries.lines_of(values, ["setting", "why"])
    if " " in values.get("setting", "").strip():
        draft.add_comments(address, [f"# {quoted[0]}"])  # A person's phrase is never lost.
    if shown := shown_settings(figures):
        draft.set(address, "control", "operator")
        draft.set(address, "setting", ", ".join(shown))
    else:
        draft.unset(address, "setting")
        draft.unset(address, "control")
    if change.old and not (step.options.inherit and step.inventory.is_outdated):
        _ask(step, address, [f"{listed(before)}, set by {change.old}"], before)
    yield Change("changed", address, change.message, tuple(quoted))
