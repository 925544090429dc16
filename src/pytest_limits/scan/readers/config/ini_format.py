"""INI, as uWSGI, supervisor, systemd, MySQL and PHP write it."""

import configparser
import re
from collections.abc import Iterator

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.spans import Scalar

_PAIR_OR_SECTION = re.compile(r"\s*(?:[A-Za-z_][\w.-]*\s*=|\[)")
_ALONE = re.compile(r"[^\s\[=:][^=:]*")
_SPACED = re.compile(r"\s*([a-z][\w.-]*(?: +[a-z][\w.-]*)?) +(\d\w*)\s*")
_NO_SECTION = "."


def parse(text: str) -> list[Node]:
    """``configparser`` gives no lines and drops repeated keys, so each key gets its line."""
    line = 0

    def lines() -> Iterator[str]:
        nonlocal line
        yield f"[{_NO_SECTION}]"
        for written in without_actions(text).split("\n"):
            line += 1
            yield _as_ini(written)

    parser = configparser.RawConfigParser(
        strict=False, inline_comment_prefixes=("#", ";"), default_section="\n"
    )
    parser.optionxform = lambda optionstr: f"{line}:{optionstr}"  # type: ignore[method-assign]
    try:
        parser.read_file(lines())
    except configparser.ParsingError as error:
        raise SourceError("not valid INI", error.errors[0][0] - 1) from None
    return [KeyValues([(name, _table(parser.items(name))) for name in parser.sections()])]


def _as_ini(line: str) -> str:
    if _PAIR_OR_SECTION.match(line):
        return line.lstrip()
    if words := _SPACED.fullmatch(line):
        return f"{words[1]}={words[2]}"  # HAProxy's `timeout client 50s`.
    # `maxmemory 100mb`, or a switch such as `master`.
    return f"{line} ".replace(" ", "=", 1) if _ALONE.fullmatch(line) else line


def _table(items: list[tuple[str, str]]) -> KeyValues:
    pairs: list[tuple[str, Node]] = []
    for numbered_key, value in items:
        line, _, key = numbered_key.partition(":")
        pairs.append((key, Scalar(value, int(line), len(key))))
    return KeyValues(pairs)
