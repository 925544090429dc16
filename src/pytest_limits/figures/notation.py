"""Spell out what a program means by a bare number or suffix: ``16m`` is 16 MiB or 16 minutes."""

import re
from functools import cache
from typing import Literal

from pytest_limits.figures.traits import OFF_VALUES

Notation = Literal["", "time", "seconds", "binary", "bytes", "kubernetes", "cores"]

_TIMES = {"m": "min"}
_SIZES = "K k KB Kb kb M m MB Mb mb G g GB Gb gb".split()
_BINARY = {"": "B"} | {suffix: f"{suffix[0].upper()}iB" for suffix in _SIZES}
_SUFFIXES: dict[Notation, dict[str, str]] = {
    "time": _TIMES,
    "seconds": _TIMES | {"": "s", "M": " * 30d"},
    "binary": _BINARY,
    # Redis and PostgreSQL: only kB, MB and GB are sure to count in 1,024s.
    "bytes": {suffix: unit for suffix, unit in _BINARY.items() if len(suffix) == 2},
    "kubernetes": {"": "B", "k": "KB", "M": "MB", "G": "GB", "m": "B / 1000"},
    "cores": {"m": " / 1000"},
}
_AMOUNT = re.compile(r"(?<![\w.])([\d_.]+) ?([A-Za-z]*)$|([\d.]+)(m)(?=\d)")


@cache
def explicit(text: str, notation: Notation, traits: int = 0) -> str:
    """The same figure in terms that mean the same everywhere."""
    if traits & OFF_VALUES.get(text, 0):
        return "inf"
    if not notation:
        return text

    def spelled_out(amount: re.Match[str]) -> str:
        number, suffix = amount[1] or amount[3], amount[4] or amount[2]
        return number.replace("_", "") + _SUFFIXES[notation].get(suffix, suffix)

    return _AMOUNT.sub(spelled_out, text)
