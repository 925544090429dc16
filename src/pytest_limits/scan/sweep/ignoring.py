"""Patterns in gitignore syntax, applied as git applies them: to one folder or file at a time."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from pytest_limits.errors import LimitsError


class PatternMatch(NamedTuple):
    path: str
    """A file's, or a folder's with its slash."""
    pattern: str


class _IgnoreRule(NamedTuple):
    matches: Callable[[str], object]
    excludes: bool
    is_for_folders: bool
    slashes: int | None
    """How many a path must hold for it to match: none for a bare name, and any after ``**``."""
    is_anchored: bool
    line: str


class IgnoreRules:
    """pathspec also matches whatever lies under a match, which would defeat a later ``!``."""

    def __init__(self, lines: Sequence[str], *, is_lenient: bool = False) -> None:
        """``is_lenient``: pass over a line such as ``[z-a]``, which to git matches nothing."""
        self._for_folders = [rule for line in reversed(lines) for rule in _rules(line, is_lenient)]
        self._for_files = [rule for rule in self._for_folders if not rule.is_for_folders]
        self._by_name, self._above = cache(self._matching_name), cache(self._excluded_folders)

    def verdict(self, path: str) -> bool | None:
        """Whether the last pattern to match excludes it. A folder's path ends in a slash."""
        rule = self._last_to_match(path)
        return rule.excludes if rule else None

    def _last_to_match(self, path: str) -> _IgnoreRule | None:
        return next(self._matching(path), None)

    def _matching(self, path: str) -> Iterator[_IgnoreRule]:
        """The last comes first."""
        bare = path.removesuffix("/")
        for rule in self._by_name(bare.rpartition("/")[2], bare != path):
            is_deep_enough = rule.slashes in (None, bare.count("/"))
            if not rule.is_anchored or (is_deep_enough and rule.matches(bare)):
                yield rule

    def _matching_name(self, name: str, is_folder: bool) -> list[_IgnoreRule]:
        """And those that depend on the rest of the path. Most names come many times."""
        rules = self._for_folders if is_folder else self._for_files
        return [rule for rule in rules if rule.is_anchored or rule.matches(name)]

    def excluding(self, path: str) -> PatternMatch | None:
        """As in git, nothing can be taken back out of a folder that is excluded."""
        return next(iter(self._above(path.rpartition("/")[0]) or self.matches(path)), None)

    def matches(self, path: str) -> list[PatternMatch]:
        """The folders above a file that are excluded, from the outermost in, and then the file.

        There are none if a pattern with ``!`` names the file itself.
        """
        own, above = self._last_to_match(path), self._above(path.rpartition("/")[0])
        if not own:
            return above
        return [*above, PatternMatch(path, own.line)] if own.excludes else []

    def _excluded_folders(self, folder: str) -> list[PatternMatch]:
        above = self._above(folder.rpartition("/")[0]) if folder else []
        rules = self._matching(f"{folder}/") if folder else ()
        lines = [rule.line for rule in takewhile(lambda rule: rule.excludes, rules)]
        plainest = min(lines, key=lambda line: line.count("*"), default="")
        return [*above, PatternMatch(f"{folder}/", plainest)] if lines else above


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
            yield _IgnoreRule(
                pattern.match_file, excludes, is_for_folders, slashes, "/" in body, line
            )


def excluder(lines: Sequence[str]) -> Callable[[str], PatternMatch | None]:
    return IgnoreRules(lines).excluding


def pattern_for(path: str) -> str:
    """One that matches only this file or folder."""
    return "/" + re.sub(r"[*?\[\]]", r"\\\g<0>", path)
