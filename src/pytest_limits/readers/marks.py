"""The NOT_A_LIMIT comment, as every language writes it."""

from __future__ import annotations

import re

MARKER = "NOT_A_LIMIT"
_COMMENT = re.compile(
    rf"(?:(?<!\S)(?:#|//)|^\s*/?\*)[ \t*]*{MARKER}(?:\s*:|\s+-+\s|\s*$|(?=\s*\*/))(.*)", re.M
)
_AFTER_REASON = re.compile(
    r"(?:\*/|(?:^|\s)# ?(?:noqa|nosec|type:|pragma:|fmt:|pylint:|pyright:)).*"
)


def reason_in(comment: str) -> str | None:
    """The reason that a comment gives, or None if it is no NOT_A_LIMIT comment."""
    found = _COMMENT.search(comment)
    return _AFTER_REASON.sub("", found[1]).strip() if found else None
