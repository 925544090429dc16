"""What still holds a limit's old figure: a twin, a message, a document, or another reason."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pytest_limits.defects.defect import Program
from pytest_limits.defects.documented import documents, entries_of
from pytest_limits.errors import FigureError
from pytest_limits.figures import words
from pytest_limits.figures.address import is_inline, name_of
from pytest_limits.figures.figure_lists import without
from pytest_limits.figures.mentions import Mention, mentions_in
from pytest_limits.figures.names import words_of
from pytest_limits.inventory.load import Loaded
from pytest_limits.pages.claims import Fact, scale_that_fits
from pytest_limits.phrases import grouped, squeezed
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.language import CONFIG, language_of

# How far from a figure or its use a message or a comment can stand, and still be about it.
NEARBY_LINES = 3

_PROSE = re.compile(r""""[^"]*+"|'[^']*+'|`[^`]*+`|(?:#|//).*|>[^<>]*+<""")
_PLAIN_WORDS = words.UNIT_SUFFIXES | words.MAXIMA | {"default", "limit", "size", "in"}


class Leftover(NamedTuple):
    path: str
    line: int
    what: str
    """It never quotes the line, which may hold a secret."""

    @property
    def text(self) -> str:
        return f"{self.path}:{self.line}: {self.what}"


def left_behind_lines(leftovers: Sequence[Leftover]) -> list[str]:
    lines = [f"    {squeezed(leftover.text)}" for leftover in leftovers]
    return ["These still hold the old figure:", *lines] if lines else []


class Leftovers:
    def __init__(self, project: Project, limits: Limits, loaded: Loaded) -> None:
        self._program, self._limits, self._loaded = Program(project, limits), limits, loaded

    def of(self, limit: Limit, was: Sequence[str]) -> list[Leftover]:
        """``was`` has the figures that it had."""
        if not (limit.sites and was):
            return []
        site, facts = limit.sites[0], self._program.facts
        now = {fact.value for own in limit.sites for fact in facts(own)}
        before: list[Fact] = []
        with suppress(FigureError):  # What changed may be its effect, which is told in words.
            before += (fact for old in without(was, limit.figures) for fact in facts(site, old))
        # A 0 or a 1 stands everywhere.
        if not (old := [fact for fact in before if fact.value not in {0, 1, *now}]):
            return []
        names = names_in_prose(limit)
        searches = self._beside(limit, old), self._in_documents(names, old)
        found = [*self._twins(limit, old), *self._in_reasons(limit, names, old)]
        found += (leftover for search in searches for leftover in search)
        return sorted({leftover[:2]: leftover for leftover in reversed(found)}.values())

    def _twins(self, limit: Limit, old: Sequence[Fact]) -> Iterator[Leftover]:
        """Other limits of the same name or setting, in any language, that have the old value."""
        keys = {key for site in limit.sites for key in twin_keys(site)}
        for site in (site for key in keys for site in self._by_key[key]):
            pairs = ((own, fact) for own in self._program.facts(site) for fact in old)
            if site.address != limit.address and any(_are_equal(*pair) for pair in pairs):
                yield Leftover(site.path, site.line, f"{site.symbol} is {site.figure}")

    @cached_property
    def _by_key(self) -> dict[frozenset[str], list[ResolvedSite]]:
        sites = (site for site in self._program.guarded if not site.is_use)
        return grouped((key, site) for site in sites for key in twin_keys(site))

    def _beside(self, limit: Limit, old: Sequence[Fact]) -> Iterator[Leftover]:
        """In a string or a comment, near it or near a use of it."""
        for site in (*limit.sites, *limit.read_by):
            lines = self._program.text(site.path).split("\n")
            taken = {one.line for one in self._limits.sites_in(site.path) if one.is_gated}
            reach = 0 if language_of(site.path) is CONFIG else NEARBY_LINES
            for number in range(max(site.line - reach, 1), site.span.end_line + reach + 1):
                prose = " | ".join(_PROSE.findall("".join(lines[number - 1 : number])))
                is_another = number in taken and number != site.line
                if not is_another and (stated := _old_amount_in(prose, old)):
                    yield Leftover(site.path, number, f'a text says "{stated.written}"')

    def _in_documents(self, names: set[str], old: Sequence[Fact]) -> Iterator[Leftover]:
        """On a line that names it, or under a heading that does. `update` mends the tool's own."""
        for path in documents(self._limits) if names else ():
            text = self._program.text(path)
            if any(name in text for name in names):
                for number, line, subject in entries_of(text):
                    is_about = subject in names or names & set(re.findall(r"[\w-]+", line))
                    if (
                        is_about
                        and "limits:figure" not in line
                        and (stated := _old_amount_in(line, old))
                    ):
                        yield Leftover(path, number, f'a document says "{stated.written}"')

    def _in_reasons(self, limit: Limit, names: set[str], old: Sequence[Fact]) -> Iterator[Leftover]:
        for address, entry in self._limits.inventory.limits.items():
            is_about = any(name in entry.why for name in names) or limit.address in entry.constants
            if is_about and address != limit.address and (stated := _old_amount_in(entry.why, old)):
                line = self._loaded.line_of(("limits", address, "why"))
                what = f'the reason for {address} says "{stated.written}"'
                yield Leftover(self._loaded.name, line, what)


def names_in_prose(limit: Limit) -> set[str]:
    """Those by which a reason or a document can mean it, and nothing else."""
    names = {name_of(limit.address), *limit.settings}
    return {name for name in names if name.isupper() or len(words_of(name)) > 1}


def twin_keys(site: ResolvedSite) -> set[frozenset[str]]:
    """MAX_SCAN_BYTES and maxScanSize share a key. A bare ``timeout`` has none."""
    own = name_of(site.address) if not is_inline(site.address) else ""
    setting = site.setting if site.control == "operator" else ""
    named = (words_of(name) for name in (own, setting))
    keys = (frozenset(name) - _PLAIN_WORDS for name in named if len(name) > 1)
    return set(filter(None, keys))


def _are_equal(one: Fact, other: Fact) -> bool:
    if one.unit and other.unit:
        return one.value * one.unit.size == other.value * other.unit.size
    return one.value == other.value


def _old_amount_in(text: str, old: Sequence[Fact]) -> Mention | None:
    mentions = (one for one in mentions_in(text) if one.units or one.written[0].isdigit())
    return next((one for one in mentions if any(scale_that_fits(one, fact) for fact in old)), None)
