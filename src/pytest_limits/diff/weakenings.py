"""Every way in which a branch makes the gate guard less."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pytest_limits.compare.drift import Drift, drift, texts_of
from pytest_limits.compare.finding import listed
from pytest_limits.compare.selection import Selection, scope_of
from pytest_limits.diff.difference import Weakening
from pytest_limits.figures.address import name_of
from pytest_limits.figures.figure import Figure
from pytest_limits.inventory.model import Coupled, Inventory
from pytest_limits.sweep.files import includes, within

MAX_FILES_NAMED = 3


def newly_inherited(before: Inventory, after: Inventory, change: Drift) -> Iterator[Weakening]:
    """An entry may stay inherited only while it holds figures that already were."""
    origins = defaultdict(list)
    for old, new in change.moves:
        origins[new].append(old)
    for address, entry in after.limits.items():
        if entry.inherited and not entry.why:
            olds = [
                before.limits[each]
                for each in (address, *origins[address])
                if each in before.limits
            ]
            if address in change.gained or not olds or not all(old.inherited for old in olds):
                message = f"{listed(entry.figure)} is marked as inherited, so it owes no reason"
                yield Weakening("inherited", address, message)
    for name, other in after.unswept.items():
        was = before.unswept.get(name)
        if other.inherited and not other.why and not (was and was.inherited):
            yield Weakening(
                "inherited", f"unswept.{name}", f"{other.figure} is marked as inherited"
            )


def new_exclusions(
    before: Inventory, after: Inventory, selection: Selection, commented: Sequence[Figure]
) -> Iterator[Weakening]:
    gone = [
        (name_of(pattern), reason)
        for pattern, reason in before.exclusions.items()
        if pattern not in after.exclusions
    ]
    for pattern, reason in after.exclusions.items():
        if pattern in before.exclusions:
            continue
        is_address = ":" in pattern and "*" not in pattern and pattern not in before.limits
        if is_address and (name_of(pattern), reason) in gone:
            gone.remove((name_of(pattern), reason))  # It only moved.
        else:
            covered = selection.covered[pattern]
            texts = [each.text for at in covered[:1] for each in selection.excluded.get(at, ())]
            what = listed(texts) if len(covered) == 1 else f"what it matches ({len(covered):,})"
            yield Weakening("excluded", pattern, f"{what} is excluded in the inventory", reason)
    old, new = defaultdict(list), defaultdict(list)
    for figure in commented:
        old[figure.address].append(figure)
    for figures in selection.excluded.values():
        for figure in figures:
            if figure.comment:
                new[figure.address].append(figure)
    reasons = {(path, line): reason for path, line, reason in selection.sweep.comments}
    change = drift(texts_of(old), texts_of(new))
    for address, texts in change.gained.items():
        if len(texts) > len(change.lost.get(address, ())):
            figure = next(each for each in new[address] if each.text in texts)
            message = f"{listed(texts)} is excluded by a comment on line {figure.comment}"
            yield Weakening("excluded", address, message, reasons[figure.path, figure.comment])


def narrowings(before: Inventory, after: Inventory, paths: Sequence[str]) -> Iterator[Weakening]:
    old, new = before.sweep, after.sweep
    dropped = [each for each in old.include if not any(includes(at, each) for at in new.include)]
    unexcused = [each for each in old.exclude if each.startswith("!") and each not in new.exclude]
    excluded = [each for each in new.exclude if not each.startswith(("!", "#"))]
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
        ("reason_optional", "now has", sorted({*new.reason_optional} - {*old.reason_optional})),
    ):
        yield from (Weakening("narrowed", f"sweep.{key}", f'{verb} "{item}"') for item in items)
    # By the files as well, since merely reordering patterns can narrow the sweep.
    if lost := sorted({*within(paths, scope_of(before))} - {*within(paths, scope_of(after))}):
        more = f" and {len(lost) - MAX_FILES_NAMED:,} more" if lost[MAX_FILES_NAMED:] else ""
        yield Weakening(
            "narrowed", "sweep", f"no longer reads {', '.join(lost[:MAX_FILES_NAMED])}{more}"
        )


def dropped_checks(before: Inventory, after: Inventory, change: Drift) -> Iterator[Weakening]:
    moved = {old: new for old, new in reversed(change.moves) if old not in after.limits}
    kept = {_stated(rule, {}) for rule in after.coupled}
    for rule in before.coupled:
        if _stated(rule, moved) not in kept:
            yield Weakening("narrowed", "coupled", f"no longer has {_stated(rule, {})}", rule.why)
    for name, entry in before.unswept.items():
        if entry.contains and name in after.unswept and not after.unswept[name].contains:
            yield Weakening("narrowed", f"unswept.{name}", "is no longer checked", entry.why)
    for key in ("path", "public_path"):
        if getattr(before.page, key) and not getattr(after.page, key):
            yield Weakening("narrowed", f"page.{key}", "is gone, so that page is no longer checked")


def _stated(rule: Coupled, moved: dict[str, str]) -> str:
    left, right = (
        moved.get(address, address) + (f" ({part})" if part else "")
        for address, part in ((rule.left, rule.left_part), (rule.right, rule.right_part))
    )
    return f"{left} {rule.relation} {right}"
