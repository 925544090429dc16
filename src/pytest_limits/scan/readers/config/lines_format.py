"""Lines of a key and a value, nested by their sections and their indentation.

That is how INI, systemd, Apache, HAProxy, Redis and HOCON are written. It is also the last resort
for any other text, so it refuses nothing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_limits.figures.keys import Keys, Label
from pytest_limits.figures.secrets import names_a_secret
from pytest_limits.scan.readers.config.comments import without_comments
from pytest_limits.scan.readers.config.settings import MAX_NESTING, Budget, Role, Setting, clipped
from pytest_limits.scan.readers.config.templating import FILLER, masked
from pytest_limits.scan.readers.texts import Scalar

# A backslash at its end joins the next line to it.
_LINE = re.compile(r"(?m)^(?=[ \t]*+\S)(?:[^\n\\]|\\[\s\S]?)++")
SECTION = re.compile(r"\[++([^\[\]]++)\]++$")
_NAME = rf"[A-Za-z_@{FILLER}][\w.@/\[\]{FILLER}-]*+"
_PAIR = re.compile(
    rf"""(?:- +|export +|\$)?["']?(?P<key>{_NAME}(?:(?: [A-Za-z][\w.-]*+){{1,3}}+(?= *=))?)["']?"""
    r"[ \t]*+(?:[:+?]?=>?|:(?!//))"
)
# `maxmemory 100mb`, `timeout client 50s` or `<Location /api>`.
_SPACED = re.compile(
    rf"<?(?P<key>{_NAME}(?: ++[A-Za-z][A-Za-z_.-]*+(?= ++[0-9]\w*+(?![.:]\d++[.:])))?)(?=[\s{{>]|$)"
)
_LABEL = re.compile(r"""\s*+["']?([^\s"'{>]*+)""")


class _Block(NamedTuple):
    indentation: int
    keys: Keys
    holds_pairs: bool
    """If not, it has a value of its own, which the lines below it can only go on with."""


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    code = without_comments(file, "text")
    blocks = [_Block(-1, (), holds_pairs=True)]
    for found in _LINE.finditer(masked(code.text)):
        budget.spend(1)
        line = Scalar(found[0], found.start()).stripped()
        indentation = line.start - found.start()
        if section := SECTION.match(line.text):
            blocks = [_Block(-1, (section[1],), holds_pairs=True)]
            continue
        pair = _PAIR.match(line.text)
        while blocks[-1].indentation >= indentation or (pair and not blocks[-1].holds_pairs):
            blocks.pop()
        keys, named = blocks[-1].keys, pair or (blocks[-1].holds_pairs and _SPACED.match(line.text))
        if not named:
            yield Setting(keys, [code.piece(line.start, line.end)], _role_below(blocks[-1]))
            continue
        keys, rest = (*keys, *clipped((named["key"],))), line.text[named.end() :]
        value = code.piece(line.start + named.end(), line.end).stripped(" \t;,")
        yield Setting(keys, [value])
        if len(blocks) < MAX_NESTING:
            is_open = not pair or rest.rstrip()[-1:] in ("", "{", "[", ",", "|", ">")
            blocks.append(
                _Block(indentation, keys if pair else (*keys, _label(keys, rest)), is_open)
            )


def _role_below(block: _Block) -> Role:
    return Role.TEXT if block.holds_pairs else Role.VALUE


def _label(keys: Keys, rest: str) -> Label:
    """The ``web`` of ``backend web``, but not what follows ``requirepass``."""
    word = _LABEL.match(rest)
    return Label(word[1] if word and not names_a_secret(keys[-1]) else "")
