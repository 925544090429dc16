"""JSON, with or without comments and trailing commas."""

from __future__ import annotations

import json
import re
from typing import Any

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, Node, Scalar, Table
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import blank

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)")
_TOKEN = re.compile(
    rf"{_STRING}|-?\d[\d.eE+-]*|\$\{{[^{{}}\n]*\}}|\b_\b|[\n\[\]{{}}]|,(?=\s*[\]}}])"
)


def parse(text: str) -> list[Node]:
    """``json`` gives no positions, so each string and number is first made ``"LINE:text"``."""
    line, depth = 1, 0

    def with_line(found: re.Match[str]) -> str:
        nonlocal line, depth
        token = found[0]
        line += token == "\n"
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_NESTING:
            raise SourceError(TOO_DEEP, line)
        if token in "\n[]{},":
            return token.strip(",")
        return f'"{line}:{token[1:]}' if token[0] == '"' else f'"{line}:{token}"'

    plain = _COMMENT.sub(lambda found: found[1] or blank(found), without_actions(text))
    if not plain.strip():
        return []
    try:
        return [_node(json.loads(_TOKEN.sub(with_line, plain), object_pairs_hook=tuple))]
    except json.JSONDecodeError as error:
        raise SourceError("not valid JSON", error.lineno) from None


def _node(value: Any) -> Node:
    if isinstance(value, tuple):
        return Table([(key.partition(":")[2], _node(each)) for key, each in value])
    if isinstance(value, str):
        line, _, text = value.partition(":")
        return Scalar(text, int(line))
    return list(map(_node, value)) if isinstance(value, list) else []
