"""Patterns in gitignore syntax, applied as git applies them: to one folder or file at a time."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pytest_limits.errors import LimitsError


class _IgnoreRule(NamedTuple):
    matches: Callable[[str], object]
    excludes: bool
    is_for_folders: bool
    slashes: int | None
    """How many a path must hold for it to match: none for a bare name, and any after ``**``."""
    is_anchored: bool


class IgnoreRules:
    """pathspec also matches whatever lies under a match, which would defeat a later ``!``."""

    def __init__(self, lines: Sequence[str], *, is_lenient: bool = False) -> None:
        """``is_lenient``: pass over a line such as ``[z-a]``, which to git matches nothing."""
        self._for_folders = [rule for line in reversed(lines) for rule in _rules(line, is_lenient)]
        self._for_files = [rule for rule in self._for_folders if not rule.is_for_folders]

    def verdict(self, path: str) -> bool | None:
        """Whether the last pattern to match excludes it. A folder's path ends in a slash."""
        rules = self._for_folders if path.endswith("/") else self._for_files
        path = path.removesuffix("/")
        for rule in rules:
            subject = path if rule.is_anchored else path.rpartition("/")[2]
            if rule.slashes in (None, subject.count("/")) and rule.matches(subject):
                return rule.excludes
        return None


def _rules(line: str, is_lenient: bool) -> Iterator[_IgnoreRule]:
    """One, or none for a comment or a blank line."""
    from pathspec import GitIgnoreSpec  # A cached run mostly does without it.

    text, is_for_folders = line.rstrip().removesuffix("/"), line.rstrip().endswith("/")
    try:
        with warnings.catch_warnings(action="ignore"):
            patterns = GitIgnoreSpec.from_lines([text]).patterns
    except (ValueError, re.error) as error:
        if is_lenient:
            return
        raise LimitsError(f"[sweep] exclude: {text!r} is no valid pattern: {error}") from None
    body = text.removeprefix("!")
    slashes = None if "**" in body else body.removeprefix("/").count("/")
    for pattern in patterns:
        if (excludes := pattern.include) is not None:
            yield _IgnoreRule(pattern.match_file, excludes, is_for_folders, slashes, "/" in body)


def excluder(lines: Sequence[str]) -> Callable[[str], str]:
    """For a path, the folder (with its slash) or the file that the patterns exclude, or "".

    As in git, nothing can be taken back out of a folder that is excluded.
    """
    verdict = IgnoreRules(lines).verdict

    @cache
    def excluded_folder(folder: str) -> str:
        above = folder and excluded_folder(folder.rpartition("/")[0])
        return above or (f"{folder}/" if folder and verdict(f"{folder}/") else "")

    return lambda path: excluded_folder(path.rpartition("/")[0]) or (path if verdict(path) else "")
