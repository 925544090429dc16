"""What a name says about the number it holds."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, takewhile

from pytest_limits.figures import words
from pytest_limits.figures.units import unit_named

_WORD = re.compile(r"[KMGT]iB|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")
_GLUED = {first + last: (first, last) for first in words.GLUED_FIRST for last in words.GLUED_LAST}
_LIMIT_WORDS = words.BOUNDS | words.POLICIES | words.ATTEMPTS | words.TIMES
_AMOUNTS = words.MEASURES | words.SIZE_UNITS | words.CLASSES["resource"] - {"items", "results"}
_NO_AMOUNTS = words.LABELS | words.LAYOUT
_CONNECTIVES = frozenset("per in to a an one of".split())
# What follows one of these says when or for what, and cannot take a limit word back.
_PREPOSITIONS = frozenset("after before between for on per until when".split())
# MAX_SIZE_OF_FILES and timeout_for_workers count no files and no workers.
_OTHER_MEASURES = words.TIMES | words.SIZE_UNITS | {"size", "length", "len"}
# The capital in timeOut or milliSeconds begins no new word.
_ONE_WORD = re.compile(r"(?<=ime)Out|(?:(?<=illi)|(?<=icro)|(?<=[Nn]ano))Sec")
# PER_MINUTE is a rate, and CACHE_5_MINUTES or FIVE_MINUTES may well be 300.
_BEFORE_NO_UNIT = frozenset({"per", *words.NUMBERS, *words.TENS})
# The unit can stand before one of these: MAX_SECONDS_PER_TURN, DAYS_TO_KEEP, TIMEOUT_MS_DEFAULT.
_AFTER_A_UNIT = _PREPOSITIONS | words.EXTREMES | {"to", "default", "limit"}
# A smaller size could as well be one in KiB.
MIN_SIZE_IN_BYTES = 64 * 1024
_SIZE = frozenset({"size", "filesize"})
_CONSTANT = re.compile(r"(?:[A-Z0-9_]*_)?[A-Z]{2}[A-Z0-9_]*")


@cache
def words_of(name: str) -> tuple[str, ...]:
    """Split snake_case, camelCase, ``--kebab-case`` and glued names such as ``maxlen``."""
    if "_" in name:  # Far more names are new than their pieces are.
        return tuple(chain.from_iterable(map(words_of, name.split("_"))))
    joined = name if name.islower() else _ONE_WORD.sub(lambda found: found[0].lower(), name)
    return tuple(chain.from_iterable(map(_unglued, map(str.lower, _WORD.findall(joined)))))


def _unglued(word: str) -> Sequence[str]:
    if word not in _GLUED and word.endswith(words.GLUED_ENDINGS):
        word = next(filter(word.endswith, words.GLUED_ENDINGS))
    return _GLUED.get(word, (word,))


def says(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name))


def ends_in(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words_of(name)[-1:])


@cache
def looks_constant(name: str) -> bool:
    """Whether a name that is read, such as ``HOUR`` or ``units.HOUR``, is a constant's."""
    return _CONSTANT.fullmatch(name.rpartition(".")[2]) is not None


@cache
def is_conversion(name: str) -> bool:
    """``HOUR``, ``ONE_DAY_IN_SECONDS`` and ``BYTES_PER_MB`` hold nothing but units."""
    nouns = set(words_of(name)) - _CONNECTIVES
    is_rate = "per" in words_of(name) and len({word in words.SIZE_NAMES for word in nouns}) > 1
    return bool(nouns) and nouns <= words.UNIT_NAMES and not is_rate


@cache
def has_limit_word(name: str) -> bool:
    """A loose test, for choosing what to look at. It decides nothing."""
    return says(name, _LIMIT_WORDS)


@cache
def may_name_a_limit(name: str) -> bool:
    """Looser still, for choosing which variables to follow: ``batch_size`` and ``workers`` too."""
    return has_limit_word(name) or ends_in(name, _AMOUNTS)


@cache
def is_bound(name: str) -> bool:
    """Whether a name states a limit outright, as ``max_rows`` and ``read_timeout`` do."""
    if "." in name and name.rpartition(".")[2][:1].isupper():
        return False  # The path of a class, which registries use as a key.
    head = _head_of(name)
    if head[-1:] in (["keys"], ["ids"]) and head[0] in words.MAXIMA:
        return True  # max_api_keys counts them.
    return not words.BOUNDS.isdisjoint(head) and head[-1] not in _NO_AMOUNTS


def _head_of(name: str) -> list[str]:
    """What it is about: ``max_retries`` in ``max_retries_on_error``, all of ``retry_on_codes``."""
    telling = [word for word in words_of(name) if word != "default"]
    if telling[-1:] in (["codes"], ["statuses"]):
        return telling
    return [*telling[:1], *takewhile(lambda word: word not in _PREPOSITIONS, telling[1:])]


@cache
def is_switched_off_limit(name: str) -> bool:
    """Whether ``None`` under this name is a limit that is off, and not merely unset state."""
    if not is_bound(name):
        return False
    telling = [word for word in words_of(name) if word not in words.UNIT_SUFFIXES | {"default"}]
    stated = words.MAXIMA.intersection(telling) or words.BOUNDS.intersection(telling[-1:])
    return bool(stated or words.FLOORS.intersection(telling[:1]))


@cache
def is_time(name: str) -> bool:
    return says(name, words.TIMES)


@cache
def unit_of(name: str) -> str:
    """The unit that a name states, in its standard spelling."""
    split = words_of(name)
    if unit := _unit_at_end_of(split, name):
        return unit
    # SECONDS_PER_DAY is no time, and MAX_TOKENS_PER_MINUTE is a rate.
    end = next((index for index, word in enumerate(split) if index and word in _AFTER_A_UNIT), 0)
    if end and split[end - 1] in words.UNIT_SUFFIXES and words.UNIT_NAMES.isdisjoint(split[end:]):
        return _unit_at_end_of(split[:end], name)
    return ""


def _unit_at_end_of(split: Sequence[str], name: str) -> str:
    before, last = ("", "", *split)[-2:]
    if before in _BEFORE_NO_UNIT or before.isdigit():
        return ""
    if last in words.UNIT_SUFFIXES:
        # A lone s also ends metres per second, so it needs a word of time beside it.
        return unit_named(last).name if last != "s" or is_time(name) else ""
    return last if last in words.COUNTED and not says(name, _OTHER_MEASURES) else ""


def is_in_bytes(name: str, number: Fraction | int | None) -> bool:
    """``MAX_UPLOAD_SIZE = 15 * 1024 * 1024`` is. ``MAX_UPLOAD_SIZE = 15`` may be in any unit."""
    if not number or number < MIN_SIZE_IN_BYTES or is_time(name) or not says(name, words.DATA):
        return False
    is_a_size = words_of(name)[-1] in words.DATA | words.MAXIMA | {"size", "limit"}
    return is_a_size and (number % 1024 == 0 or (says(name, _SIZE) and number % 10**6 == 0))
