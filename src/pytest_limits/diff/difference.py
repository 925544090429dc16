"""One thing that a reviewer should know about."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_limits.figures.direction import Direction

LimitKind = Literal["tightened", "loosened", "changed", "added", "removed", "moved"]
GateKind = Literal["inherited", "excluded", "narrowed"]


@dataclass(frozen=True)
class LimitChange:
    kind: LimitKind
    address: str
    old: Sequence[str] = ()
    new: Sequence[str] = ()
    units: tuple[str, str] = ("", "")
    """The old figure's and the new one's."""
    why: str = ""
    directions: frozenset[Direction] = frozenset()
    moved_from: str = ""
    is_reason_new: bool = False


@dataclass(frozen=True)
class Weakening:
    kind: GateKind
    subject: str
    message: str
    why: str = ""


@dataclass(frozen=True)
class UnsureChange:
    """A number that may be a limit, which the branch adds or changes. It asks nothing."""

    address: str
    line: int
    old: Sequence[str]
    new: Sequence[str]


@dataclass(frozen=True)
class Report:
    ref: str
    base: str
    changes: Sequence[LimitChange]
    weakenings: Sequence[Weakening]
    unsure: Sequence[UnsureChange] = ()
    is_adoption: bool = False

    @property
    def events(self) -> set[str]:
        """What ``--fail-on`` can name. One change can both loosen and tighten."""
        names = {"looser": "loosened", "tighter": "tightened"}
        events: set[str] = {each.kind for each in self.changes}
        events |= {names[direction] for each in self.changes for direction in each.directions}
        return events | {each.kind for each in self.weakenings}
