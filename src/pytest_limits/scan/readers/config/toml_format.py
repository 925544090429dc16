"""TOML."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import tomli

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import (
    MAX_NESTING,
    TOO_DEEP,
    Budget,
    InvalidSyntaxError,
    KeyValues,
    Node,
    Role,
    Setting,
    settings_in,
)
from pytest_limits.scan.readers.config.templating import FILLER, masked
from pytest_limits.scan.readers.texts import Scalar
from pytest_limits.toml_statements import STRING, statements

_ENTRY = re.compile(r'(?m)^\[limits\."[^"\n]+:[^"\n]+"\]')
_SUBSTITUTION = re.compile(rf"({STRING}|#.*)|\$\{{[^{{}}\n]*+\}}|\$\w+|{FILLER}+")
# A comment, a key with its equals sign, or a value.
_TOKEN = re.compile(
    rf"#.*|(?:(?:{STRING}|[\w.-])[ \t]*+)++=|(?P<value>{STRING}|[\w.:+-]++(?: \d\d:[\w.:+-]++)?)"
)


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    """A file that is valid as it stands is no template, whatever braces its strings hold."""
    with suppress(SourceError):
        return _settings(file, file.text, budget)
    # A row of digits is valid wherever a template would give a key or a value.
    filled = _SUBSTITUTION.sub(lambda found: found[1] or "1" * len(found[0]), masked(file.text))
    return _settings(file, filled, budget)


def _settings(file: Scalar, text: str, budget: Budget) -> Iterator[Setting]:
    if type(_loaded(text).get("format")) is int and _ENTRY.search(text):
        return iter([Setting((), [file], Role.PROSE)])  # An inventory, under another name.

    def node(value: Any, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise SourceError(TOO_DEEP, 1)
        if isinstance(value, dict):
            return KeyValues([(key, node(inner, depth + 1)) for key, inner in value.items()])
        if isinstance(value, list):
            return [node(item, depth + 1) for item in value]
        return file.piece(*map(int, value.split(":"))).unquoted()

    return settings_in([node(_loaded("".join(_with_places(text))), 0)], budget)


def _loaded(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        cause = (
            error.msg.partition(" (")[0].partition(" '")[0].lower()
        )  # Less any text of the file.
        raise InvalidSyntaxError(f"not valid TOML: {cause}", error.lineno) from None
    except (RecursionError, ValueError):
        raise SourceError(f"{TOO_DEEP}, or holds a number too long to read") from None


def _with_places(text: str) -> Iterator[str]:
    """tomli gives no positions, so each value becomes ``"START:END"``."""
    start = done = 0
    for statement in statements(text):
        first, last = statement.value_span if statement.kind == "pair" else (0, 0)
        for token in _TOKEN.finditer(text, start + first, start + last):
            if token["value"]:
                yield f'{text[done : token.start()]}"{token.start()}:{token.end()}"'
                done = token.end()
        start += len(statement.text)
    yield text[done:]
