"""The last commit that changed a figure."""

import re
from contextlib import suppress
from typing import NamedTuple

from pytest_limits.repository.git import GitError, abbreviated, git
from pytest_limits.repository.project import Project
from pytest_limits.resolve.site import ResolvedSite

MAX_COMMITS_READ = 20

_NUMBER = re.compile(r"(?<![A-Za-z_])\d[\d_.]*\w*")
_COMMENT = re.compile(r"\s(?:#|//).*")


class Commit(NamedTuple):
    id: str
    date: str
    author: str
    subject: str


def last_change(project: Project, site: ResolvedSite) -> Commit | None:
    """One that only reworded its line is passed over. None if it is not committed yet."""
    with suppress(GitError):
        span, path = f"-L{site.line},{site.line}", project.from_root(site.path)
        blamed = git(project.root, "blame", "--porcelain", "--no-textconv", "-M", span, "--", path)
        header = blamed.decode(errors="replace")
        commit, line = header.split()[:2]
        named = re.search(r'(?m)^filename ([^"].*)', header)
        history = git(
            project.root, "log", f"-{MAX_COMMITS_READ}", "--no-textconv", "--no-ext-diff",
            "--no-show-signature", "--no-color", "--format=%x00%H%n%as%n%an%n%s",
            f"-L{line},{line}:{named[1] if named else path}", commit,
        )  # fmt: skip
        own = set(_NUMBER.findall(site.figure))
        for entry in history.decode(errors="replace").split("\0")[1:]:
            name, date, author, subject, *patch = entry.split("\n")
            before, after = (_numbers(patch, sign) for sign in "-+")
            if not before or (own & after if own <= after else after) - before:
                return Commit(abbreviated(name), date, author, subject)
    return None


def _numbers(patch: list[str], sign: str) -> set[str]:
    lines = (line for line in patch if line.startswith(sign) and not line.startswith(sign * 3))
    return {number for line in lines for number in _NUMBER.findall(_COMMENT.sub("", line))}
