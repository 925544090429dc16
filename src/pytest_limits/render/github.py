"""Annotations and the step summary of GitHub Actions."""

import os
from collections.abc import Iterator
from contextlib import suppress

from pytest_limits.gate import Verdict
from pytest_limits.pages.markdown import code, prose, table
from pytest_limits.phrases import counted
from pytest_limits.render.diagnostics import Diagnostic, diagnostics
from pytest_limits.render.findings import summary
from pytest_limits.render.safety import printable

MAX_MESSAGE_CHARS = 4096
MAX_SUMMARY_BYTES = 512 * 1024

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(verdict: Verdict) -> Iterator[str]:
    for diagnostic in diagnostics(verdict):
        finding = diagnostic.finding
        message = f"{finding.address}\n{finding.message}\n{finding.remedy}"
        title = f"Limit {finding.kind.name}"
        place = {"file": verdict.project.from_root(diagnostic.path), "line": str(diagnostic.line)}
        yield annotation(message, **place, **_columns(diagnostic), title=title)


def _columns(diagnostic: Diagnostic) -> dict[str, str]:
    """GitHub takes columns only within one line, and its last is the last that is marked."""
    span = diagnostic.span
    if not span or span.end_line != span.line:
        return {}
    return {"col": str(span.column), "endColumn": str(span.end_column - 1)}


def annotation(message: str, **properties: str) -> str:
    escaped = (f"{key}={printable(text).translate(_PROPERTY)}" for key, text in properties.items())
    return f"::error {','.join(escaped)}::{printable(message)[:MAX_MESSAGE_CHARS].translate(_DATA)}"


def step_summary(verdict: Verdict) -> str:
    if not verdict.findings:
        return f"### {prose(summary(verdict))}\n\n\n"
    rows = [
        {
            "Finding": finding.kind.name,
            "Where": code(f"{verdict.project.from_root(path)}:{line}"),
            "Limit": code(finding.address),
            "What happened": prose(finding.message),
            "Next step": prose(finding.remedy),
        }
        for finding, path, line, *_ in diagnostics(verdict)
    ]
    lines = [f"### Limits: {counted(len(rows), 'finding')}", "", *table(rows).split("\n")]
    size = 0
    for index, line in enumerate(lines):
        size += len(line.encode(errors="replace")) + 1
        if size > MAX_SUMMARY_BYTES:
            lines[index:] = ["", f"The log has the other {len(lines) - index:,}."]
            break
    return "\n".join(lines) + "\n\n"


def append_to_step_summary(markdown: str) -> None:
    """The log has the same report, so a summary that cannot be written costs nothing."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with suppress(OSError), open(path, "a", encoding="utf-8", errors="replace") as file:
            file.write(markdown)
