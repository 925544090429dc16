"""The flags of a command, as in ``gunicorn --timeout 120``. It is split, and never run."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from pytest_limits.scan.libraries.table import long_flags
from pytest_limits.scan.readers.texts import Scalar

_WORD = re.compile(r"""(?<!\S)\#[^\n]*|(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s"',\[\]])++""")
_QUOTES = str.maketrans("", "", "\"'")
_FLAG = re.compile(r"(--[A-Za-z][\w.-]*|-Xm[sx](?=\d)|-[A-Za-z])(?:=?(.+))?")
_OPTION = re.compile(r"([a-z][\w.]*)=(.+)")
_SEPARATORS = ("&&", "||", "|", ";")


def words_in(command: Scalar) -> list[Scalar]:
    """Of a shell's command line, or of a JSON list."""
    words = (word for word in command.pieces(_WORD) if word.text[0] != "#" and word.text != "\\")
    return [Scalar(text.translate(_QUOTES), line, column) for text, line, column, _ in words]


def programs_in(arguments: list[Scalar]) -> Iterator[list[Scalar]]:
    """Each program's words. They are split twice, to get inside the quotes of ``sh -c "a b"``."""
    program: list[Scalar] = []
    split_once = chain.from_iterable(map(words_in, arguments))
    for word in chain.from_iterable(map(words_in, split_once)):
        if word.text not in _SEPARATORS:
            program.append(word._replace(text=word.text.removesuffix(";")))
        if word.text in _SEPARATORS or word.text.endswith(";"):
            yield program
            program = []
    yield program


def flags_in(words: list[Scalar]) -> Iterator[tuple[str, Scalar]]:
    """Each flag, in its long form if that is known, with the word that may be its value."""
    long_forms: dict[str, str] = {}
    for word, following in pairwise([*words, Scalar("", 0)]):
        long_forms = long_flags(word.text.rpartition("/")[2]) or long_forms
        if flag := _FLAG.fullmatch(word.text):
            value = word.piece(flag.start(2)) if flag[2] else following
            # PostgreSQL's `-c max_connections=200`.
            if option := _OPTION.fullmatch(value.text):
                yield option[1], value.piece(option.start(2))
            else:
                yield long_forms.get(flag[1], flag[1]), value
