"""JSON, with or without comments and trailing commas."""

import json
import re
from typing import Any

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import Scalar, blank

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_TOKEN = re.compile(
    _STRING + r"|-?\d[\d.eE+-]*|\$\{[^{}\n]*\}|\b(?:_|null)\b|[\n\[\]{}]|,(?=\s*[\]}])"
)


def parse(text: str) -> list[Node]:
    """``json`` gives no positions, so each string and number becomes ``"LINE:COLUMN:text"``."""
    line, line_start, depth = 1, 0, 0

    def with_line(match: re.Match[str]) -> str:
        nonlocal line, line_start, depth
        token = match[0]
        if token == "\n":
            line, line_start = line + 1, match.end()
        elif token in "[]{}":
            depth += 1 if token in "[{" else -1
            if depth > MAX_NESTING:
                raise SourceError(TOO_DEEP, line)
        elif token == ",":
            return ""
        else:
            rest = token[1:] if token[0] == '"' else f'{token}"'
            return f'"{line}:{match.start() - line_start}:{rest}'
        return token

    plain = _COMMENT.sub(lambda match: match[1] or blank(match), without_actions(text))
    if not plain.strip():
        return []
    try:
        return [_node(json.loads(_TOKEN.sub(with_line, plain), object_pairs_hook=tuple))]
    except json.JSONDecodeError as error:
        raise SourceError("not valid JSON", error.lineno) from None


def _node(value: Any) -> Node:
    if isinstance(value, tuple):
        return KeyValues([(key.split(":", 2)[2], _node(inner)) for key, inner in value])
    if isinstance(value, str):
        line, column, text = value.split(":", 2)
        return Scalar(text, int(line), int(column))
    return list(map(_node, value)) if isinstance(value, list) else []
