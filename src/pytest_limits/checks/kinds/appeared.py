"""A figure that has no entry, or source in a language that is not swept."""

from collections.abc import Iterator
from textwrap import indent

from pytest_limits.checks.finding import (
    Comparison,
    Finding,
    Kind,
    Location,
    argument,
    if_no_limit,
    if_unbounded,
)
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.tables import key_text, table_text
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import new_entry

KIND = Kind(
    "appeared",
    title="A figure has no entry",
    when="A limit has no entry, or there is source in a language that `[sweep]` does not list",
    advice="Add an entry with its reason, or mark it NOT_A_LIMIT.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    yield from _languages(comparison)
    for address in comparison.drift.appeared:
        limit, figures = comparison.limits.at(address), comparison.drift.gained[address]
        if limit.was_watched:
            continue  # That is a finding of its own kind.
        remedy = comparison.if_renamed(address) + _remedy(comparison, limit)
        location = Location.of(limit.site_with(figures))
        message = f"{listed(figures)} has no entry.{if_unbounded(limit)}"
        yield Finding(KIND, address, location, message, remedy, new=figures)


def _remedy(comparison: Comparison, limit: Limit) -> str:
    if old := comparison.drift.replaced.get(limit.address):
        return f"It replaces {old}. If that is meant, run {comparison.update} and confirm it."
    if not limit.debt:
        return f"Run {comparison.update} to record it. It needs no reason."
    if limit.harmless_as:
        add = comparison.command("add", argument(limit.address), "--why", "REASON")
        guess = f"It does not seem to be a limit: {limit.harmless_as}."
        return f"{guess} Run {comparison.update} to exclude it.\nIf it is one, run: {add}"
    header = f"[{key_text(('limits', limit.address))}]"
    entry = table_text(header, new_entry(limit) | {"why": ""})
    step = f"Add this to {comparison.loaded.name}, or run {comparison.update}, and fill in `why`:"
    return f"{step}\n{indent(entry, '    ')}{if_no_limit(limit.sites[0])}"


def _languages(comparison: Comparison) -> Iterator[Finding]:
    recorded = {entry.path for entry in comparison.limits.inventory.unswept.values()}
    for language, unlisted in comparison.limits.sweep.listing.unlisted.items():
        if paths := [path for path in unlisted if path not in recorded]:
            more = f", nor are {len(paths) - 1:,} more files" if paths[1:] else ""
            message = f'"{language}" is not among the languages, so {paths[0]} is not swept{more}.'
            remedy = f'List "{language}" under [sweep] languages, as {comparison.update} does'
            location = Location(paths[0], key=("sweep", "languages"))
            yield Finding(KIND, paths[0], location, message, f"{remedy}, or exclude those files.")
