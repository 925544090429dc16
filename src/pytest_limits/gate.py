"""The gate, which the plugin and the command line both call: load, sweep, resolve, check."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pytest_limits.checks.finding import Comparison, Finding
from pytest_limits.checks.run import all_findings
from pytest_limits.defects.defect import Defect
from pytest_limits.defects.run import gated_defects
from pytest_limits.deployment.run import Deployment
from pytest_limits.inventory.draft import Change, moves_in
from pytest_limits.inventory.load import Loaded, load
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.run import match
from pytest_limits.migrations import run as migrations
from pytest_limits.pages.state import PageFiles
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.run import resolve
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep, with_file


@dataclass(frozen=True)
class Survey:
    """A project's inventory and its limits. Every command starts from one."""

    project: Project
    loaded: Loaded
    limits: Limits
    _: KW_ONLY
    as_stored: bytes = b""
    """The inventory as it was read. ``loaded`` has none of the secrets that an older one held."""
    taken_out: Sequence[Change] = ()
    unedited: Inventory | None = None
    """The inventory before the edits that led to this one."""

    @classmethod
    def take(cls, project: Project, how: SweepOptions) -> Survey:
        loaded = load(project)
        return cls.of(
            project, loaded, sweep(project, migrations.scope_of(project, loaded.inventory), how)
        )

    @classmethod
    def of(cls, project: Project, loaded: Loaded, swept: Sweep) -> Survey:
        safe, taken_out = migrations.without_secrets(project, loaded, swept)
        limits = resolve(swept, migrations.opened(safe))
        return cls(project, safe, limits, as_stored=loaded.content, taken_out=taken_out)

    def with_inventory(self, loaded: Loaded) -> Survey:
        if loaded is self.loaded:
            return self
        limits = resolve(self.limits.sweep, migrations.opened(loaded), earlier=self.limits)
        return Survey(self.project, loaded, limits, unedited=self.unedited or self.limits.inventory)

    def with_source(self, path: str, content: bytes) -> Survey:
        """As it would be if one file held this content."""
        swept = with_file(self.limits.sweep, path, content)
        return replace(self, limits=resolve(swept, self.limits.inventory))

    @cached_property
    def defects(self) -> list[Defect]:
        return gated_defects(self.project, self.limits)

    @cached_property
    def deployment(self) -> Deployment:
        return Deployment(self.project, self.limits)

    def page_files(self, moved: Mapping[str, str] = {}) -> PageFiles:
        """``moved`` has the addresses that an edit has just changed, for markers to follow."""
        if not self.limits.inventory.page.has_files:
            return PageFiles([], [], [], [])
        from pytest_limits.pages.files import page_files

        return page_files(self.project, self.limits, moved, self.unedited)


class Tally(NamedTuple):
    entries: int
    inherited: int
    excluded: int


@dataclass(frozen=True)
class Verdict(Survey):
    findings: list[Finding]
    pages: PageFiles
    tally: Tally
    texts_read: Mapping[str, str]
    """The files whose whole text it depends on, each with a digest of the text that was judged.
    It is complete for a fresh survey, whose ``defects`` and ``deployment`` nobody has asked for."""


def check(project: Project, how: SweepOptions) -> Verdict:
    return judge(Survey.take(project, how))


def judge(survey: Survey, pages: PageFiles | None = None) -> Verdict:
    """``pages`` says how they stand, if that is not how they stand on disk now."""
    project, loaded, limits = survey.project, survey.loaded, survey.limits
    with project.noting_reads() as texts_read:
        pages = pages or survey.page_files(moves_in(survey.taken_out))
        comparison = Comparison(
            project, loaded, limits, match(limits), pages, bool(survey.taken_out),
            survey.deployment, survey.defects,
        )  # fmt: skip
        findings = all_findings(comparison)
    kept = [finding for finding in findings if not migrations.is_excused(finding, limits.inventory)]
    entries = limits.inventory.limits.values()
    inherited = sum(entry.inherited and not entry.reason for entry in entries)
    tally = Tally(len(entries), inherited, len(limits.excluded))
    return Verdict(project, loaded, limits, kept, pages, tally, texts_read)
