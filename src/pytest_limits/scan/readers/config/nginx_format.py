"""nginx's configuration. No ``include`` is followed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, Keys, keys_from
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.spans import Scalar

_SIGN = re.compile(
    r"(?m)^[ \t]*(?:(?:http|server|events|stream)\s*\{"
    r"|(?:location|upstream|map)\s+[^\s=]*(?:= /)?[^\n=]*\{"
    r"|[a-z]+_[a-z_]+[ \t]+[^\s=:][^\n]*;\s*(?:#|$))"
)
_TOKEN = re.compile(
    r"""\#[^\n]*|"(?:[^"\\]|\\[\s\S])*+"|'(?:[^'\\]|\\[\s\S])*+'|[{};]"""
    r"""|(?:\$\{[^{}\n]*\}|\\.|[^\s{};])++"""
)
_HOLDS_NO_DIRECTIVES = re.compile(r"\A(?:map|geo|types)\Z|_lua")
# A line that holds only ${NAME} is filled in before nginx reads it.
_INSERTED = re.compile(r"(?m)^[ \t]*\$\{?\w+\}?[ \t]*$")


@dataclass
class Directive:
    name: str
    line: int
    arguments: list[Scalar]
    block: list[Directive] = field(default_factory=list)


def is_nginx(text: str) -> bool:
    """A ``.conf`` file can be for any program."""
    return _SIGN.search(text) is not None


def parse(text: str) -> list[Directive]:
    open_blocks = [Directive("", 1, [])]
    plain = without_actions(text)
    # Each branch of a template may open the same block, and Lua has no semicolons.
    is_strict = plain == text and "_lua" not in text
    for words, end in _statements(_INSERTED.sub("", plain)):
        if end.text == "}":
            if is_strict and (words or not open_blocks[1:]):
                raise SourceError("nginx does not expect this }", end.line)
            del open_blocks[max(1, len(open_blocks) - 1) :]
        elif end.text:
            name, *arguments = words or [Scalar("", end.line)]
            open_blocks[-1].block.append(directive := Directive(name.text, name.line, arguments))
            if end.text == "{":
                open_blocks.append(directive)
        elif is_strict and (unfinished := words[:1] or open_blocks[1:]):
            raise SourceError("this lacks its ; or its }", unfinished[-1].line)
        if len(open_blocks) > MAX_NESTING:
            raise SourceError(TOO_DEEP, end.line)
    return open_blocks[0].block


def _statements(text: str) -> Iterator[tuple[list[Scalar], Scalar]]:
    """Each run of words, and the ``;``, ``{`` or ``}`` that ends it. The last end has no text."""
    words: list[Scalar] = []
    for token in Scalar(text, 1).pieces(_TOKEN):
        if token.text in ("{", "}", ";"):
            yield words, token
            words = []
        elif token.text[0] != "#":
            words.append(Scalar(token.text.strip("\"'"), token.line, token.column))
    yield words, Scalar("", 0)


def walk(block: list[Directive], keys: Keys = ()) -> Iterator[tuple[Keys, Directive]]:
    """Each directive, after the keys of the blocks around it."""
    alike = Counter(_keys_of(directive) for directive in block if directive.block)
    for directive in block:
        yield keys, directive
        if directive.block and not _HOLDS_NO_DIRECTIVES.search(directive.name):
            own = _keys_of(directive)
            own = _longer_keys_of(directive) if alike[own] > 1 else own
            yield from walk(directive.block, (*keys, *own))


def _keys_of(directive: Directive) -> Keys:
    """``location /api/`` gives location and api."""
    label = directive.arguments[-1].text if directive.arguments and directive.name != "if" else ""
    return keys_from(directive.name, label)


def _longer_keys_of(directive: Directive) -> Keys:
    """What tells it from a block with the same keys, such as ``location = /api``."""
    if directive.name == "server":
        given = reversed(directive.block)
        first = {inner.name: inner.arguments[0].text for inner in given if inner.arguments}
        return keys_from("server", first.get("server_name", ""), first.get("listen", ""))
    if directive.name == "location":
        label = re.sub(r"\W", "_", " ".join(argument.text for argument in directive.arguments))
        return tuple(filter(None, ["location", label]))
    return _keys_of(directive)
