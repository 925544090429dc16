"""The ways in which a branch makes the gate guard less, other than by exclusions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pytest_limits.compare.drift import Drift
from pytest_limits.compare.finding import listed
from pytest_limits.compare.selection import Selection, sweep_scope
from pytest_limits.compare.worth import stated_reads
from pytest_limits.diff.difference import Weakening
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Coupled, Inventory
from pytest_limits.scan.sweep.files import includes, within

MAX_FILES_NAMED = 3


def newly_inherited(
    before: Inventory, after: Inventory, selection: Selection, change: Drift
) -> Iterator[Weakening]:
    """An entry may go without a reason only while it holds figures that already did."""
    origins = defaultdict(list)
    for old, new in change.moves:
        origins[new].append(old)
    for address, entry in after.limits.items():
        is_use = all(each.is_use for each in selection.limits.get(address, ()))
        if _is_inherited(after, address) and not (
            is_use and stated_reads(entry) and address not in change.lost
        ):
            olds = [each for each in (address, *origins[address]) if each in before.limits]
            if (
                address in change.gained
                or not olds
                or not all(_is_inherited(before, each) for each in olds)
            ):
                how = "is marked as inherited" if entry.inherited else "restates an inherited entry"
                figures = listed(change.gained.get(address, entry.figure))
                yield Weakening("inherited", address, f"{figures} {how}, so it has no reason")
    for name, other in after.unswept.items():
        was = before.unswept.get(name)
        if other.inherited and not other.why and not (was and was.inherited):
            yield Weakening(
                "inherited", f"{UNSWEPT}{name}", f"{other.figure} is marked as inherited"
            )


def _is_inherited(inventory: Inventory, address: str) -> bool:
    original = inventory.limits[inventory.original_of(address) or address]
    is_marked = inventory.limits[address].inherited or original.inherited
    return is_marked and not inventory.reason_for(address)


def narrowings(
    before: Inventory, after: Inventory, paths: Sequence[str], moved: dict[str, str]
) -> Iterator[Weakening]:
    old, new = before.sweep, after.sweep
    dropped = [each for each in old.include if not any(includes(at, each) for at in new.include)]
    unexcused = [each for each in old.exclude if each.startswith("!") and each not in new.exclude]
    excluded = [each for each in new.exclude if not each.startswith(("!", "#"))]
    optional = {moved.get(each, each) for each in old.reason_optional}
    optional |= {"implicit"} if before.is_outdated else set()
    for key, verb, items in (
        ("include", "no longer has", dropped),
        ("exclude", "no longer has", unexcused),
        ("exclude", "now has", [each for each in excluded if each not in old.exclude]),
        (
            "languages",
            "no longer has",
            [each for each in old.languages if each not in new.languages],
        ),
        (
            "skip_shapes",
            "now has",
            [each for each in new.skip_shapes if each not in old.skip_shapes],
        ),
        (
            "reason_optional",
            "now has",
            [each for each in new.reason_optional if each not in optional],
        ),
    ):
        yield from (Weakening("narrowed", f"sweep.{key}", f'{verb} "{item}"') for item in items)
    for kind, patterns in new.exclude_if.items():
        for each in patterns:
            if each not in (*old.exclude_if.get(kind, ()), *old.exclude) and not before.is_outdated:
                yield Weakening("narrowed", f"sweep.exclude_if.{kind}", f'now has "{each}"')
    for word in after.vocabulary.harmless:
        if word not in before.vocabulary.harmless:
            yield Weakening("narrowed", "vocabulary.harmless", f'now has "{word}"')
    for key in ("limit", "calls"):
        for item in getattr(before.vocabulary, key):
            if item not in getattr(after.vocabulary, key):
                yield Weakening("narrowed", f"vocabulary.{key}", f'no longer has "{item}"')
    # By the files as well, since merely reordering patterns can narrow the sweep.
    if lost := sorted({*within(paths, sweep_scope(before))} - {*within(paths, sweep_scope(after))}):
        more = f" and {len(lost) - MAX_FILES_NAMED:,} more" if lost[MAX_FILES_NAMED:] else ""
        yield Weakening(
            "narrowed", "sweep", f"no longer reads {', '.join(lost[:MAX_FILES_NAMED])}{more}"
        )


def dropped_checks(
    before: Inventory, after: Inventory, moved: dict[str, str]
) -> Iterator[Weakening]:
    kept = {_stated(rule, {}) for rule in after.coupled}
    for rule in before.coupled:
        if _stated(rule, moved) not in kept:
            yield Weakening("narrowed", "coupled", f"no longer has {_stated(rule, {})}", rule.why)
    for address, was in before.limits.items():
        now = after.limits.get(moved.get(address, address))
        if now and was.same_as in after.limits and not now.same_as and not stated_reads(was):
            yield Weakening("narrowed", address, f"no longer has to equal {was.same_as}", now.why)
    for name, entry in before.unswept.items():
        text = after.unswept[name].contains if name in after.unswept else entry.contains
        if text != entry.contains and text in entry.contains:
            message = f"is checked by less text: `{text}`" if text else "is no longer checked"
            yield Weakening("narrowed", f"{UNSWEPT}{name}", message, entry.why)
    for key in ("path", "public_path"):
        if getattr(before.page, key) and not getattr(after.page, key):
            yield Weakening("narrowed", f"page.{key}", "is gone, so that page is no longer checked")


def _stated(rule: Coupled, moved: dict[str, str]) -> str:
    left, right = (
        moved.get(address, address) + (f" ({part})" if part else "")
        for address, part in ((rule.left, rule.left_part), (rule.right, rule.right_part))
    )
    return f"{left} {rule.relation} {right}"
