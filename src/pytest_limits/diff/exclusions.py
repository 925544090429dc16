"""The exclusions that a branch adds, in the inventory or as comments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_limits.compare.drift import drift, texts_of, without
from pytest_limits.compare.finding import listed
from pytest_limits.compare.selection import Selection
from pytest_limits.diff.difference import Weakening
from pytest_limits.figures.address import split
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure, by_address


def carried_exclusions(
    before: Inventory, after: Inventory, selection: Selection, earlier: Sequence[Figure]
) -> dict[str, str]:
    """The exclusions that only followed their figure, with its value, to another address."""
    gone = before.exclusions.keys() - after.exclusions.keys()
    added = after.exclusions.keys() - before.exclusions.keys() - before.limits.keys()
    old = by_address(figure for figure in earlier if figure.address in gone)
    new = {address: selection.excluded[address] for address in added & selection.excluded.keys()}
    change = drift(texts_of(old), texts_of(new))
    return {old: new for old, new in change.moves if new not in change.gained}


def new_exclusions(
    before: Inventory, after: Inventory, selection: Selection, carried: dict[str, str]
) -> Iterator[Weakening]:
    known = {*before.exclusions, *carried.values()}
    for pattern, exclusion in after.exclusions.items():
        if pattern not in known:
            figures = [
                each
                for at in set(selection.covered[pattern])
                for each in selection.excluded.get(at, ())
            ]
            what = figures[0].text if len(figures) == 1 else f"what it matches ({len(figures):,})"
            yield Weakening(
                "excluded", pattern, f"{what} is excluded in the inventory", exclusion.why
            )


def standing_exclusions(before: Inventory, after: Inventory, selection: Selection) -> list[str]:
    """The inline addresses that were excluded already. More figures can come to share one."""
    kept = before.exclusions.keys() & after.exclusions.keys() & selection.excluded.keys()
    return sorted(address for address in kept if "/" in split(address)[1])


def grown_exclusions(
    standing: Sequence[str], after: Inventory, selection: Selection, earlier: Sequence[Figure]
) -> Iterator[Weakening]:
    old = by_address(earlier)
    for address in standing:
        if without(
            [at.text for at in selection.excluded[address]],
            [at.text for at in old.get(address, ())],
        ):
            texts = listed([each.text for each in selection.excluded[address]])
            message = f"this exclusion now covers: {texts}"
            yield Weakening("excluded", address, message, after.exclusions[address].why)


def new_comments(selection: Selection, earlier: Sequence[Figure]) -> Iterator[Weakening]:
    old = by_address(figure for figure in earlier if figure.comment)
    new = by_address(
        each for found in selection.excluded.values() for each in found if each.comment
    )
    reasons = {(path, line): reason for path, line, reason in selection.sweep.comments}
    change = drift(texts_of(old), texts_of(new))
    for address, texts in change.gained.items():
        if len(texts) > len(change.lost.get(address, ())):
            figure = next(each for each in new[address] if each.text in texts)
            message = f"{listed(texts)} is excluded by a comment on line {figure.comment}"
            yield Weakening("excluded", address, message, reasons[figure.path, figure.comment])
