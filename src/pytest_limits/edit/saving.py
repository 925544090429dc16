"""Write an edited inventory together with its pages."""

from __future__ import annotations

from dataclasses import replace

from pytest_limits.errors import LimitsError
from pytest_limits.gate import Verdict
from pytest_limits.inventory.load import Loaded
from pytest_limits.repository.writing import Write, save


def save_with_pages(before: Loaded, verdict: Verdict, *sources: Write) -> Verdict:
    """Returns what is still wrong afterwards."""
    stale = [each for each in verdict.findings if each.subject in ("page", "markers")]
    for finding in stale:
        if finding.subject == "markers":
            raise LimitsError(f"{finding.path}: {finding.message}")
    inventory = Write(before.name, before.content, verdict.loaded.content)
    save(verdict.project, [inventory, *sources, *verdict.pages])
    remaining = [each for each in verdict.findings if each not in stale]
    return replace(verdict, findings=remaining, pages=[])
