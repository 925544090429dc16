"""Findings about exclusions, in the inventory and in source."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import partial

from pytest_limits.compare.entries import covered_limits
from pytest_limits.compare.excluded import is_inline_address
from pytest_limits.compare.finding import Finding, listed
from pytest_limits.compare.pairing import unique_pairs
from pytest_limits.compare.selection import Selection
from pytest_limits.figures.address import matches, name_of, split
from pytest_limits.inventory.model import EXCLUSIONS, Exclusion, Inventory


def moved_exclusions(
    selection: Selection, inventory: Inventory, unlisted: Collection[str]
) -> dict[str, str]:
    """An exclusion follows its name only on other evidence, such as its file being gone."""
    stale = {
        pattern: inventory.exclusions[pattern]
        for pattern, addresses in selection.covered.items()
        if not addresses and (path := split(pattern)[0]) and "*" not in path
    }
    if not stale:
        return {}
    free, files = _free(selection, inventory, unlisted, stale), selection.sweep.files
    by_path: list[Callable[[str, str], Hashable]] = [
        partial(_in_moved_folder, depth)
        for depth in range(max(each.count("/") for each in stale) + 1, 0, -1)
    ]
    moved: dict[str, str] = {}
    for kinship in (*by_path, _in_renamed_file, _in_renamed_scope, _recognised_again):
        needs_file_gone = kinship not in (_in_renamed_scope, _recognised_again)
        olds = {
            old: kinship(old, each.why)
            for old, each in stale.items()
            if old not in moved and not (needs_file_gone and split(old)[0] in files)
        }
        taken = set(moved.values())
        moved |= unique_pairs(olds, {new: kinship(new, free[new]) for new in free.keys() - taken})
    return dict(sorted(moved.items()))


def _free(
    selection: Selection,
    inventory: Inventory,
    unlisted: Collection[str],
    stale: dict[str, Exclusion],
) -> dict[str, str]:
    """The patterns that stale ones could have become, each with the tool's reason, if any."""
    free = {
        at: selection.limits[at][0].harmless_as for at in unlisted if at not in inventory.limits
    }
    symbols = {split(pattern)[1]: each for pattern, each in stale.items()}
    wild = [symbol for symbol in symbols if "*" in symbol]
    for path in selection.sweep.files:
        for site in selection.decisions.links.of(path).sites:
            # A person's exclusion may cover a number that needs no entry anyway.
            if site.symbol in symbols and f"{path}:{site.symbol}" not in selection.excluded:
                free.setdefault(f"{path}:{site.symbol}", "")
    for address in list(free):
        patterns = (f"{split(address)[0]}:{symbol}" for symbol in wild)
        free |= {each: "" for each in patterns if matches(each, address)}
    listed = inventory.limits.keys() | inventory.exclusions.keys()
    return {each: reason for each, reason in free.items() if each not in listed}


def _in_moved_folder(depth: int, address: str, reason: str) -> Hashable:
    path, symbol = split(address)
    return *path.split("/")[-depth:], symbol


def _in_renamed_file(address: str, reason: str) -> Hashable:
    return split(address)[1]


def _in_renamed_scope(address: str, reason: str) -> Hashable:
    return split(address)[0], name_of(address)


def _recognised_again(address: str, reason: str) -> Hashable:
    return (split(address)[1], reason) if reason else None


def unstated_exclusions(selection: Selection, inventory: Inventory) -> list[str]:
    return [
        pattern
        for pattern, each in inventory.exclusions.items()
        if not each.figure
        and selection.covered[pattern]
        and is_inline_address(pattern)
        and pattern not in inventory.limits
    ]


def exclusion_findings(
    selection: Selection, inventory: Inventory, moved: dict[str, str], name: str
) -> Iterator[Finding]:
    covered = covered_limits(selection, inventory)
    for pattern in [] if inventory.is_outdated else unstated_exclusions(selection, inventory):
        message = "This exclusion states no figure, so it would cover any that came to stand there."
        yield Finding("changed", pattern, name, 0, message, "exclusion", (EXCLUSIONS, pattern))
    for pattern, exclusion in inventory.exclusions.items():
        key, reason = (EXCLUSIONS, pattern), exclusion.why
        if pattern in moved:
            sites = selection.decisions.figures_in(split(moved[pattern])[0])
            figure = next(
                each
                for each in (*selection.limits.get(moved[pattern], ()), *sites)
                if matches(moved[pattern], each.address)
            )
            message = f"{figure.text} seems to be the number that was excluded as {pattern}."
            yield Finding(
                "moved", figure.address, figure.path, figure.line, message, "exclusion",
                old=[figure.text], new=[figure.text], other=pattern,
            )  # fmt: skip
        elif not selection.covered[pattern]:
            stated = f" It covers only {listed(exclusion.figure)}." if exclusion.figure else ""
            message = f"This exclusion matches no figure.{stated}"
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
