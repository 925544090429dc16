"""Figures that stand inside strings, in any language."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pytest_limits.figures.expression import Expression, Number, Quantity, Unary
from pytest_limits.figures.names import is_limit
from pytest_limits.figures.units import QUANTITY, RATE

# A length bound below this is the form of a code, such as the digits of an IP address.
SHORTEST_CHOSEN_LENGTH = 8

_DIGIT = re.compile("[0-9]")
_NUMBER = re.compile(r"\s*(-?)([0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)\s*")
_QUANTITY = re.compile(QUANTITY, re.ASCII)
_RATE = re.compile(RATE, re.ASCII)
_QUERY = re.compile(r"(?is)\b(?:select\b.*\bfrom|delete\s+from|order\s+by|select\s+top)\b")
_ROWS = re.compile(r"(?i)\b(limit|top|fetch\s+(?:first|next))[\s(]+(?:[0-9]+\s*,\s*)?([0-9]+)\b")
_SESSION = re.compile(r"(?i)\b(?:pragma|set(?:\s+local)?)\s+(\w*timeout)\s*(?:=|to)\s*'?([0-9]+)\b")
_QUERY_PARAMETER = re.compile(r"[?&]([A-Za-z_]+)=([0-9]+)(?![\w.])")
_REPEAT = re.compile(r"(?<!\\)\{([0-9]*),([0-9]*)\}")


def may_hold_figure(text: str) -> bool:
    """A quick no for nearly every string."""
    if not _DIGIT.search(text):
        return False
    if text.lstrip()[0] in "-0123456789" and (number_in(text) or _RATE.match(text) or "=" in text):
        return True
    return any(each.search(text) for each in (_ROWS, _SESSION, _REPEAT, _QUERY_PARAMETER))


def number_in(text: str) -> Expression | None:
    """The number or quantity that a string holds, if it holds nothing else."""
    if number := _NUMBER.fullmatch(text):
        return Unary("-", Number(number[2])) if number[1] else Number(number[2])
    return Quantity(text) if _QUANTITY.fullmatch(text) else None


def rates_in(text: str) -> list[Quantity]:
    """``100/minute``, or several such rates and nothing else."""
    pieces = [piece.strip() for piece in re.split("[;,]", text)]
    return list(map(Quantity, pieces)) if all(map(_RATE.fullmatch, pieces)) else []


def sql_limits(text: str) -> Iterator[tuple[str, Number]]:
    """Each row limit and session timeout, with its keyword. ``LIMIT 1`` asks for one row."""
    for rows in _ROWS.finditer(text):
        is_sql = rows[1] == "LIMIT" or _QUERY.search(text[: rows.end()])
        if is_sql and rows[2].lstrip("0") not in ("", "1"):
            yield rows[1].split()[0].upper(), Number(rows[2])
    for session in _SESSION.finditer(text):
        yield session[1].lower(), Number(session[2])


def length_bounds(pattern: str) -> Iterator[list[tuple[str, Number]]]:
    """The ends of each ``{m,n}`` in a regular expression that is long enough to be a choice."""
    for repeat in _REPEAT.finditer(pattern):
        ends = [(role, text) for role, text in zip(("min", "max"), repeat.groups(), strict=True)]
        if any(text and float(text) >= SHORTEST_CHOSEN_LENGTH for _, text in ends):
            yield [(role, Number(text)) for role, text in ends if text]


def query_limits(text: str) -> Iterator[tuple[str, Number]]:
    """The limit-named parameters of a URL, such as ``?per_page=100``."""
    for name, number in _QUERY_PARAMETER.findall(text):
        if is_limit(name) and number.strip("0"):
            yield name, Number(number)
