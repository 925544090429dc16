"""Findings about limits that no sweep can see."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from pytest_limits.compare.finding import Finding
from pytest_limits.inventory.model import Inventory, Unswept


def unswept_findings(
    inventory: Inventory, files: Mapping[str, bytes | None], name: str
) -> Iterator[Finding]:
    for title, entry in inventory.unswept.items():
        address, key = f"unswept.{title}", ("unswept", title)
        if entry.path and not holds(files[entry.path], entry):
            gone = "is gone" if files[entry.path] is None else f"no longer holds `{entry.contains}`"
            message = f"{entry.path} {gone}."
            yield Finding(
                "vanished", address, entry.path, 0, message, "unswept", key, old=[entry.figure]
            )
        if not (entry.why or entry.inherited):
            message = f"{entry.figure} has an entry, but no reason."
            yield Finding("unexplained", address, name, 0, message, "unswept", key)


def holds(content: bytes | None, entry: Unswept) -> bool:
    """``timeout 30`` is not found in ``timeout 300``: a number must end where the text does."""
    if content is None:
        return False
    text = entry.contains
    before = r"(?<![\d.])" if text[:1].isdigit() else ""
    after = r"(?!\w|\.\d)" if text[-1:].isdigit() else ""
    pattern = before + re.escape(text) + after
    return re.search(pattern.encode(), content.replace(b"\r\n", b"\n")) is not None
