"""Write a NOT_A_LIMIT comment into source, where it excludes one address and nothing else."""

import io
import re
import tokenize
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Survey
from pytest_limits.phrases import squeezed
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.readers.marks import comment_for

MAX_LINES_ABOVE = 10


# A coding line, or a comment that speaks of the line after it, must keep its place.
_CODING = re.compile(rb"coding[:=]")
_ABOUT_NEXT_LINE = re.compile(
    rb"next-line|@ts-(?:ignore|expect-error)|(?:prettier|biome|deno-lint)-ignore|ignore next"
)
_CODING_LINES = 2  # NOT_A_LIMIT: Python looks for a coding line this far


def commented(survey: Survey, address: str, content: bytes, reason: str) -> bytes:
    """Try each line from the site's upward, and keep the first that a new sweep agrees with."""
    path = split(address)[0]

    def sites_in(source: bytes) -> list[ResolvedSite]:
        chosen = survey.with_source(path, source).limits.chosen
        return [site for site in chosen if site.path == path]

    sites = sites_in(content)
    while uncovered := [site for site in sites if site.address == address and not site.comment]:
        line, comment = uncovered[0].line, _encoded(uncovered[0], content, reason)
        for index in reversed(range(max(line - MAX_LINES_ABOVE, 0), line)):
            with suppress(LimitsError):
                attempt = _inserted(content.splitlines(keepends=True), index, comment)
                if _newly_covered(sites, after := sites_in(attempt)) == {address}:
                    content, sites = attempt, after
                    break
        else:
            raise LimitsError(f"no comment can cover {address} alone. Use /not instead.")
    return content


def _newly_covered(before: Sequence[ResolvedSite], after: Sequence[ResolvedSite]) -> set[str]:
    """The addresses that a comment has come to cover. None, if it has altered some figure."""
    if _figures(before) != _figures(after):
        return set()
    old, new = (_figures([site for site in side if site.comment]) for side in (before, after))
    return {address for address, _ in new - old}


def _figures(sites: Sequence[ResolvedSite]) -> Counter[tuple[str, str]]:
    return Counter((site.address, site.figure) for site in sites)


def _encoded(site: ResolvedSite, content: bytes, reason: str) -> bytes:
    path, encoding = site.path, "utf-8"
    comment = comment_for(path, site.shape, squeezed(reason))
    if not comment or any(end in reason for end in ("-->", "#}", "</script")):
        raise LimitsError(f"no comment in {path} can hold that reason. Use /not instead.")
    if language_of(path) is PYTHON:
        encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0].removesuffix("-sig")
    try:
        return comment.encode(encoding)
    except UnicodeError:
        raise LimitsError(f"{path} is in {encoding}, which cannot hold that reason") from None


def _inserted(lines: list[bytes], index: int, comment: bytes) -> bytes:
    is_early = index < _CODING_LINES
    if is_early and any(map(_CODING.search, [comment, *lines[index:_CODING_LINES]])):
        raise LimitsError("the comment would become or displace a coding line")
    if lines[index].startswith(b"#!") or (index and _is_directive(lines[index - 1])):
        raise LimitsError("the comment would part a directive from its line")
    [(bom, indent)] = re.findall(rb"^(\xef\xbb\xbf)?([ \t]*)", lines[index])
    newline = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    added = bom + indent + comment + newline + lines[index].removeprefix(bom)
    return b"".join([*lines[:index], added, *lines[index + 1 :]])


def _is_directive(line: bytes) -> bool:
    return line.lstrip().startswith((b"#", b"/", b"{/")) and bool(_ABOUT_NEXT_LINE.search(line))
