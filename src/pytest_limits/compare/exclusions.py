"""Findings about exclusions, in the inventory and in source."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator

from pytest_limits.compare.entries import covered_limits
from pytest_limits.compare.finding import Finding
from pytest_limits.compare.pairing import unique_pairs
from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import name_of, split
from pytest_limits.inventory.model import EXCLUSIONS, Inventory


def moved_exclusions(
    selection: Selection, inventory: Inventory, unlisted: Collection[str]
) -> dict[str, str]:
    """An exclusion states no figure, so it follows its name only on other evidence of a move."""
    stale = {
        pattern: inventory.exclusions[pattern]
        for pattern, addresses in selection.covered.items()
        if not addresses and ":" in pattern and "*" not in pattern
    }
    if not stale:
        return {}
    free = {
        each: selection.limits[each][0].harmless
        for each in unlisted
        if each not in inventory.limits
    }
    files = selection.sweep.files
    moved: dict[str, str] = {}
    for kinship in (_in_renamed_folder, _in_renamed_file, _in_renamed_scope, _recognised_again):
        needs_file_gone = kinship in (_in_renamed_folder, _in_renamed_file)
        olds = {
            old: kinship(old, reason)
            for old, reason in stale.items()
            if old not in moved and not (needs_file_gone and split(old)[0] in files)
        }
        taken = set(moved.values())
        moved |= unique_pairs(olds, {new: kinship(new, free[new]) for new in free.keys() - taken})
    return dict(sorted(moved.items()))


def _in_renamed_folder(address: str, reason: str) -> Hashable:
    path, symbol = split(address)
    return posixpath.basename(path), symbol


def _in_renamed_file(address: str, reason: str) -> Hashable:
    return split(address)[1]


def _in_renamed_scope(address: str, reason: str) -> Hashable:
    return split(address)[0], name_of(address)


def _recognised_again(address: str, reason: str) -> Hashable:
    return (split(address)[1], reason) if reason else None


def exclusion_findings(
    selection: Selection, inventory: Inventory, moved: dict[str, str], name: str
) -> Iterator[Finding]:
    covered = covered_limits(selection, inventory)
    for pattern, reason in inventory.exclusions.items():
        key = (EXCLUSIONS, pattern)
        if pattern in moved:
            figure = selection.limits[moved[pattern]][0]
            message = f"{figure.text} seems to be the number that was excluded as {pattern}."
            yield Finding(
                "moved", figure.address, figure.path, figure.line, message, "exclusion",
                old=[figure.text], new=[figure.text], other=pattern,
            )  # fmt: skip
        elif not selection.covered[pattern]:
            message = "This exclusion matches no figure."
            yield Finding("stale-exclusion", pattern, name, 0, message, "exclusion", key)
        for address in sorted(covered.keys() & selection.covered[pattern]):
            message = f"This exclusion covers {address}, which is listed as a limit."
            yield Finding(
                "stale-exclusion", pattern, name, 0, message, "exclusion", key, other=address
            )
        if not reason:
            message = "This exclusion gives no reason."
            yield Finding("unexplained", pattern, name, 0, message, "exclusion", key)
    yield from _comment_findings(selection, {each for found in covered.values() for each in found})


def _comment_findings(selection: Selection, listed: Collection[object]) -> Iterator[Finding]:
    by_comment = defaultdict(list)
    for figures in (*selection.excluded.values(), *selection.skipped.values()):
        for figure in figures:
            by_comment[figure.path, figure.comment].append(figure)
    for path, line, reason in selection.sweep.comments:
        figures = by_comment.get((path, line), [])
        address = figures[0].address if figures else path
        if not figures:
            message = "This NOT_A_LIMIT comment covers no figure."
            yield Finding("stale-exclusion", address, path, line, message, "comment")
        for other in sorted({figure.address for figure in figures if figure in listed}):
            message = f"This NOT_A_LIMIT comment covers {other}, which is listed as a limit."
            yield Finding("stale-exclusion", other, path, line, message, "comment", other=other)
        if not reason:
            message = "This NOT_A_LIMIT comment gives no reason."
            yield Finding("unexplained", address, path, line, message, "comment")
