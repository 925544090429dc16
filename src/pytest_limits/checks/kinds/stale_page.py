"""A page or a document that does not say what the inventory says."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location
from pytest_limits.pages.state import UNMARKED

KIND = Kind(
    "stale-page",
    title="The page differs from the inventory",
    when="A page, a marker or a row of your own table disagrees with the inventory",
    advice="Run pytest-limits update; correct your own rows.",
    is_reported_last=True,
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    pages, settings = comparison.pages, comparison.limits.inventory.page
    for path in pages.unmarked:
        table = comparison.line_of("page")
        remedy = f"Add those two lines to it, once, or name another file in {table}."
        yield _finding(path, 0, UNMARKED, remedy)
    for problem in pages.problems:
        yield _finding(*problem, "Correct it, or take it out.")
    remedy = f"Run {comparison.update} to write it again."
    for marker in pages.stale_markers:
        yield _finding(*marker, remedy)
    for write in pages.outdated:
        if write.path in (settings.path, settings.public_path):
            message = f"The page is {'out of date' if write.before else 'missing'}."
            yield _finding(write.path, 0, message, remedy)


def _finding(path: str, line: int, message: str, remedy: str) -> Finding:
    return Finding(KIND, path, Location(path, line, key=("page",)), message, remedy)
