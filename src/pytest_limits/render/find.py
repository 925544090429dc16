"""What ``find`` prints."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pytest_limits.commands.find.candidates import Searchable
from pytest_limits.commands.find.history import Commit, last_change
from pytest_limits.commands.find.run import Found, Results
from pytest_limits.figures.figure_lists import listed, stored
from pytest_limits.gate import Survey
from pytest_limits.inventory.entry import ENTRY_KEYS, Entry, Unswept
from pytest_limits.inventory.model import Coupled
from pytest_limits.pages.readings import deployed_reading, reading_in_source
from pytest_limits.phrases import counted, squeezed
from pytest_limits.render.as_json import dumps
from pytest_limits.render.excerpts import Excerpts, masked
from pytest_limits.render.listing import site_fields
from pytest_limits.render.safety import one_line
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite

MAX_SHOWN_IN_FULL = 3
MAX_USES_SHOWN = 5

_SHOWN_FIRST = ("why", "effect")
_UNSURE = "It has no entry, since it may be no limit."
_WHO = {
    "fixed": "no one, without a change to the code", "operator": "an operator", "user": "a user",
    "caller": "the calling code", "delegated": "a delegate",
}  # fmt: skip


def as_json(results: Results, survey: Survey) -> str:
    limits: list[dict[str, Any]] = []
    unsure: list[dict[str, Any]] = []
    for rank, found in enumerate(results.found, 1):
        candidate = found.match.candidate
        how = {"rank": rank, "match": _strength(found), "matched_by": found.match.by}
        if candidate.is_unsure:
            unsure += (site_fields(site) | how for site in candidate.limit.sites)
        else:
            limits.append(_row(found, survey) | how)
    return dumps({"limits": limits, "more": results.more, "unsure": unsure})


def _row(found: Found, survey: Survey) -> dict[str, Any]:
    candidate, limits = found.match.candidate, survey.limits
    limit, commit = candidate.limit, _commit(candidate.limit, survey)
    row = {"address": limit.address, "was": [], "line": 0, **_entry(limit).model_dump()}
    if limit.sites:
        # The source has the value in force, even where its entry is behind.
        first = limit.sites[0]
        row |= {"path": first.path, "line": first.line, "figure": stored(limit.figures)}
    return row | {
        "reading": reading_in_source(limit, limits).text,
        "why": limit.reason,
        "comment": _comment(limit, survey),
        "moved_by": _moved_by(candidate),
        "error": candidate.default.error if candidate.default else "",
        "uses": limit.read_at,
        "deployed": [_deployed_row(limit, site, limits) for site in limit.deployed],
        "rules": [{"rule": rule.stated, "why": rule.why} for rule in _rules(limit, limits)],
        "last_commit": commit and commit._asdict(),
    }


def _deployed_row(limit: Limit, site: ResolvedSite, limits: Limits) -> dict[str, str]:
    reading = deployed_reading(limit, site, limits)
    return {"address": site.address, "figure": site.figure, "reading": reading}


def as_text(results: Results, survey: Survey) -> Iterator[str]:
    strong = sum(found.is_strong for found in results.found)
    if not results.found:
        yield "No entry matches."
    elif not strong:
        yield from ("Nothing matches well. These come closest:", "")
    in_full = min(strong or MAX_SHOWN_IN_FULL, MAX_SHOWN_IN_FULL)
    for found in results.found[:in_full]:
        yield from (_headline(found, survey.limits), *_details(found, survey), "")
    for strength, others in groupby(results.found[in_full:], _strength):
        yield f"Also, as {strength} matches:"
        yield from (one_line(f"  {_headline(found, survey.limits)}") for found in others)
    if results.more:
        yield f"  and {counted(results.more, 'more limit')}"


def _strength(found: Found) -> str:
    return "strong" if found.is_strong else "weak"


def _headline(found: Found, limits: Limits) -> str:
    limit = found.match.candidate.limit
    line = f" (line {limit.sites[0].line})" if limit.sites else ""
    return f"{limit.address}{line}: {reading_in_source(limit, limits).text}"


def _details(found: Found, survey: Survey) -> Iterator[str]:
    candidate, limit = found.match.candidate, found.match.candidate.limit
    facts = [("Match", f"{_strength(found)}, by {', '.join(found.match.by)}")]
    facts += [*_of_entry(candidate, survey), *_of_places(limit, survey.limits)]
    # Then any other key that has a heading, such as `advice`.
    others = (name for name in ENTRY_KEYS if ENTRY_KEYS[name].heading and name not in _SHOWN_FIRST)
    facts += ((ENTRY_KEYS[name].heading, limit.said(name)) for name in others)
    if commit := _commit(limit, survey):
        facts += [("Changed", "{date} by {author}, in {id}: {subject}".format(**commit._asdict()))]
    return (f"  {name:<11} {squeezed(text)}" for name, text in facts if text)


def _of_entry(candidate: Searchable, survey: Survey) -> Iterator[tuple[str, str]]:
    limit, default = candidate.limit, candidate.default
    entry = _entry(limit)
    yield "Title", entry.title
    yield "Figure", listed(limit.figures or limit.stated)
    yield "Why", limit.reason or (_UNSURE if candidate.is_unsure else "No reason is on record.")
    yield "Comment", "" if limit.reason else _comment(limit, survey)
    yield "Written for", listed(entry.was)
    yield "Set by", _moved_by(candidate)
    yield "Effect", entry.in_words("effect") or (default.effect if default else "")
    yield "Error", default.error.replace("{}", "...") if default else ""


def _commit(limit: Limit, survey: Survey) -> Commit | None:
    project = survey.project
    return last_change(project, limit.sites[0]) if limit.sites and project.is_checkout else None


def _comment(limit: Limit, survey: Survey) -> str:
    return masked(Excerpts(survey).comment_beside(limit.sites[0])) if limit.sites else ""


def _moved_by(candidate: Searchable) -> str:
    """Empty unless the entry or the source shows it."""
    limit, entry = candidate.limit, _entry(candidate.limit)
    if entry.control or entry.setting:
        return ", with ".join(filter(None, [_WHO.get(entry.control or "", ""), entry.setting]))
    if candidate.settings:
        return f"{_WHO['operator']}, with {' or '.join(candidate.settings)}"
    is_default = any(site.shape == "implicit" for site in limit.sites)
    return candidate.default.setting if is_default and candidate.default else ""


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
