"""TOML."""

from __future__ import annotations

import re
from typing import Any

import tomli

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, Node, Scalar, Table
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.toml_statements import Key, statements

_ENTRY = re.compile(r'(?m)^\[limits\."[^"]+:[^"]+"\]')


def parse(text: str) -> list[Node]:
    text = re.sub(r"(?m)= *_ *$", '= ""', without_actions(text))
    try:
        data = tomli.loads(text, parse_float=str)
    except tomli.TOMLDecodeError as error:
        raise SourceError("not valid TOML", error.lineno) from None
    except (RecursionError, ValueError):
        raise SourceError(f"{TOO_DEEP}, or holds a number too long to read") from None
    if type(data.get("format")) is int and _ENTRY.search(text):
        return []  # An inventory, under another name.
    lines = {each.key: each.line for each in statements(text)}

    def node(value: Any, key: Key, line: int) -> Node:
        line = lines.get(key, line)
        if len(key) > MAX_NESTING:
            raise SourceError(TOO_DEEP, line)
        if isinstance(value, dict):
            return Table([(name, node(at, (*key, name), line)) for name, at in value.items()])
        if isinstance(value, list):
            return [node(each, (*key, str(at)), line) for at, each in enumerate(value)]
        return Scalar(str(value), line)

    return [node(data, (), 1)]
