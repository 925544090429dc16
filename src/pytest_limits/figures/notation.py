"""Spell out what a program means by a bare number or suffix: ``16m`` is 16 MiB or 16 minutes."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal

Notation = Literal["", "time", "seconds", "binary", "kubernetes", "cores"]

_TIMES = {"m": "min"}
_BINARY = {"": "B"} | {
    spelled: f"{prefix}iB"
    for prefix in "KMG"
    for spelled in (prefix, prefix.lower(), f"{prefix}B", f"{prefix}b", f"{prefix.lower()}b")
}
_SUFFIXES: dict[Notation, dict[str, str]] = {
    "time": _TIMES,
    "seconds": _TIMES | {"": "s", "M": " * 30d"},
    "binary": _BINARY,
    "kubernetes": {"": "B", "k": "KB", "M": "MB", "G": "GB", "m": "B / 1000"},
    "cores": {"m": " / 1000"},
}
_AMOUNT = re.compile(r"(?<![\w.])([\d_.]+) ?([A-Za-z]*)$|([\d.]+)(m)(?=\d)")


@cache
def explicit(text: str, notation: Notation) -> str:
    """The same figure in units that mean the same everywhere."""
    if not notation:
        return text

    def spelled_out(found: re.Match[str]) -> str:
        number, suffix = found[1] or found[3], found[4] or found[2]
        return number.replace("_", "") + _SUFFIXES[notation].get(suffix, suffix)

    return _AMOUNT.sub(spelled_out, text)
