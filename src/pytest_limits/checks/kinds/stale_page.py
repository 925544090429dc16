"""A page or a document that does not say what the inventory says."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.pages.state import UNMARKED
from pytest_limits.repository.writing import Write

KIND = Kind(
    "stale-page",
    title="The page differs from the inventory",
    when="A page or a marker differs from what the inventory renders, or a marker is broken",
    advice="Run pytest-limits update.",
    is_reported_last=True,
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    pages, settings = comparison.pages, comparison.limits.inventory.page
    for path in pages.unmarked:
        table = comparison.line_of("page")
        remedy = f"Add those two lines to it, once, or name another file in {table}."
        yield _finding(path, 0, UNMARKED, remedy)
    for path, line, message in pages.broken_markers:
        yield _finding(path, line, message, "Correct it, or take it out.")
    for write in pages.outdated:
        line, message = 0, f"The page is {'out of date' if write.before else 'missing'}."
        if write.path not in (settings.path, settings.public_path):
            line = _first_change(write)
            message = "What stands between these markers is out of date."
        yield _finding(write.path, line, message, f"Run {comparison.update} to write it again.")


def _first_change(write: Write) -> int:
    lines = zip((write.before or b"").splitlines(), write.after.splitlines(), strict=False)
    return next((number for number, (old, new) in enumerate(lines, 1) if old != new), 0)


def _finding(path: str, line: int, message: str, remedy: str) -> Finding:
    return Finding(KIND, path, Location(path, line, key=("page",)), message, remedy)
