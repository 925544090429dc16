"""How the pages on disk stand. This is apart from rendering them, which is slow to import."""

from typing import NamedTuple

from pytest_limits.repository.writing import Write

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"
UNMARKED = f"The page goes between a line {BEGIN} and a line {END}, so this file is left alone."


class Problem(NamedTuple):
    path: str
    line: int
    message: str


class PageFiles(NamedTuple):
    outdated: list[Write]
    unmarked: list[str]
    """The files that are meant for a whole page, but do not say where it goes."""
    problems: list[Problem]
    """What only a person can mend: broken markers, and rows of a team's own tables."""
    stale_markers: list[Problem]
    """What writing the ``outdated`` documents would mend."""

    def once_written(self) -> "PageFiles":
        return self._replace(outdated=[], stale_markers=[])
