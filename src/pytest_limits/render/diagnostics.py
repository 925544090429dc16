"""Findings, each at a line that exists, with the text of that line."""

from typing import NamedTuple

from pytest_limits.checks.finding import Finding
from pytest_limits.gate import Verdict
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.scan.sites.site import Span


class Diagnostic(NamedTuple):
    finding: Finding
    path: str
    line: int
    text: str
    span: Span | None


def diagnostics(verdict: Verdict) -> list[Diagnostic]:
    """What has no line in source is shown at its place in the inventory."""
    loaded, excerpts = verdict.loaded, Excerpts(verdict)
    inventory_lines = loaded.text.split("\n")
    placed = []
    for finding in verdict.findings:
        path, line, span, key = finding.location
        if not line:
            path, line = loaded.name, loaded.line_of(key)
        lines = inventory_lines if path == loaded.name else excerpts.lines(path)
        placed.append(Diagnostic(finding, path, line, "".join(lines[line - 1 : line]), span))
    return placed
