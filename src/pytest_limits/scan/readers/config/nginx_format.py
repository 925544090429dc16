"""nginx's configuration. No ``include`` is followed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.spans import Scalar
from pytest_limits.scan.readers.texts import name_in

_SIGN = re.compile(
    r"(?m)^[ \t]*(?:(?:http|server|events|stream)\s*\{"
    r"|(?:location|upstream|map)\s+[^\s=]*(?:= /)?[^\n=]*\{"
    r"|[a-z]+_[a-z_]+[ \t]+[^\s=:][^\n]*;\s*(?:#|$))"
)
_TOKEN = re.compile(
    r"""\#[^\n]*|"(?:[^"\\]|\\[\s\S])*+"|'(?:[^'\\]|\\[\s\S])*+'|[{};]"""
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
    plain = without_actions(text)
    # Each branch of a template may open the same block, and Lua has no semicolons.
    is_strict = plain == text and "_lua" not in text
    for token, line, column, _ in Scalar(_INSERTED.sub("", plain), 1).pieces(_TOKEN):
        if token in "{;":
            name = words[0] if words else Scalar("", line)
            open_blocks[-1].block.append(directive := Directive(name.text, name.line, words[1:]))
            if token == "{":
                open_blocks.append(directive)
            words = []
        elif token == "}":
            if is_strict and (words or not open_blocks[1:]):
                raise SourceError("nginx does not expect this }", line)
            del open_blocks[max(1, len(open_blocks) - 1) :]
            words = []
        elif token[0] != "#":
            words.append(Scalar(token.strip("\"'"), line, column))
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
    blocks = Counter(_keys_of(each, is_ambiguous=False) for each in block if each.block)
    for each in block:
        yield keys, each
        if each.block and each.name not in ("map", "geo", "types") and "_lua" not in each.name:
            own = _keys_of(each, is_ambiguous=blocks[_keys_of(each, is_ambiguous=False)] > 1)
            yield from walk(each.block, (*keys, *own))


def _keys_of(directive: Directive, *, is_ambiguous: bool) -> tuple[str, ...]:
    """``location /api/`` gives location and api. More is spelled only where two would be alike."""
    labels = [name_in(each.text) for each in directive.arguments[-1:] if directive.name != "if"]
    if is_ambiguous and directive.name == "server":
        first = {at.name: at.arguments[0] for at in reversed(directive.block) if at.arguments}
        labels = [name_in(first[each].text) for each in ("server_name", "listen") if each in first]
    elif is_ambiguous and directive.name == "location":
        labels = [re.sub(r"\W", "_", " ".join(each.text for each in directive.arguments))]
    return tuple(filter(None, [name_in(directive.name), *labels]))
