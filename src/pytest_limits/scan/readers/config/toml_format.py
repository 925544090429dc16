"""TOML."""

import re
from collections.abc import Iterator
from typing import Any

import tomli

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import Scalar
from pytest_limits.toml_statements import STRING, Key, statements

_ENTRY = re.compile(r'(?m)^\[limits\."[^"]+:[^"]+"\]')
# A comment, a key with its equals sign, or a value.
_TOKEN = re.compile(rf"#.*|(?:(?:{STRING}|[\w.-])[ \t]*)++=|(?P<value>{STRING}|[\w.:+-]+)")
# `+5`, `0x10` and `1_000`, which tomli gives as 5, 16 and 1000.
_RESPELLED = re.compile(r"\+\d|0[xob]|-?\d+_")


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
    by_key = {statement.key: statement for statement in statements(text)}

    def node(value: Any, key: Key, line: int, tokens: Iterator[re.Match[str]]) -> Node:
        """``tokens`` are the values that the statement around it has left, in their order."""
        if statement := by_key.get(key):
            line = statement.line
            tokens = (token for token in _TOKEN.finditer(statement.text) if token["value"])
        if len(key) > MAX_NESTING:
            raise SourceError(TOO_DEEP, line)
        if isinstance(value, dict):
            pairs = [(name, node(value[name], (*key, name), line, tokens)) for name in value]
            return KeyValues(pairs)
        if isinstance(value, list):
            items = enumerate(value)
            return [node(item, (*key, str(index)), line, tokens) for index, item in items]
        if not (token := next(tokens, None)):
            return Scalar(str(value), line)
        written = token[0] if _RESPELLED.match(token[0]) else ""
        return Scalar(str(value), line, token.start(), written)

    return [node(data, (), 1, iter(()))]
