"""Follow a pattern of ``[sweep] exclude`` whose files have moved."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from pytest_limits.figures.address import split
from pytest_limits.inventory.model import Inventory
from pytest_limits.scan.sweep.ignoring import excluder

_WILD = re.compile(r"[*?\[\\]")


def stale_excludes(tree: Collection[str], inventory: Inventory) -> dict[str, str]:
    """The anchored patterns that match nothing, each with what it has become, or ""."""
    anchored = list(filter(_is_anchored, inventory.sweep.exclude))
    paths = _with_folders(tree) if anchored else set()
    stale = [pattern for pattern in anchored if not _matches_any(pattern, paths)]
    if not stale:
        return {}
    known = {split(address)[0] for address in (*inventory.limits, *inventory.exclusions)}
    unguarded = paths - _with_folders(known)
    return {pattern: _followed(pattern, unguarded, paths) for pattern in stale}


def _is_anchored(pattern: str) -> bool:
    return "/" in pattern.rstrip("/ ") and not pattern.startswith(("!", "#", "**/"))


def _with_folders(files: Iterable[str]) -> set[str]:
    paths = set(files)
    for path in list(paths):
        while (path := path.rpartition("/")[0]) and path not in paths:
            paths.add(path)
    return paths


def _matches_any(pattern: str, paths: set[str]) -> bool:
    if not _WILD.search(pattern):
        return pattern.strip().strip("/") in paths
    start = _fixed_start(pattern)
    return any(map(excluder([pattern]), (path for path in paths if path.startswith(start))))


def _fixed_start(pattern: str) -> str:
    return "/".join(takewhile(lambda part: not _WILD.search(part), pattern.strip("/ ").split("/")))


def _followed(pattern: str, unguarded: set[str], paths: set[str]) -> str:
    """To the one place that ends most like the old, and in which nothing was guarded before."""
    old = _fixed_start(pattern)
    parts = old.split("/")
    for start in range(len(parts)):
        ending = "/" + "/".join(parts[start:])
        if alike := [path for path in unguarded - {old} if f"/{path}".endswith(ending)]:
            new = "/" + alike[0] + pattern.lstrip("/").removeprefix(old)
            return new if len(alike) == 1 and _matches_any(new, paths) else ""
    return ""
