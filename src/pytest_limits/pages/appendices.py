"""The sections that close the page: rules, exclusions and what is not covered."""

from collections import defaultdict
from collections.abc import Iterator

from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import bare_code, code, prose, stacked, table
from pytest_limits.pages.readings import reading_of_part
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import Standing

_RELATIONS = {
    "==": "equals", "<": "is less than", "<=": "is at most", ">": "is more than",
    ">=": "is at least",
}  # fmt: skip
_LANGUAGES = {"python": "Python", "typescript": "TypeScript JavaScript", "config": "configuration"}


def coupled(page: Page) -> Iterator[str]:
    def side(address: str, part: str) -> str:
        limit = page.limits.at(address)
        reading = reading_of_part(limit, part, page.limits) if limit.described else ""
        place = page.links.to_limit(limit) + (f" ({code(part)})" if part else "")
        return stacked([place, prose(reading)])

    rows = [
        {
            "This figure": side(rule.left, rule.left_part),
            "Rule": _RELATIONS[rule.relation],
            "That figure": side(rule.right, rule.right_part),
            "Why": prose(rule.why),
        }
        for rule in page.limits.inventory.coupled
    ]
    if rows:
        yield "## Coupled figures"
        yield "Moving one of a pair can mean moving the other. The check fails when a rule breaks."
        yield table(rows)


def exclusions(limits: Limits) -> Iterator[str]:
    by_reason = defaultdict(set)
    for pattern, exclusion in limits.inventory.exclusions.items():
        by_reason[exclusion.why].add(pattern)
    for comment, sites in limits.commented.items():
        for site in sites:
            if site.standing is Standing.COMMENTED:
                by_reason[comment.reason].add(site.address)
    if by_reason:
        yield "## Numbers that are no limits"
        yield "<details>\n<summary>Each exclusion, with its reason</summary>"
        yield table(
            [
                {"Reason": prose(reason), "Excluded": stacked(map(code, sorted(names)))}
                for reason, names in sorted(by_reason.items())
            ]
        )
        yield "</details>"


def coverage(limits: Limits, left_out: int) -> Iterator[str]:
    """``left_out`` counts the limits that the page does not show, since they have no reason yet."""
    sweep = limits.inventory.sweep
    *languages, last = " ".join(_LANGUAGES.get(name, name) for name in sweep.languages).split()
    more = "1 more limit, which is" if left_out == 1 else f"{left_out:,} more limits, which are"
    gaps = [f"{more} guarded like these, but with no reason yet."] if left_out else []
    gaps += [
        f"Files other than {' or '.join(filter(None, [', '.join(languages), last]))}.",
        "Limits of the operating system and of other services, and most defaults of dependencies.",
        "Figures that are computed at run time, or whose name and use do not show them as limits.",
    ]
    for label, items in (
        ("Anything outside", [] if "." in sweep.include else sweep.include),
        ("Paths that match", sweep.exclude),
        ("Figures of the shapes", sweep.skip_shapes),
    ):
        if items:
            gaps.append(f"{label} {', '.join(map(bare_code, items))}.")
    if sweep.exclude_if:
        gaps.append(f"Files of the kinds {', '.join(map(bare_code, sweep.exclude_if))}.")
    yield "## What this page does not cover"
    yield "\n".join(f"- {gap}" for gap in gaps)
