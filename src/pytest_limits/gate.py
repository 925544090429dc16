"""The gate: the one function that the plugin and the command line both call."""

from __future__ import annotations

from dataclasses import dataclass

from pytest_limits.compare.finding import Finding
from pytest_limits.compare.run import compare
from pytest_limits.compare.selection import Selection, select, sweep_scope
from pytest_limits.inventory.load import Loaded, load
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write
from pytest_limits.sweep.run import Sweep, SweepOptions, sweep


@dataclass(frozen=True)
class Verdict:
    project: Project
    loaded: Loaded
    selection: Selection
    findings: list[Finding]
    pages: list[Write]
    """The writes that would bring outdated pages up to date."""


def check(project: Project, how: SweepOptions) -> Verdict:
    loaded = load(project)
    return judge(project, loaded, sweep(project, sweep_scope(loaded.inventory), how))


def survey(project: Project, how: SweepOptions) -> tuple[Loaded, Selection]:
    """The inventory and the figures, not yet compared."""
    loaded = load(project)
    swept = sweep(project, sweep_scope(loaded.inventory), how)
    return loaded, select(swept, loaded.inventory)


def judge(project: Project, loaded: Loaded, swept: Sweep) -> Verdict:
    inventory = loaded.inventory
    selection = select(swept, inventory)
    files = {each.path: project.read(each.path) for each in inventory.unswept.values() if each.path}
    findings = compare(selection, inventory, files, loaded.name)
    findings.sort(key=lambda each: (each.path, each.line, each.address, each.kind))
    if not (inventory.page.path or inventory.page.public_path):
        return Verdict(project, loaded, selection, findings, [])
    from pytest_limits.page.files import UNMARKED, outdated_pages

    writes, unmarked = outdated_pages(project, inventory, selection)
    for path, before, _ in writes:
        message = "The page is missing." if before is None else "The page is out of date."
        findings.append(Finding("stale-page", path, path, 0, message, "page", ("page",)))
    for path in unmarked:
        findings.append(Finding("stale-page", path, path, 0, UNMARKED, "markers", ("page",)))
    return Verdict(project, loaded, selection, findings, writes)
