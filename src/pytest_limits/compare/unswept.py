"""Findings about limits that no sweep can see."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from pytest_limits.compare.finding import Finding
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.inventory.entry import Unswept
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory

_NUMBER = re.compile(r"(?<![\w.])\d[\d_]{0,30}(?:,\d{3})*(?:\.\d{1,30})?")
# What starts a comment that runs to the end of its line. A flag such as --timeout does not.
_LINE_COMMENT = re.compile(rb"^\s*(?:[#;%]|//|--\s|(?i:rem)\s)|[\s;](?:#|//|--\s)")
_BLOCK_COMMENT = re.compile(rb"(?s)(?<!\S)/\*.*?\*/|<!--.*?-->|\{#.*?#\}")
_PROSE = (".md", ".rst", ".txt")


def unswept_findings(
    inventory: Inventory, files: Mapping[str, bytes | None], name: str
) -> Iterator[Finding]:
    for title, entry in inventory.unswept.items():
        address, key = f"{UNSWEPT}{title}", ("unswept", title)
        if entry.path and not holds(files[entry.path], entry):
            gone = f"no longer holds `{entry.contains}`, outside comments"
            message = f"{entry.path} {'is gone' if files[entry.path] is None else gone}."
            yield Finding(
                "vanished", address, entry.path, 0, message, "unswept", key, old=[entry.figure]
            )
        if _contradicts(entry):
            message = f"Its figure is {entry.figure}, but the text is `{entry.contains}`."
            yield Finding("changed", address, name, 0, message, "unswept", key, old=[entry.figure])
        if not (entry.why or entry.inherited):
            message = f"{entry.figure} has an entry, but no reason."
            yield Finding("unexplained", address, name, 0, message, "unswept", key)


def holds(content: bytes | None, entry: Unswept) -> bool:
    """``timeout 30`` is not found in ``timeout 300``: a number must end where the text does."""
    if content is None:
        return False
    text, content = entry.contains, content.replace(b"\r\n", b"\n")
    before = r"(?<![\d.])" if text[:1].isdigit() else ""
    after = r"(?!\w|\.\d| *[*+/] *\d)" if text[-1:].isdigit() else ""
    starts = (
        at.start() for at in re.finditer((before + re.escape(text) + after).encode(), content)
    )
    is_prose = (entry.path or "").endswith(_PROSE)
    return any(not text or is_prose or not _is_commented_out(content, at) for at in starts)


def _is_commented_out(content: bytes, offset: int) -> bool:
    if _LINE_COMMENT.search(content[content.rfind(b"\n", 0, offset) + 1 : offset]):
        return True
    return any(each.start() < offset < each.end() for each in _BLOCK_COMMENT.finditer(content))


def _contradicts(entry: Unswept) -> bool:
    """Both are free text, so the same amount in another unit, as "2 minutes" for 120, agrees."""
    stated, written = _numbers(entry.figure), _numbers(entry.contains)
    if not stated or not written:
        return False
    has_unit = bool(entry.unit or re.search(r"\d ?[A-Za-z]", f"{entry.figure} {entry.contains}"))
    factors = {Fraction(1), *(UNIT_FACTORS if has_unit and not _share_a_unit(entry) else ())}
    product = Fraction(1)
    for number in written:
        product *= number
    return not any(
        number * factor in (*written, product) for number in stated for factor in factors
    )


def _share_a_unit(entry: Unswept) -> bool:
    units = [
        set(re.findall(r"\d ?([a-z]+)", text.lower())) for text in (entry.figure, entry.contains)
    ]
    return not units[0].isdisjoint(units[1])


def _numbers(text: str) -> list[Fraction]:
    return [Fraction(re.sub("[_,]", "", each)) for each in _NUMBER.findall(text)]
