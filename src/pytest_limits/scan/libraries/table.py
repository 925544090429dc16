"""``libraries.toml``, as data."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli


@cache
def libraries() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("libraries.toml").read_text("utf-8"))
