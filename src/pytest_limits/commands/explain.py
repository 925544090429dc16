"""``explain``: the sites on one line, each with the gate's decision and the reasons for it.

Of a whole file or folder, it says what is swept and what leaves out the rest.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from pytest_limits.commands.accounting import Account
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised, split
from pytest_limits.gate import Survey
from pytest_limits.resolve.decide.wording import weighing
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite, Standing
from pytest_limits.scan.sweep.files import includes
from pytest_limits.scan.sweep.run import read_again

_STANDINGS = {
    Standing.SKIPPED: "The inventory skips the shape {site.shape}.",
    Standing.COMMENTED: "The NOT_A_LIMIT comment on line {site.comment} excludes it.",
    Standing.EXCLUDED_BY_TOOL: "The inventory excludes {exclusion}.",
    Standing.EXCLUDED: "The inventory excludes {exclusion}.",
    Standing.USE: "It applies a limit that is defined elsewhere.",
    Standing.LISTED: "It has an entry, so it is guarded at any value.",
    Standing.AWAITS_EXCLUSION: "An upper-case constant needs an exclusion, which `update` writes.",
}
_MOVED_HERE = "It seems to have moved here from a place that has an entry, so it is guarded."


Explained = tuple[ResolvedSite, list[str]]
"""A site, and the reasons for its decision."""


def explain(survey: Survey, place: str) -> list[Explained]:
    limits, sites = survey.limits, sites_at(survey, place)
    # The cache holds the sum of a site's evidence. For the pieces, its file is read again.
    is_weighed = not all(site.ruling.because for site in sites)
    sightings = (
        read_again(survey.project, limits.sweep, sites[0].path).sightings if is_weighed else []
    )
    explained = []
    for site in sites:
        because = [*_by_inventory(site, limits), *_links(site, limits)]
        if site.ruling.because:
            because.append(site.ruling.because)
        else:
            linked = limits.decisions.linked_evidence(site.path, site.ordinal)
            because += weighing(site.ruling.score, sightings[site.ordinal].evidence() + linked)
        explained.append((site, because))
    return explained


def sites_at(survey: Survey, place: str) -> list[ResolvedSite]:
    """``place`` is ``PATH:LINE`` or an address."""
    written, where = split(normalised(place))
    if not written:
        raise LimitsError(f"{place}: write PATH:LINE, as in src/app.py:12, or an address")
    sites = survey.limits.sites_in(_swept_path(survey, written))
    if not where.isdecimal():
        return [site for site in sites if site.symbol == where]
    return [site for site in sites if _is_on_line(site, int(where))]


def _is_on_line(site: ResolvedSite, line: int) -> bool:
    return any(span.line <= line <= span.end_line for span in site.spans)


def explain_files(survey: Survey, place: str) -> dict[str, str]:
    """Whether each file is swept, if ``place`` is a file or a folder. Otherwise nothing."""
    if not (path := _existing(survey, normalised(place))):
        return {}
    below = (file for file in survey.limits.sweep.listing.tree if includes(path, file))
    account = Account(survey)
    return {file: account.of(file) for file in sorted(below) or [path]}


def _existing(survey: Survey, written: str) -> str:
    """A path from the working directory, as a shell completes it, or else from the inventory."""
    folder, files = survey.project.folder, survey.limits.sweep.files
    if not written or "\0" in written:
        return ""
    paths = Path(os.path.relpath(os.path.realpath(written), folder)).as_posix(), written
    there = (path for path in paths if path in files or os.path.lexists(folder / path))
    return min(there, key=lambda path: path not in files, default="")


def _swept_path(survey: Survey, written: str) -> str:
    if not (path := _existing(survey, written)):
        raise LimitsError(f"{written}: no such file")
    if path not in survey.limits.sweep.files:
        raise LimitsError(f"{written} is {Account(survey).of(path)}.")
    return path


def _by_inventory(site: ResolvedSite, limits: Limits) -> Iterator[str]:
    table = limits.inventory.exclusions
    exclusion = "".join(f"{pattern}: {table[pattern].why}" for pattern in site.excluded_by[:1])
    sentence = _STANDINGS.get(site.standing, "").format(site=site, exclusion=exclusion)
    alone = site.ruling.decision
    if site.decision != alone and not site.is_use:
        called = "a limit" if alone == "limit" else alone
        yield f"{sentence or _MOVED_HERE} By itself it would be {called}:"
    elif sentence:
        yield sentence


def _links(site: ResolvedSite, limits: Limits) -> Iterator[str]:
    if site.reads:
        yield f"It reads {' and '.join(site.reads)}."
    elif site.shape == "environment":
        yield f"It is the default of the environment variable {site.setting}."
    linked = limits.decisions.links.of(site.path).sites[site.ordinal]
    call = linked.call
    if site.shape == "argument" and call and isinstance(call.slot, int) and linked.names:
        yield f"It fills the parameter {linked.names[0]} of {call.callee.lstrip('?.')}."
