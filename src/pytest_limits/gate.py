"""The gate: the one function that the plugin and the command line both call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from pytest_limits.compare.finding import Finding
from pytest_limits.compare.run import compare
from pytest_limits.compare.selection import Selection, select, sweep_scope
from pytest_limits.inventory.load import Loaded, load
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep


@dataclass(frozen=True)
class Verdict:
    project: Project
    loaded: Loaded
    selection: Selection
    findings: list[Finding]
    pages: list[Write]
    """The writes that would bring outdated pages up to date."""
    also_read: list[str]
    """The pages, the documents and the files of ``[unswept]``."""


def check(project: Project, how: SweepOptions) -> Verdict:
    loaded = load(project)
    return judge(project, loaded, sweep(project, sweep_scope(loaded.inventory), how))


def survey(project: Project, how: SweepOptions) -> tuple[Loaded, Selection]:
    """The inventory and the figures, not yet compared."""
    loaded = load(project)
    swept = sweep(project, sweep_scope(loaded.inventory), how)
    return loaded, select(swept, loaded.inventory)


def judge(project: Project, loaded: Loaded, swept: Sweep, moved: Mapping[str, str] = {}) -> Verdict:
    """``moved`` has the addresses that an edit has just changed, for documents to follow."""
    inventory = loaded.inventory
    selection = select(swept, inventory)
    files = {each.path: project.read(each.path) for each in inventory.unswept.values() if each.path}
    findings = compare(selection, inventory, files, loaded.name)
    findings.sort(key=lambda each: (each.path, each.line, each.address, each.kind))
    if not inventory.page.has_files:
        return Verdict(project, loaded, selection, findings, [], list(files))
    from pytest_limits.pages.files import outdated_pages

    pages = outdated_pages(project, inventory, selection, moved)
    return Verdict(
        project, loaded, selection, findings + pages.findings, pages.writes, [*files, *pages.paths]
    )
