"""What all JSON output shares."""

import json
from collections.abc import Sequence
from typing import Any

from pytest_limits.figures.figure_lists import stored


def dumps(data: Any) -> str:
    return json.dumps(data, indent=2)


def figures_or_null(figures: Sequence[str]) -> str | list[str] | None:
    return stored(figures) or None
