"""The ways in which a site can stand in the code, and what can be said of it."""

from typing import Literal, get_args

Shape = Literal[
    "constant", "schema", "option", "environment", "lookup", "fallback", "default", "guard",
    "clamp", "slice", "pause", "retry", "argument", "budget", "mapping", "string",
    "number", "config", "markup", "implicit",
]  # fmt: skip
SHAPES: tuple[Shape, ...] = get_args(Shape)

# Whether the code refuses or admits what satisfies a comparison. Empty where it does not show.
Sense = Literal["", "refuses", "admits"]
Decision = Literal["limit", "unsure", "harmless"]
