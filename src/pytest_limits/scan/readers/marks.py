"""The NOT_A_LIMIT comment, as every language writes it."""

import re

from pytest_limits.figures.shapes import Shape
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.readers.language import TYPESCRIPT

MARKER = "NOT_A_LIMIT"
_OPENING = r"(?:(?<!\S)(?:#|//)|^\s*/?\*)[ \t*]*"
_COMMENT = re.compile(rf"{_OPENING}{MARKER}(?:\s*:|\s+-+\s|\s*$|(?=\s*\*/))(.*)", re.M)
_PRAGMA = "# ?(?:noqa|nosec|type:|pragma:|fmt:|pylint:|pyright:)"
_AFTER_REASON = re.compile(rf"(?:\*/|(?:^|\s){_PRAGMA}).*")
_SYNTAX = {
    "json": "",
    "prisma": "// {}",
    "html": "<!-- {} -->",
    "component": "<!-- {} -->",
    "template": "{{# {} #}}",
}


def reason_in(comment: str) -> str | None:
    """The reason that a comment gives, or None if it is no NOT_A_LIMIT comment."""
    match = _COMMENT.search(comment)
    return _AFTER_REASON.sub("", match[1]).strip() if match else None


def comment_for(path: str, shape: Shape, reason: str) -> str:
    """A NOT_A_LIMIT comment in a file's own syntax. Empty for JSON, which may allow none."""
    format = format_of(path)
    is_script = format in TYPESCRIPT.formats or (format == "component" and shape != "markup")
    syntax = "// {}" if is_script else _SYNTAX.get(format, "# {}")
    return syntax.format(f"{MARKER}: {reason}")
