"""An exclusion that covers nothing, or that covers a listed limit."""

from collections.abc import Iterator, Sequence

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.match.excludes import stale_excludes
from pytest_limits.resolve.decide.harmless import TOOL_REASONS
from pytest_limits.resolve.site import ResolvedSite

KIND = Kind(
    "stale-exclusion",
    title="An exclusion matches nothing, or a limit",
    when="An exclusion, or a path under `exclude`, matches nothing. Or an exclusion covers a limit "
    "that has an entry",
    advice="Correct it or delete it.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    limits, location = comparison.limits, comparison.in_inventory("sweep", "exclude")
    for pattern, moved in stale_excludes(limits.sweep.listing.tree, limits.inventory).items():
        hint = f" It seems to have become {moved}." if moved else ""
        remedy = f"Correct it, or run {comparison.update} to have it corrected or dropped."
        yield Finding(
            KIND, pattern, location, f"This `exclude` pattern matches no file.{hint}", remedy
        )
    yield from _patterns(comparison)
    yield from _comments(comparison)


def _patterns(comparison: Comparison) -> Iterator[Finding]:
    for pattern, sites in comparison.limits.covered.items():
        location = comparison.in_inventory(EXCLUSIONS, pattern)
        # One that has lapsed is told as the figure that now needs an entry.
        is_told = pattern in comparison.drift.moved_exclusions or _has_lapsed(pattern, comparison)
        if not sites and not is_told:
            stated = comparison.limits.inventory.exclusions[pattern].figure
            hint = f" It covers only {listed(stated)}." if stated else ""
            remedy = f"Correct it, or run {comparison.prune} to drop it."
            message = f"This exclusion matches no figure.{hint}"
            yield Finding(KIND, pattern, location, message, remedy)
        for address in _listed_among(sites, comparison):
            message = f"This exclusion covers {address}, which is listed as a limit."
            yield Finding(KIND, pattern, location, message, _keep_one(comparison, address))


def _has_lapsed(pattern: str, comparison: Comparison) -> bool:
    is_tools = comparison.limits.inventory.exclusions[pattern].why in TOOL_REASONS
    return is_tools and pattern in comparison.drift.appeared


def _comments(comparison: Comparison) -> Iterator[Finding]:
    for comment, sites in comparison.limits.commented.items():
        location = Location(comment.path, comment.line)
        if not sites:
            message = "This NOT_A_LIMIT comment covers no figure."
            remedy = "Delete the comment, or move it beside the number that it is about."
            yield Finding(KIND, comment.path, location, message, remedy)
        for address in _listed_among(sites, comparison):
            message = f"This NOT_A_LIMIT comment covers {address}, which is listed as a limit."
            yield Finding(KIND, address, location, message, _keep_one(comparison, address))


def _listed_among(sites: Sequence[ResolvedSite], comparison: Comparison) -> list[str]:
    contested = comparison.drift.now_excluded
    return sorted({site.address for site in sites if site in contested.get(site.address, ())})


def _keep_one(comparison: Comparison, address: str) -> str:
    entry = comparison.line_of("limits", address)
    return f"Keep one: delete or narrow the exclusion, or delete the entry in {entry}."
