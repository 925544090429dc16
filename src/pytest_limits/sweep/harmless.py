"""Recognise the constants that are no limits, and say why in the tool's own words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from http import HTTPStatus

from pytest_limits.figures import words
from pytest_limits.figures.expression import Binary, Number, leaves
from pytest_limits.figures.names import (
    HTTP_STATUSES,
    ends_in,
    is_bound,
    is_conversion,
    is_limit,
    says,
    words_of,
)
from pytest_limits.sweep.candidate import Value

_RUN = 3  # NOT_A_LIMIT: three numbers are the fewest that show a pattern
# NOT_A_LIMIT: an exit status is one byte
_LARGEST_EXIT_CODE = 255


class Reason(StrEnum):
    """Stored in inventories, and recognised there as the tool's: never reword one."""

    STATUS = "a status code"
    EXIT = "a process exit code"
    ERROR = "an error code"
    PORT = "a network port"
    VERSION = "a version number"
    FLAG = "a flag or bit mask"
    CONVERSION = "a unit conversion"
    FORMAT = "a size fixed by a format"
    CODE = "a code that names something"
    POSITION = "a position or a rank"
    LAYOUT = "a size in a layout"
    PRICE = "a price"
    MATHEMATICS = "a mathematical constant"


_BY_LAST_WORD = {
    word: reason
    for reason, names in words.HARMLESS_ENDINGS.items()
    for word in names
}  # fmt: skip
_BY_FIRST_WORD = {
    word: reason
    for reason, names in words.HARMLESS_BEGINNINGS.items()
    for word in names
}  # fmt: skip
_STATUS_WORDS = frozenset({"http", "status"})


def reasons(constants: Sequence[tuple[str, Value]]) -> list[str]:
    """Judge the constants of one module or class together, in their order. "" is a limit."""
    families = Counter(words_of(name)[:1] for name, _ in constants if not is_limit(name))
    in_runs = _in_runs(constants)
    return [
        _reason(name, value, families[words_of(name)[:1]] > 1, index in in_runs)
        for index, (name, value) in enumerate(constants)
    ]


def _reason(name: str, value: Value, in_family: bool, in_run: bool) -> str:
    found = words_of(name)
    if not found:
        return ""
    if is_conversion(name) and (len(found) == 1 or not says(name, words.BOUNDS)):
        return Reason.CONVERSION
    if is_limit(name):
        return _code_with_limit_word(name, value, in_family, in_run)
    if says(name, _STATUS_WORDS) and value.number in HTTP_STATUSES:
        return Reason.STATUS
    # Excluding a limit is the costly mistake, so a limit word yields only to a clear ending.
    is_clearly_not = ends_in(name, words.OUTCOMES | words.NEVER_LIMITS | {"number", "sqlstate"})
    if says(name, words.BOUNDS | words.POLICIES | {"bounded"}) and not is_clearly_not:
        return ""
    if "per" in found and says(name, words.HARMLESS_ENDINGS["PRICE"]):
        return Reason.PRICE
    if ends_in(name, words.MEASURES | words.SIZE_UNITS | {"bits"}):
        return Reason.FORMAT if says(name, words.FORMATS) else ""
    if "exit" in found or found[0] == "ex":
        return Reason.EXIT
    if reason := _BY_LAST_WORD.get(found[-1]) or _BY_FIRST_WORD.get(found[0]):
        return Reason[reason]
    if says(name, words.TIMES):
        return ""
    if not value.is_decimal or _is_bitwise(value):
        return Reason.FLAG
    return Reason.CODE if in_run else ""


def _code_with_limit_word(name: str, value: Value, in_family: bool, in_run: bool) -> str:
    """``EXIT_TIMEOUT = 124`` beside other exit codes is one. Alone, it may be a timeout."""
    found = words_of(name)
    number = value.number
    if number is None or number.denominator != 1:
        return ""
    if value.number in HTTP_STATUSES and (
        str(number) in found or _names_its_status(found, int(number))
    ):
        return Reason.STATUS
    if ends_in(name, words.UNIT_SUFFIXES) or says(name, frozenset({"max", "min"})):
        return ""
    if in_family and found[0] == "exit" and number <= _LARGEST_EXIT_CODE and is_bound(name):
        return Reason.EXIT
    if in_family and in_run and found[0] in _BY_FIRST_WORD:
        return Reason[_BY_FIRST_WORD[found[0]]]
    return ""


def _names_its_status(found: tuple[str, ...], number: int) -> bool:
    timeouts = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.GATEWAY_TIMEOUT)
    if "timeout" in found:
        return number in timeouts
    return number == HTTPStatus.TOO_MANY_REQUESTS


def _is_bitwise(value: Value) -> bool:
    expression = value.expression
    if not isinstance(expression, Binary):
        return False
    is_one_bit = expression.operator == "<<" and next(leaves(expression)) == Number("1")
    return is_one_bit or expression.operator in "|&^"


def _in_runs(constants: Sequence[tuple[str, Value]]) -> set[int]:
    """The constants that count by one, or double from one, as enumerations do.

    Limits can be 1, 2 and 3 by chance, so a run needs a zero, a fourth or a shared first word too.
    """
    numbers = [value.number for _, value in constants]
    found: set[int] = set()
    for start in range(len(numbers) - _RUN + 1):
        first, second, third = numbers[start : start + _RUN]
        if first is None or second is None or third is None:
            continue
        counts = second - first == third - second and abs(second - first) == 1
        doubles = (first == 1 or start in found) and (second, third) == (2 * first, 4 * first)
        prefixes = {words_of(name)[:1] for name, _ in constants[start : start + _RUN]}
        goes_on = numbers[start + _RUN : start + _RUN + 1] == [2 * third - second]
        if (counts or doubles) and (len(prefixes) == 1 or first == 0 or goes_on or start in found):
            found.update(range(start, start + _RUN))
    return found
