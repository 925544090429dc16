"""How the pages on disk stand. This is apart from rendering them, which is slow to import."""

from typing import NamedTuple

from pytest_limits.repository.writing import Write

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"
UNMARKED = f"The page goes between a line {BEGIN} and a line {END}, so this file is left alone."


class PageFiles(NamedTuple):
    paths: list[str]
    """Every file that was read."""
    outdated: list[Write]
    unmarked: list[str]
    """The files that are meant for a whole page, but do not say where it goes."""
    broken_markers: list[tuple[str, int, str]]
    """The path, the line and the problem of each."""
