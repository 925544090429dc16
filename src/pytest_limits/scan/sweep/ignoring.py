"""Patterns in gitignore syntax, applied as git applies them: to one folder or file at a time."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from pytest_limits.errors import LimitsError

if TYPE_CHECKING:
    from pathspec import Pattern


class _Pattern(NamedTuple):
    matches: Callable[[str], object]
    excludes: bool
    is_for_folders: bool
    slashes: int | None
    """How many a path must hold for it to match: none for a bare name, and any after ``**``."""
    is_anchored: bool


class Patterns:
    """pathspec also matches whatever lies under a match, which would defeat a later ``!``."""

    def __init__(self, lines: Sequence[str], *, is_lenient: bool = False) -> None:
        """``is_lenient``: pass over a line such as ``[z-a]``, which to git matches nothing."""
        self._for_folders = []
        for line in reversed(lines):
            text = line.rstrip().removesuffix("/")
            for pattern in _compiled(text, is_lenient):
                if pattern.include is not None:
                    body = text.removeprefix("!")
                    slashes = None if "**" in body else body.removeprefix("/").count("/")
                    is_for_folders = line.rstrip().endswith("/")
                    self._for_folders.append(
                        _Pattern(
                            pattern.match_file,
                            pattern.include,
                            is_for_folders,
                            slashes,
                            "/" in body,
                        )
                    )
        self._for_files = [each for each in self._for_folders if not each.is_for_folders]

    def verdict(self, path: str) -> bool | None:
        """Whether the last pattern to match excludes it. A folder's path ends in a slash."""
        patterns = self._for_folders if path.endswith("/") else self._for_files
        path = path.removesuffix("/")
        for pattern in patterns:
            subject = path if pattern.is_anchored else path.rpartition("/")[2]
            if pattern.slashes in (None, subject.count("/")) and pattern.matches(subject):
                return pattern.excludes
        return None


def _compiled(text: str, is_lenient: bool) -> Iterable[Pattern]:
    from pathspec import GitIgnoreSpec  # A cached run mostly does without it.

    try:
        with warnings.catch_warnings(action="ignore"):
            return GitIgnoreSpec.from_lines([text]).patterns
    except (ValueError, re.error) as error:
        if is_lenient:
            return ()
        raise ValueError(f"{text!r} is no valid pattern: {error}") from None


def excluder(lines: Sequence[str]) -> Callable[[str], bool]:
    match_of = outermost_match(lines)
    return lambda path: bool(match_of(path))


def outermost_match(lines: Sequence[str]) -> Callable[[str], str]:
    """For a path, the folder (with its slash) or the file that the patterns exclude, or "".

    As in git, nothing can be taken back out of a folder that is excluded.
    """
    try:
        verdict = Patterns(lines).verdict
    except ValueError as error:
        raise LimitsError(f"[sweep] exclude: {error}") from None

    @cache
    def excluded_folder(folder: str) -> str:
        above = folder and excluded_folder(folder.rpartition("/")[0])
        return above or (f"{folder}/" if folder and verdict(f"{folder}/") else "")

    return lambda path: excluded_folder(path.rpartition("/")[0]) or (path if verdict(path) else "")
