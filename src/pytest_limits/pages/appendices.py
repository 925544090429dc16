"""The sections that close the page: rules, exclusions and what is not covered."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from pytest_limits.pages.cells import Cells
from pytest_limits.pages.markdown import bare_code, code, prose, table

_RELATIONS = {
    "==": "equals", "<": "is less than", "<=": "is at most", ">": "is more than",
    ">=": "is at least",
}  # fmt: skip
_LANGUAGES = {
    "python": ["Python"],
    "typescript": ["TypeScript", "JavaScript"],
    "config": ["configuration"],
    "markup": ["markup"],
}


def coupled(cells: Cells) -> Iterator[str]:
    def side(address: str, part: str) -> str:
        reading = (
            cells.readings.of_part(address, part) if cells.inventory.described(address) else ""
        )
        place = cells.address(address) + (f" ({code(part)})" if part else "")
        return "<br>".join(filter(None, [place, prose(reading)]))

    rows = [
        {
            "This figure": side(rule.left, rule.left_part),
            "Rule": _RELATIONS[rule.relation],
            "That figure": side(rule.right, rule.right_part),
            "Why": prose(rule.why),
        }
        for rule in cells.inventory.coupled
    ]
    if rows:
        yield "## Coupled figures"
        yield "Moving one of a pair can mean moving the other. The check fails when a rule breaks."
        yield table(rows)


def exclusions(cells: Cells) -> Iterator[str]:
    by_reason = defaultdict(set)
    for pattern, exclusion in cells.inventory.exclusions.items():
        by_reason[exclusion.why].add(pattern)
    comments = {(path, line): reason for path, line, reason in cells.selection.sweep.comments}
    for address, figures in cells.selection.excluded.items():
        for figure in figures:
            if figure.comment:
                by_reason[comments[figure.path, figure.comment]].add(address)
    if by_reason:
        yield "## Numbers that are no limits"
        yield "<details>\n<summary>Each exclusion, with its reason</summary>"
        yield table(
            [
                {"Reason": prose(reason), "Excluded": "<br>".join(map(code, sorted(names)))}
                for reason, names in sorted(by_reason.items())
            ]
        )
        yield "</details>"


def coverage(cells: Cells, left_out: int) -> Iterator[str]:
    """``left_out`` counts the limits that the page does not show, since they have no reason yet."""
    sweep = cells.inventory.sweep
    *languages, last = (each for name in sweep.languages for each in _LANGUAGES[name])
    more = "1 more limit, which is" if left_out == 1 else f"{left_out:,} more limits, which are"
    gaps = [f"{more} guarded like these, but with no reason yet."] * bool(left_out)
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
