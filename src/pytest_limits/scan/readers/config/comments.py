"""The comments of each format of configuration."""

import re
from collections.abc import Iterator

from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.readers.texts import Scalar, blank

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|(?<!\w)'[^'\n]*+'"""
_HASH = r"(?<![^\s;])#.*"
_SLASHES = r"(?<!:)//.*|(?<![\w*])/\*(?:(?!\*/)[\s\S])*+(?:\*/)?"
_OF_LINES = rf"{_HASH}|(?<!\S)(?:;|//(?!\w+/)).*"
_BY_FORMAT = {
    "json": _SLASHES, "prisma": _SLASHES, "toml": "#.*", "terraform": f"#.*|{_SLASHES}",
    "hcl": f"#.*|{_SLASHES}", "ini": _OF_LINES, "conf": _OF_LINES, "text": _OF_LINES,
}  # fmt: skip
# A file can hold another of any format, so a NOT_A_LIMIT comment can be of any kind.
_OF_ANY_FORMAT = re.compile(rf"{_STRING}|(?<![^\s;,])(?:#|//|/\*|;(?=\s?NOT))(.*)")
NO_CODE = re.compile(r"#|//|/\*|;|$")


def without_comments(file: Scalar, format: str) -> Scalar:
    pattern = re.compile(f"({_STRING})|{_BY_FORMAT.get(format, _HASH)}")
    return file._replace(text=pattern.sub(lambda found: found[1] or blank(found), file.text))


def marking_comments(file: Scalar) -> Iterator[Scalar]:
    for found in _OF_ANY_FORMAT.finditer(file.text) if MARKER in file.text else ():
        if MARKER in (found[1] or ""):
            yield file.piece(*found.span(1))
