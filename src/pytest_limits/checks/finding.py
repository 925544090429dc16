"""A finding, and the kind that it is of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pytest_limits.figures.direction import Direction
from pytest_limits.resolve.site import ResolvedSite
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
    def of(cls, site: ResolvedSite) -> Location:
        return cls(site.path, site.line, site.spans[0])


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
