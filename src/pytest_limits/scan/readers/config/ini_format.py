"""INI, as uWSGI, supervisor, systemd, MySQL and PHP write it."""

import re
from collections.abc import Iterator
from configparser import ParsingError, RawConfigParser

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import Scalar

_PAIR_OR_SECTION = re.compile(r"\s*(?:[A-Za-z_][\w.-]*\s*=|\[)")
_ALONE = re.compile(r"[^\s\[=:][^=:]*")
_SPACED = re.compile(r"\s*([a-z][\w.-]*(?: +[a-z][\w.-]*)?) +(\d\w*)\s*")


def parse(text: str) -> list[Node]:
    """``configparser`` gives no lines and drops repeated keys, so each key gets its line."""
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        yield "[.]"  # For the keys that stand in no section.
        for written in without_actions(text).split("\n"):
            line += 1
            yield _as_ini(written)

    parser = RawConfigParser(strict=False, inline_comment_prefixes=("#", ";"), default_section="\n")
    parser.optionxform = lambda optionstr: f"{line}:{optionstr}"  # type: ignore[method-assign]
    try:
        parser.read_file(lines())
    except ParsingError as error:
        raise SourceError("not valid INI", error.errors[0][0] - 1) from None
    tables = [(name, [_pair(*item) for item in parser.items(name)]) for name in parser.sections()]
    return [KeyValues([(name, KeyValues(pairs)) for name, pairs in tables])]


def _as_ini(line: str) -> str:
    if _PAIR_OR_SECTION.match(line):
        return line.lstrip()
    if words := _SPACED.fullmatch(line):
        return f"{words[1]}={words[2]}"  # HAProxy's `timeout client 50s`.
    # `maxmemory 100mb`, or a switch such as `master`.
    return f"{line} ".replace(" ", "=", 1) if _ALONE.fullmatch(line) else line


def _pair(numbered_key: str, value: str) -> tuple[str, Node]:
    line, _, key = numbered_key.partition(":")
    return key, Scalar(value, int(line), len(key))
