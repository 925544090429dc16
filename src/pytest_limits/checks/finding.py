"""What a check reads and what it gives, with the sentences that remedies share."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from pytest_limits.defects.defect import Defect
from pytest_limits.defects.left_behind import Leftover
from pytest_limits.deployment.run import Deployment
from pytest_limits.errors import LimitsError
from pytest_limits.figures.direction import Direction
from pytest_limits.inventory.load import Loaded
from pytest_limits.match.drift import Drift
from pytest_limits.match.removals import Removals
from pytest_limits.pages.state import PageFiles
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.marks import comment_for
from pytest_limits.scan.sites.site import Span


class Kind(NamedTuple):
    name: str
    title: str
    """A short heading, for code scanning."""
    when: str
    """Its row in the manual's table, in Markdown."""
    advice: str
    """The usual next step. Each finding has a more exact one."""
    is_reported_last: bool = False
    """For a kind that mostly follows from the others."""


class Location(NamedTuple):
    path: str
    line: int = 0
    """Zero where no line of ``path`` shows it. Reports then show ``key`` in the inventory."""
    span: Span | None = None
    key: tuple[str, ...] = ()

    @classmethod
    def of(cls, site: ResolvedSite) -> Self:
        return cls(site.path, site.line, site.span)


class Finding(NamedTuple):
    kind: Kind
    address: str
    location: Location
    message: str
    remedy: str
    """The exact next step, for a reader who has never heard of this tool."""
    old: Sequence[str] = ()
    new: Sequence[str] = ()
    direction: Direction | None = None
    moved_from: str = ""
    left_behind: Sequence[Leftover] = ()


@dataclass(frozen=True)
class Comparison:
    project: Project
    loaded: Loaded
    limits: Limits
    drift: Drift
    pages: PageFiles
    holds_secrets: bool
    deployment: Deployment
    defects: Sequence[Defect] = ()

    @cached_property
    def removals(self) -> Removals:
        return Removals(self.project, self.limits, self.drift, self.limits.inventory)

    def if_removed(self, address: str) -> str:
        """The next step, where a figure is gone from code that stays. Otherwise ""."""
        answer = self.command("update", "--why", "REASON")
        is_owed = address in self.removals.unprotected
        return f"If you meant to remove that protection, say why: {answer}" if is_owed else ""

    def in_inventory(self, *key: str) -> Location:
        return Location(self.loaded.name, key=key)

    def line_of(self, *key: str) -> str:
        """As in ``limits.toml:12``."""
        return f"{self.loaded.name}:{self.loaded.line_of(key)}"

    def command(self, name: str, *arguments: str) -> str:
        """As it must be typed here, to work on this inventory."""
        return shlex.join(["pytest-limits", name, *self._file_option, *arguments])

    @property
    def update(self) -> str:
        return f"`{self.command('update')}`"

    @property
    def prune(self) -> str:
        return f"`{self.command('update', '--prune')}`"

    def if_renamed(self, address: str) -> str:
        """A line that offers ``update --move``, if the address has a likely partner."""
        if not (partner := self.drift.suspects.get(address)):
            return ""
        old, new, question = partner, address, f"If it is {partner} under a new name"
        if address not in self.limits.in_source:
            old, new, question = address, partner, f"If it has become {partner}"
        command = self.command("update", "--move", argument(old), argument(new))
        return f"{question}, run: {command}\n"

    @cached_property
    def _file_option(self) -> list[str]:
        with suppress(LimitsError):
            if Project.find(Path.cwd()).inventory == self.project.inventory:
                return []
        return ["--file", os.path.relpath(self.project.inventory)]


def argument(address: str) -> str:
    """So that no command takes it for an option."""
    return f"./{address}" if address.startswith("-") else address


def if_unbounded(limit: Limit) -> str:
    """``None`` alone would not show that it is the default of a call that was given no limit."""
    is_left_open = any(site.shape == "implicit" and site.is_unbounded for site in limit.sites)
    advice = " This call is given no limit, and its library sets none. Consider giving it one."
    return advice if is_left_open else ""


def if_no_limit(site: ResolvedSite) -> str:
    if comment := comment_for(site.path, site.shape, site.harmless_as or "what it is"):
        return f"If it is not a limit, put `{comment}` beside it instead."
    return "If it is not a limit, list its address under [NOT_A_LIMIT] instead, with what it is."
