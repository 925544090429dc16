"""What ``find`` prints."""

from collections.abc import Iterator
from typing import Any

from pytest_limits.commands.find.history import Commit
from pytest_limits.commands.find.ranking import Match
from pytest_limits.commands.find.run import Results
from pytest_limits.figures.figure_lists import listed, stored
from pytest_limits.inventory.entry import ENTRY_KEYS, Entry, Unswept
from pytest_limits.inventory.model import Coupled
from pytest_limits.pages.readings import deployed_reading, reading_in_source
from pytest_limits.phrases import counted, squeezed
from pytest_limits.render.as_json import dumps
from pytest_limits.render.listing import site_fields, site_line
from pytest_limits.render.safety import one_line
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite

MAX_SHOWN_IN_FULL = 3
MAX_USES_SHOWN = 5

_SHOWN_FIRST = ("why", "effect")
_WHO = {
    "fixed": "no one, without a change to the code", "operator": "an operator", "user": "a user",
    "caller": "the calling code", "delegated": "a delegate",
}  # fmt: skip


def as_json(results: Results, limits: Limits) -> str:
    rows = [_row(match, commit, limits) for match, commit in results.matches]
    unsure = list(map(site_fields, results.unsure))
    return dumps({"limits": rows, "more": results.more, "unsure": unsure})


def _row(match: Match, commit: Commit | None, limits: Limits) -> dict[str, Any]:
    limit = match.limit
    row = {"address": limit.address, "was": [], "line": 0, **_entry(limit).model_dump()}
    if limit.sites:
        # The source has the value in force, even where its entry is behind.
        first = limit.sites[0]
        row |= {"path": first.path, "line": first.line, "figure": stored(limit.figures)}
    return row | {
        "reading": reading_in_source(limit, limits).text,
        "why": limit.reason,
        "uses": limit.read_at,
        "deployed": [_deployed_row(limit, site, limits) for site in limit.deployed],
        "rules": [{"rule": rule.stated, "why": rule.why} for rule in _rules(limit, limits)],
        "last_commit": commit and commit._asdict(),
        "matched_by": match.by,
    }


def _deployed_row(limit: Limit, site: ResolvedSite, limits: Limits) -> dict[str, str]:
    reading = deployed_reading(limit, site, limits)
    return {"address": site.address, "figure": site.figure, "reading": reading}


def as_text(results: Results, limits: Limits) -> Iterator[str]:
    if not results.matches:
        offer = " These numbers have none, but may be limits:" if results.unsure else ""
        yield f"No entry matches.{offer}"
        yield from (f"  {site_line(site)}" for site in results.unsure)
    for match, commit in results.matches[:MAX_SHOWN_IN_FULL]:
        yield from (_headline(match.limit, limits), *_details(match.limit, commit, limits), "")
    if others := results.matches[MAX_SHOWN_IN_FULL:]:
        yield "Also:"
        yield from (one_line(f"  {_headline(match.limit, limits)}") for match, _ in others)
    if results.more:
        yield f"  and {counted(results.more, 'more limit')}. Add a word to narrow it down."


def _headline(limit: Limit, limits: Limits) -> str:
    line = f" (line {limit.sites[0].line})" if limit.sites else ""
    return f"{limit.address}{line}: {reading_in_source(limit, limits).text}"


def _details(limit: Limit, commit: Commit | None, limits: Limits) -> Iterator[str]:
    facts = [*_of_entry(limit), *_of_places(limit, limits)]
    # Then any other key that has a heading, such as `advice`.
    others = (name for name in ENTRY_KEYS if ENTRY_KEYS[name].heading and name not in _SHOWN_FIRST)
    facts += ((ENTRY_KEYS[name].heading, limit.said(name)) for name in others)
    if commit:
        facts += [("Changed", "{date} by {author}, in {id}: {subject}".format(**commit._asdict()))]
    return (f"  {name:<11} {squeezed(text)}" for name, text in facts if text)


def _of_entry(limit: Limit) -> Iterator[tuple[str, str]]:
    entry = _entry(limit)
    who = _WHO.get(entry.control or ("" if entry.setting else "fixed"), "")
    yield "Title", entry.title
    yield "Figure", listed(limit.figures or limit.stated)
    yield "Why", limit.reason or "No reason is on record."
    yield "Written for", listed(entry.was)
    yield "Moved by", ", with ".join(filter(None, [who, entry.setting]))
    yield "Effect", entry.in_words("effect")


def _of_places(limit: Limit, limits: Limits) -> Iterator[tuple[str, str]]:
    yield from (("Applied at", address) for address in limit.read_at[:MAX_USES_SHOWN])
    if more := limit.read_at[MAX_USES_SHOWN:]:
        yield "", f"and {len(more):,} more"
    for setter in limit.deployed:
        yield "Deployed", f"{deployed_reading(limit, setter, limits)} at {setter.address}"
    yield from (("Rule", f"{rule.stated}. {rule.why}") for rule in _rules(limit, limits))


def _entry(limit: Limit) -> Entry | Unswept:
    return limit.described or Entry(figure=limit.figures)


def _rules(limit: Limit, limits: Limits) -> list[Coupled]:
    return [rule for rule in limits.inventory.coupled if limit.address in rule.addresses]
