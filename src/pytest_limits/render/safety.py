"""Keep text from source files and reasons from driving a terminal or a CI runner."""

import re

# Control characters, line separators, bidirectional overrides and lone surrogates.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# GitHub obeys "::" at the start of a line. It, Azure and TeamCity obey "##word[" anywhere.
_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##\w*\[", re.MULTILINE)


def printable(text: str) -> str:
    """The escapes are valid in TOML and JSON strings, so escaped text can still be pasted."""
    text = _CONTROL.sub(lambda control: _escaped(control[0]), text)
    return _COMMAND.sub(lambda start: start[0][:-1] + _escaped(start[0][-1]), text)


def _escaped(character: str) -> str:
    return f"\\u{ord(character):04x}"


def one_line(text: str) -> str:
    return " ".join(text.split("\n"))


def error_text(message: str) -> str:
    return printable("\n".join(f"error: {line}" for line in message.split("\n")))
