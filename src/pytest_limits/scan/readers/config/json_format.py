"""JSON, with or without comments and trailing commas, and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.comments import without_comments
from pytest_limits.scan.readers.config.settings import (
    MAX_NESTING,
    TOO_DEEP,
    Budget,
    InvalidSyntaxError,
    KeyValues,
    Node,
    Setting,
    settings_in,
)
from pytest_limits.scan.readers.config.templating import FILLER, masked
from pytest_limits.scan.readers.texts import Scalar, line_at

_TOKEN = re.compile(rf"""(?x)
      "(?:[^"\\\n]|\\.)*+(?P<closed>")? | (?P<bracket>[\[\]{{}}]) | (?P<comma>,)(?=\s*+[\]}}])
    | \bnull\b | -?\d[\d.eE+-]*+ | (?:\$\{{(?:[^{{}}\n]|\{{[^{{}}\n]*+\}})*+\}}|\$\w++|{FILLER})++
""")
_GAP = re.compile(r"\s*")


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    return settings_in(documents_in(file), budget)


def documents_in(file: Scalar) -> list[Node]:
    """A file that is valid as it stands is no template, whatever braces its strings hold."""
    with suppress(SourceError):
        return _documents(file, file.text)
    return _documents(file, masked(file.text))


def _documents(file: Scalar, text: str) -> list[Node]:
    """``json`` gives no positions, so each string and number becomes ``"START:END"``."""
    depth = 0

    def place_of(token: re.Match[str]) -> str:
        nonlocal depth
        if token["bracket"]:
            depth += 1 if token[0] in "[{" else -1
            if depth > MAX_NESTING:
                raise SourceError(TOO_DEEP, line_at(text, token.start()))
        if token["bracket"] or token["comma"] or (token[0][0] == '"' and not token["closed"]):
            return "" if token["comma"] else token[0]
        return f'"{token.start()}:{token.end()}"'

    def piece_at(place: str) -> Scalar:
        return file.piece(*map(int, place.split(":"))).unquoted()

    def node(value: Any) -> Node:
        if isinstance(value, tuple):
            return KeyValues([(masked(piece_at(key).text), node(inner)) for key, inner in value])
        if isinstance(value, list):
            return list(map(node, value))
        return piece_at(value) if isinstance(value, str) else []

    places = _TOKEN.sub(place_of, without_comments(Scalar(text), "json").text)
    decoder, documents, end = json.JSONDecoder(object_pairs_hook=tuple), [], 0
    while (gap := _GAP.match(places, end)) and gap.end() < len(places):
        try:
            value, end = decoder.raw_decode(places, gap.end())
        except json.JSONDecodeError as error:
            cause = error.msg.lower().removesuffix(" at")
            raise InvalidSyntaxError(f"not valid JSON: {cause}", error.lineno) from None
        documents.append(node(value))
    return documents
