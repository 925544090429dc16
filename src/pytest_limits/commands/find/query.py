"""Take a query apart. It can be any mix of values, words and places, as a pasted log is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Number, Quantity
from pytest_limits.figures.names import words_of
from pytest_limits.figures.units import QUANTITY
from pytest_limits.figures.value import Amount, amount_of

_PLACE = re.compile(r"""File "([^"]+)", line (\d+)|([^\s:("']+\.\w+|[^\s:("']*Dockerfile):(\d+)""")
_TIMESTAMP = re.compile(
    r"\d{4}[-/]\d\d[-/]\d\d\S*|\d\d:\d\d:\d\d\S*|\d+(?:\.\d+){3}(?::\d+)?|\d+#\d+|\*\d+|HTTP/[\d.]+|\b\w{8}(?:-\w{4}){3}-\w+"
)
_GROUPED = re.compile(r"(?<=\d)[,_](?=\d{3}\b|\d{3}[_A-Za-z])")
_VALUE = re.compile(rf"(?<![\w.])(?:({QUANTITY})|(\d+(?:\.\d+)?)(?!\w))")
_NAME = re.compile(r"-{0,2}[A-Za-z_][\w.-]*\w")
_STOP_WORDS = frozenset("""
    a an and are at be by error for from has have in is it must no not of on or py self should than
    that the this to was with you your
""".split())  # fmt: skip
# What the messages of libraries and servers say, in the words of the limit's name, roles or shape.
_MEANINGS = {
    r"timed out|deadline exceeded|\b408\b": "timeout",
    r"gateway time|upstream timed|\b504\b": "config proxy read timeout",
    r"too large|too big|\b413\b": "max size body",
    r"too long|at most \d+ char|no more than \d+ char|character varying": "schema max length",
    r"too short|at least \d+ char": "schema min length",
    r"less than or equal|too_big": "schema le max",
    r"greater than or equal|too_small": "schema ge min",
    r"too many requests|\b429\b|throttl": "rate limit burst",
    r"queuepool": "pool size overflow",
    r"oomkilled|out of memory": "memory mem limit",
    r"worker timeout|harakiri": "config timeout harakiri",
    r"request block size|too big header": "config buffer size",
    r"expired": "expire ttl age",
}


class Query(NamedTuple):
    text: str
    amounts: list[Amount]
    words: list[str]
    """In order, each in lower case."""
    names: set[str]
    """As written, in lower case: ``max_body_bytes``."""
    terms: set[str]
    """The words that could tell one limit from another."""
    meant: set[str]
    """Those that a library's message stands for."""
    places: list[tuple[str, int]]
    """Those of a traceback, the innermost first."""


def parse(text: str) -> Query:
    places = [(hit[1] or hit[3], int(hit[2] or hit[4])) for hit in _PLACE.finditer(text)]
    rest = _GROUPED.sub("", _TIMESTAMP.sub(" ", _PLACE.sub(" ", text))).replace(" per 1 ", " per ")
    meant = (words for sign, words in _MEANINGS.items() if re.search(sign, rest.lower()))
    amounts, names = list(_amounts_in(rest)), set(map(str.lower, _NAME.findall(rest)))
    terms, implied = terms_in(_VALUE.sub(" ", rest)), terms_in(" ".join(meant))
    places = places[::-1] if 'File "' in text else places
    return Query(text.strip(), amounts, plain_words(rest), names, terms, implied, places)


def _amounts_in(text: str) -> Iterator[Amount]:
    for quantity, number in _VALUE.findall(text):
        with suppress(FigureError):
            if amount := amount_of(Quantity(quantity) if quantity else Number(number)):
                yield amount


def plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def terms_in(text: str) -> set[str]:
    words = (word for name in re.findall(r"\w+", text) for word in words_of(name) or [name.lower()])
    return {word.removesuffix("s") for word in set(words) - _STOP_WORDS if not word.isdigit()}
