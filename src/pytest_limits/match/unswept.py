"""Whether an ``[unswept]`` entry still agrees with the text that it points at."""

import re
from fractions import Fraction
from math import prod

from pytest_limits.figures.units import UNIT_FACTORS, UNITS
from pytest_limits.inventory.entry import Unswept
from pytest_limits.repository.project import Project

_NUMBER = re.compile(r"(?<![\w.])\d[\d_]{0,30}(?:,\d{3})*(?:\.\d{1,30})?")
# What starts a comment that runs to the end of its line. A flag such as --timeout does not.
_LINE_COMMENT = re.compile(rb"^\s*(?:[#;%]|//|--\s|(?i:rem)\s)|[\s;](?:#(?!\})|//|--\s)")
_BLOCK_COMMENT = re.compile(rb"(?s)(?<!\S)/\*.*?\*/|<!--.*?-->|\{#.*?#\}")
_SECONDS_IN = {word: unit.size for word, unit in UNITS.items() if unit.dimension == "time"}
_PROSE = (".md", ".rst", ".txt")
# What makes a number a part of something larger: `300`, `30.5`, `30 * 2`, `30 * factor`.
_MORE_IN_PROSE = r"\w|\.\d|,000\b| *[*+/] *\d"
_MORE_IN_CODE = rf"{_MORE_IN_PROSE}| *<< *\d|(?: *(?:\*\*?|\+) *| +[-/] +)[\w($]"


def how_it_vanished(entry: Unswept, project: Project) -> str:
    """Empty while its file holds its text, and for an entry that names no file."""
    if not entry.path:
        return ""
    if (content := project.read(entry.path)) is None:
        return f"{entry.path} is gone."
    if entry.contains and not _holds(content.replace(b"\r\n", b"\n"), entry.contains, entry.path):
        return f"{entry.path} no longer holds `{entry.contains}`, outside comments."
    return ""


def _holds(content: bytes, text: str, path: str) -> bool:
    """``timeout 30`` is not found in ``timeout 300``: a number must end where the text does."""
    before = r"(?<![\d.])" if text[0].isdigit() else ""
    more = _MORE_IN_PROSE if path.endswith(_PROSE) else _MORE_IN_CODE
    after = f"(?!{more})" if text[-1].isdigit() else ""
    hits = re.finditer((before + re.escape(text) + after).encode(), content)
    return any(path.endswith(_PROSE) or not _is_commented_out(content, hit.start()) for hit in hits)


def _is_commented_out(content: bytes, offset: int) -> bool:
    if _LINE_COMMENT.search(content[content.rfind(b"\n", 0, offset) + 1 : offset]):
        return True
    return any(block.start() < offset < block.end() for block in _BLOCK_COMMENT.finditer(content))


def contradicts_its_text(entry: Unswept) -> bool:
    """Both are free text, so the same amount in another unit, as "2 minutes" for 120, agrees."""
    stated, written = _numbers(entry.figure), _numbers(entry.contains)
    own_units, text_units = _units(entry.figure), _units(entry.contains)
    may_convert = (entry.unit or own_units or text_units) and own_units.isdisjoint(text_units)
    factors = {Fraction(1), *UNIT_FACTORS} if may_convert else {Fraction(1)}
    if times := _SECONDS_IN.keys() & (own_units or {entry.unit.lower()}):
        targets = _SECONDS_IN.keys() & text_units or _SECONDS_IN
        factors = {_SECONDS_IN[own] / _SECONDS_IN[other] for own in times for other in targets}
    meant = {number * factor for number in stated for factor in factors}
    return bool(stated and written) and meant.isdisjoint([*written, prod(written)])


def _units(text: str) -> set[str]:
    return set(re.findall(r"\d ?([a-z]+)", text.lower()))


def _numbers(text: str) -> list[Fraction]:
    return [Fraction(re.sub("[_,]", "", number)) for number in _NUMBER.findall(text)]
