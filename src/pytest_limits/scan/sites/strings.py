"""The notations in which a figure can stand inside a string."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_limits import lazy_re
from pytest_limits.figures.expression import Expression, Number, Quantity, Series, Unary
from pytest_limits.figures.units import QUANTITY, RATE

_NUMBER = lazy_re.compile(r"\s*(-?)([0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)\s*")
_QUANTITY = lazy_re.compile(QUANTITY, re.ASCII)
_RATE = lazy_re.compile(RATE, re.ASCII)
_AMOUNT = r"(?P<amount>[0-9]+(?:\.[0-9]+)?(?:ms|s|min|h|d|[kKMG]B)?)(?![\w.])"
_QUERY = lazy_re.compile(r"(?is)\b(?:select\b.*\bfrom|delete\s+from|order\s+by|select\s+top)\b")
_ROWS = lazy_re.compile(
    r"(?i)\b(limit|top|fetch\s+(?:first|next))[\s(]+(?:[0-9]+\s*,\s*)?([0-9]+)\b"
)
_LAST_CLAUSE = lazy_re.compile(r"(?<![\w,.])\slimit [0-9]+(?:\s+offset\b[^\n]*)?;?\s*$")
_SESSION = lazy_re.compile(
    rf"(?i)\b(?:pragma|set(?:\s+(?:local|session|global))?)\s+@*(?P<name>\w+)"
    rf"(?:\s*=\s*|\s+to\s+|\s+)'?{_AMOUNT}"
)
_TIMEOUTS = ("timeout", "max_execution_time", "max_statement_time")
# In a URL (?limit=5), a connection string (;Timeout=5) or a list of options (-c timeout=5).
_OPTION = lazy_re.compile(rf"(?:[?&;]|(?<!\S)-c ?|^)\s?(?P<name>[A-Za-z_][\w ]{{0,40}}?)={_AMOUNT}")
_CONNECTION = lazy_re.compile(r"\b(?:host|dbname|user)=")
_SPACED_OPTION = lazy_re.compile(rf"(?<= )(?P<name>[a-z_]+)={_AMOUNT}")
_GRAPHQL_PAGE = lazy_re.compile(
    r"[(,\n]\s*(first|last|limit|take|pageSize|perPage)\s*:\s*([0-9]+)\b"
)
_GRAPHQL_FIELD = lazy_re.compile(r"(\w+)\s*\([^()]*$")
_REPEAT = lazy_re.compile(r"(?<!\\)\{([0-9]*),([0-9]*)\}")
# A quick no for nearly every string.
MAY_HOLD_FIGURE = lazy_re.compile(
    r"""[0-9](?:(?<=[\s=:{,('][0-9])|(?<=^[0-9])|(?<=^-[0-9])|(?<=\.[0-9])[0-9]+(?:[sr}]|$))"""
)
# `%.40s` or `{name:.40}`. A precision below 20 is more often that of a float.
_WIDTH = r"\d*\.([2-9]\d|\d{3,})"
_CUTS = lazy_re.compile(rf"%(?:\(\w+\))?-?{_WIDTH}[sr]|\{{[\w.]*(?:![rs])?:[<>^]?{_WIDTH}s?\}}")


class Embedded(NamedTuple):
    names: tuple[str, ...]
    """What the notation calls it. They end its address."""
    expression: Expression
    is_limit: bool | None
    """What the notation itself says, as SQL's LIMIT does. None leaves it to the name."""


def number_in(text: str) -> Expression | None:
    """The number or quantity that a string holds, if it holds nothing else."""
    if number := _NUMBER.fullmatch(text):
        return Unary("-", Number(number[2])) if number[1] else Number(number[2])
    return Quantity(text) if _QUANTITY.fullmatch(text) else None


def widths_in(template: str) -> list[Number]:
    """The lengths to which a format cuts its texts."""
    return [Number(percent or braces) for percent, braces in _CUTS.findall(template)]


def embedded_in(text: str) -> Iterator[Embedded]:
    for notation in (_rates, _row_limits, _session_timeouts, _options, _graphql):
        yield from notation(text)


def _rates(text: str) -> Iterator[Embedded]:
    """``100/minute``, or several such rates and nothing else."""
    if _RATE.match(text):
        rates = tuple(
            Quantity(piece.strip()) for piece in re.split(r"[;,]|(?<!per)(?<=[a-z]) (?=\d)", text)
        )
        if all(_RATE.fullmatch(rate.text) for rate in rates):
            yield Embedded((), Series(rates) if rates[1:] else rates[0], True)


def _row_limits(text: str) -> Iterator[Embedded]:
    """SQL's ``LIMIT 200``. A ``LIMIT 1`` only asks for the one row that there is."""
    for rows in _ROWS.finditer(text):
        # After a template's last ${...}, nothing else may be left of the query.
        is_last_clause = rows[1] == "limit" and _LAST_CLAUSE.match(text, max(rows.start() - 1, 0))
        if rows[1] == "LIMIT" or is_last_clause or _QUERY.search(text, 0, rows.end()):
            keyword = rows[1].split()[0].upper()
            yield Embedded((keyword,), Number(rows[2]), rows[2].lstrip("0") not in ("", "1"))


def _session_timeouts(text: str) -> Iterator[Embedded]:
    for session in _SESSION.finditer(text):
        if session["name"].lower().endswith(_TIMEOUTS) and (amount := number_in(session["amount"])):
            yield Embedded((session["name"].lower(),), amount, True)


def _options(text: str) -> Iterator[Embedded]:
    if "=" not in text or _SESSION.search(text):
        return
    options = list(_OPTION.finditer(text))
    if _CONNECTION.search(text):
        options += _SPACED_OPTION.finditer(text)
    for option in {option.start("amount"): option for option in options}.values():
        # Only a connection string has spaces in its names. Elsewhere they make a sentence.
        is_name = " " not in option["name"] or option[0].startswith(";")
        if is_name and (amount := number_in(option["amount"])):
            yield Embedded((option["name"].replace(" ", "_"),), amount, None)


def _graphql(text: str) -> Iterator[Embedded]:
    """``shelves(first: 80) { title }``."""
    for page in _GRAPHQL_PAGE.finditer(text) if "{" in text else ():
        before = text[text.rfind("{", 0, page.start()) + 1 : page.start(1)]
        if field := _GRAPHQL_FIELD.search(before):
            yield Embedded((field[1], page[1]), Number(page[2]), int(page[2]) > 1)


def length_bounds(pattern: str) -> Iterator[list[tuple[str, Number]]]:
    """The ends of each ``{m,n}`` in a regular expression."""
    for repeat in _REPEAT.finditer(pattern):
        ends = zip(("min", "max"), repeat.groups(), strict=True)
        if bounds := [(role, Number(text)) for role, text in ends if text]:
            yield bounds
