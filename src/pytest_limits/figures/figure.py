"""A figure as the sweep reports it."""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

Shape = Literal[
    "constant", "schema", "option", "environment", "lookup", "fallback", "default", "guard",
    "clamp", "slice", "pause", "retry", "argument", "budget", "mapping", "string",
]  # fmt: skip
SHAPES: tuple[Shape, ...] = get_args(Shape)

# Whether the code refuses or admits what satisfies a comparison. Empty where it does not show.
Sense = Literal["", "refuses", "admits"]


class Figure(NamedTuple):
    path: str
    symbol: str
    line: int
    shape: Shape
    text: str
    control: str = ""
    setting: str = ""
    unit: str = ""
    sense: Sense = ""
    harmless: str = ""
    """Why a constant looks like no limit. It still needs an entry or an exclusion."""
    comment: int = 0
    """The line of the NOT_A_LIMIT comment that excludes it."""
    origins: str = ""
    """Where the names in it were imported from: ``HOUR=units.HOUR``, with spaces between."""
    reads: str = ""
    """The constant that it merely names. It is a figure only if that constant is excluded."""

    @property
    def address(self) -> str:
        return f"{self.path}:{self.symbol}"


class Comment(NamedTuple):
    """A NOT_A_LIMIT comment in source."""

    path: str
    line: int
    reason: str
