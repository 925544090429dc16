"""Findings, each with a place that exists, the text at that place, and its next step."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from pytest_limits.compare.finding import Finding
from pytest_limits.errors import LimitsError
from pytest_limits.gate import Verdict
from pytest_limits.render.excerpts import Excerpts, shortened
from pytest_limits.render.remedy import remedy
from pytest_limits.repository.project import Project


@dataclass(frozen=True)
class Diagnostic:
    finding: Finding
    path: str
    line: int
    excerpt: str
    remedy: str


def diagnostics(verdict: Verdict) -> list[Diagnostic]:
    """What has no line in source is shown at its place in the inventory."""
    project, loaded = verdict.project, verdict.loaded
    command = f"pytest-limits update{_file_option(project)}"

    excerpts = Excerpts(project, verdict.selection)
    own = loaded.text.split("\n")
    found = []
    for finding in verdict.findings:
        path, line = finding.path, finding.line
        if not line:
            path, line = loaded.name, loaded.line_of(finding.key)
        lines = own if path == loaded.name else excerpts.lines(path)
        text = shortened("".join(lines[line - 1 : line]).strip())
        found.append(Diagnostic(finding, path, line, text, remedy(finding, verdict, command)))
    return found


def _file_option(project: Project) -> str:
    """Nothing, if the command would find this inventory from here by itself."""
    try:
        if Project.find(Path.cwd()) == project:
            return ""
    except LimitsError:
        pass
    return f" --file {shlex.quote(os.path.relpath(project.inventory))}"
