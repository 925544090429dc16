"""nginx's configuration. No ``include`` is followed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_limits.errors import SourceError
from pytest_limits.readers.config.settings import MAX_NESTING, TOO_DEEP, Scalar
from pytest_limits.readers.config.templating import without_actions
from pytest_limits.readers.texts import name_in

_SIGN = re.compile(
    r"(?m)^\s*(?:(?:http|server|events|stream)\s*\{"
    r"|(?:location|upstream|map)\s+[^\s=]*(?:= /)?[^\n=]*\{"
    r"|[a-z]+_[a-z_]+\s+[^\s=:][^\n]*;\s*(?:#|$))"
)
_TOKEN = re.compile(
    r"""\#[^\n]*|"(?:[^"\\]|\\[\s\S])*+"|'(?:[^'\\]|\\[\s\S])*+'|[{};\n]"""
    r"""|(?:\$\{[^{}\n]*\}|\\.|[^\s{};])++"""
)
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
    words: list[Scalar] = []
    line = 1
    plain = without_actions(text)
    # Each branch of a template may open the same block, and Lua has no semicolons.
    is_strict = plain == text and "_lua" not in text
    for token in _TOKEN.findall(_INSERTED.sub("", plain)):
        if token in "{;":
            name = words[0] if words else Scalar("", line)
            open_blocks[-1].block.append(directive := Directive(*name, words[1:]))
            open_blocks += [directive] * (token == "{")
            words = []
        elif token == "}":
            if is_strict and (words or not open_blocks[1:]):
                raise SourceError("nginx does not expect this }", line)
            del open_blocks[max(1, len(open_blocks) - 1) :]
            words = []
        elif token[0] not in "#\n":
            words.append(Scalar(token.strip("\"'"), line))
        line += token.count("\n")
        if len(open_blocks) > MAX_NESTING:
            raise SourceError(TOO_DEEP, line)
    if is_strict and (words or open_blocks[1:]):
        unfinished = words[0].line if words else open_blocks[-1].line
        raise SourceError("this lacks its ; or its }", unfinished)
    return open_blocks[0].block


def walk(
    block: list[Directive], keys: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Directive]]:
    """Each directive, after the keys of the blocks around it."""
    has_several_servers = sum(each.name == "server" and bool(each.block) for each in block) > 1
    for each in block:
        yield keys, each
        if each.block and each.name not in ("map", "geo", "types") and "_lua" not in each.name:
            yield from walk(each.block, (*keys, *keys_of(each, has_several_servers)))


def keys_of(directive: Directive, has_several_servers: bool) -> list[str]:
    """``location /api/`` gives location and api. Servers go by name and port where they must."""
    labels = directive.arguments[-1:] if directive.name != "if" else []
    if directive.name == "server" and has_several_servers:
        for wanted in ("server_name", "listen"):
            labels += [
                at.arguments[0] for at in directive.block if at.name == wanted and at.arguments
            ][:1]
    return list(filter(None, map(name_in, [directive.name, *(each.text for each in labels)])))
