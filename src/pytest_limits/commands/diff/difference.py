"""One thing that a reviewer should know about."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pytest_limits.defects.left_behind import Leftover
from pytest_limits.figures.direction import Direction

LimitKind = Literal["tightened", "loosened", "changed", "added", "removed", "moved"]
KINDS: dict[Direction, LimitKind] = {"looser": "loosened", "tighter": "tightened"}


class LimitChange(NamedTuple):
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
    left_behind: Sequence[Leftover] = ()


class Weakening(NamedTuple):
    kind: Literal["unprotected", "inherited", "excluded", "narrowed"]
    subject: str
    message: str
    why: str = ""


class UnsureChange(NamedTuple):
    """A number that may be a limit, which the branch adds or changes."""

    address: str
    line: int
    old: Sequence[str]
    new: Sequence[str]


class Report(NamedTuple):
    ref: str
    base: str
    changes: Sequence[LimitChange]
    weakenings: Sequence[Weakening]
    unsure: Sequence[UnsureChange] = ()
    is_adoption: bool = False

    @property
    def events(self) -> set[str]:
        """What ``--fail-on`` can name. One change can both loosen and tighten."""
        events: set[str] = {change.kind for change in self.changes}
        events |= {KINDS[direction] for change in self.changes for direction in change.directions}
        # Protection may go, if a reason is given.
        unanswered = (one for one in self.weakenings if one.kind != "unprotected" or not one.why)
        return events | {weakening.kind for weakening in unanswered}
