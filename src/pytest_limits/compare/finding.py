"""One disagreement between the sweep and the inventory."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_limits.figures.direction import Direction
from pytest_limits.resolve.site import Figure

Kind = Literal[
    "appeared", "changed", "moved", "vanished",
    "unexplained", "stale-exclusion", "uncoupled", "stale-page",
]  # fmt: skip
# What is at fault, where one kind of finding can have several causes.
Subject = Literal[
    "entry", "was", "exclusion", "comment", "rule", "unswept", "page", "markers", "language",
    "exclude", "bound", "marker",
]  # fmt: skip


@dataclass(frozen=True)
class Finding:
    kind: Kind
    address: str
    path: str
    line: int
    """Zero where no line of ``path`` shows it, and ``key`` has to."""
    message: str
    subject: Subject = "entry"
    key: tuple[str, ...] = ()
    """The place in the inventory that it concerns."""
    old: Sequence[str] = ()
    new: Sequence[str] = ()
    direction: Direction | None = None
    other: str = ""
    """Where it moved from or might have, or the listed limit that an exclusion covers."""
    figures: Sequence[Figure] = ()


def listed(texts: Sequence[str]) -> str:
    """Several figures in one line. A comma cannot join them, since it joins a figure's parts."""
    return "; ".join(texts)
