"""Findings about what is swept: a language that is not listed, an exclude that matches nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from pytest_limits.compare.finding import Finding
from pytest_limits.figures.address import split
from pytest_limits.inventory.model import Inventory
from pytest_limits.scan.sweep.files import Listing
from pytest_limits.scan.sweep.ignoring import excluder

_WILD = re.compile(r"[*?\[\\]")


def scope_findings(listing: Listing, inventory: Inventory, name: str) -> Iterator[Finding]:
    recorded = {each.path for each in inventory.unswept.values()}
    for language, found in listing.unlisted.items():
        if not (paths := [each for each in found if each not in recorded]):
            continue
        more = f", nor are {len(paths) - 1:,} more files" if paths[1:] else ""
        message = f'"{language}" is not among the languages, so {paths[0]} is not swept{more}.'
        key = ("sweep", "languages")
        yield Finding("appeared", paths[0], paths[0], 0, message, "language", key, other=language)
    # An inventory of format 1 lists the folders that any project might come to have.
    for pattern, moved in (
        {} if inventory.is_outdated else stale_excludes(listing, inventory)
    ).items():
        message = (
            f"This exclude matches no file.{f' It seems to have become {moved}.' * bool(moved)}"
        )
        yield Finding("stale-exclusion", pattern, name, 0, message, "exclude", ("sweep", "exclude"))


def stale_excludes(listing: Listing, inventory: Inventory) -> dict[str, str]:
    """The anchored patterns that match nothing, each with what it has become, or ""."""
    anchored = [
        each
        for each in inventory.sweep.exclude
        if "/" in each.rstrip("/ ") and not each.startswith(("!", "#", "**/"))
    ]
    places = _places(listing) if anchored else set()
    stale = [each for each in anchored if not _matches_any(each, places)]
    return {each: _followed(each, places, inventory) for each in stale}


def _places(listing: Listing) -> set[str]:
    """Every file and folder."""
    found = set(listing.tree)
    for path in listing.tree:
        while (path := path.rpartition("/")[0]) and path not in found:
            found.add(path)
    return found


def _matches_any(pattern: str, places: set[str]) -> bool:
    if not _WILD.search(pattern):
        return pattern.strip().strip("/") in places
    start = _fixed_start(pattern)
    return any(map(excluder([pattern]), (each for each in places if each.startswith(start))))


def _fixed_start(pattern: str) -> str:
    return "/".join(takewhile(lambda part: not _WILD.search(part), pattern.strip("/ ").split("/")))


def _followed(pattern: str, places: set[str], inventory: Inventory) -> str:
    """The one place that ends most like the old, and in which nothing was guarded before."""
    old = _fixed_start(pattern)
    known = {split(address)[0] for address in (*inventory.limits, *inventory.exclusions)}
    parts = old.split("/")
    for start in range(len(parts) if old else 0):
        ending = "/" + "/".join(parts[start:])
        found = [each for each in places if f"/{each}".endswith(ending) and each != old]
        found = [at for at in found if not any(f"{path}/".startswith(f"{at}/") for path in known)]
        if found:
            new = "/" + found[0] + pattern.lstrip("/").removeprefix(old)
            return new if len(found) == 1 and _matches_any(new, places) else ""
    return ""
