"""Findings, each with a place that exists, the text at that place, and its next step."""

from __future__ import annotations

import os
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pytest_limits.compare.finding import Finding
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import name_of
from pytest_limits.gate import Verdict
from pytest_limits.readers.language import CONFIG, language_of
from pytest_limits.report.remedy import remedy
from pytest_limits.repository.project import Project

MAX_EXCERPT_CHARS = 160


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

    @cache
    def lines(path: str) -> list[bytes]:
        return (
            loaded.content.splitlines()
            if path == loaded.name
            else shown_lines(project, verdict.selection, path)
        )

    found = []
    for finding in verdict.findings:
        path, line = finding.path, finding.line
        if not line:
            path, line = loaded.name, loaded.line_of(finding.key)
        text = excerpt(b"".join(lines(path)[line - 1 : line]).strip())
        found.append(Diagnostic(finding, path, line, text, remedy(finding, verdict, command)))
    return found


def shown_lines(project: Project, selection: Selection, path: str) -> list[bytes]:
    """A file's lines. Configuration holds secrets, so of that only the limits' keys and figures."""
    lines = (project.read(path) or b"").splitlines()
    if language_of(path) is not CONFIG:
        return lines
    shown: list[list[str]] = [[] for _ in range(len(lines) + 1)]
    for figure in selection.decisions.figures_in(path):
        if figure.address in selection.limits or figure.address in selection.excluded:
            by_default = " (by default)" * (figure.shape == "implicit")
            shown[figure.line - 1].append(f"{name_of(figure.address)} = {figure.text}{by_default}")
    return ["; ".join(dict.fromkeys(each)).encode() for each in shown]


def excerpt(line: bytes) -> str:
    text = line.decode("utf-8-sig", "replace").rstrip()
    return text if len(text) <= MAX_EXCERPT_CHARS else f"{text[:MAX_EXCERPT_CHARS]}..."


def _file_option(project: Project) -> str:
    """Nothing, if the command would find this inventory from here by itself."""
    try:
        if Project.find(Path.cwd()) == project:
            return ""
    except LimitsError:
        pass
    return f" --file {shlex.quote(os.path.relpath(project.inventory))}"
