"""Rank the limits by all that a query has in common with each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import log
from typing import NamedTuple

from pytest_limits.compare.measures import measures, unswept_measures
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import name_of, split
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.resolve.site import ByAddress, Figure
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.search import values
from pytest_limits.search.messages import MAX_LINES_AFTER, Messages
from pytest_limits.search.query import Query, terms_in

# NOT_A_LIMIT: what a perfect match of each kind is worth
_WORTH = {"place": 12, "message": 12, "name": 8, "value": 5, "meaning": 3, "words": 4, "prose": 2}
# Of the best match's score. What is far behind it is only noise.
MIN_SHARE_OF_BEST = 0.4
MAX_WORDS_BESIDE_A_VALUE = 3


class Match(NamedTuple):
    address: str
    score: float
    by: list[str]
    """What matched: the place, the message, the name, the value or the words."""


class Ranking:
    def __init__(
        self, project: Project, selection: Selection, inventory: Inventory, query: Query
    ) -> None:
        self._selection, self._inventory, self._query = selection, inventory, query

        @cache
        def messages_in(path: str) -> Messages:
            is_read = query.words[2:] and language_of(path) is not CONFIG
            return Messages(
                query, ((is_read and project.read(path)) or b"").decode(errors="replace")
            )

        self._messages_in = messages_in
        self._named_by_message: dict[str, float] = defaultdict(float)
        for path in selection.sweep.files if query.words[2:] else ():
            for name, share in messages_in(path).names():
                self._named_by_message[name] = max(share, self._named_by_message[name])
        self._reads: dict[str, list[Figure]] = defaultdict(list)
        for figure in selection.decisions.notable:
            for constant in figure.reads:
                self._reads[constant].append(figure)

    def of_limits(self) -> list[Match]:
        """A use is no match of its own. It counts for its constant."""
        own = {
            at: found
            for at, found in self._selection.limits.items()
            if not all(each.is_use for each in found)
        }
        return self._ranked(own | {UNSWEPT + name: [] for name in self._inventory.unswept})

    def of_unsure_sites(self) -> list[Match]:
        return self._ranked(self._selection.unsure)

    def _ranked(self, figures: ByAddress) -> list[Match]:
        terms = {address: self._terms(address) for address in figures}
        counts = Counter(term for named, prose in terms.values() for term in named | prose)
        rarity = {term: log(2 + len(terms) / (1 + counts[term])) for term in self._query.terms}
        matches = []
        for address, found in figures.items():
            shares = dict(self._shares(address, found))
            for kind, own in zip(("words", "prose"), terms[address], strict=True):
                shares[kind] = sum(rarity[each] for each in own & rarity.keys()) / (
                    sum(rarity.values()) or 1
                )
            shares["meaning"] = len(terms[address][0] & self._query.meant) / (
                len(self._query.meant) or 1
            )
            if self._is_enough(shares):
                score = sum(_WORTH[kind] * share for kind, share in shares.items())
                # In "15 minutes approval" the value is certain. In a message it need not be.
                is_stated = (
                    self._query.amounts and len(self._query.terms) <= MAX_WORDS_BESIDE_A_VALUE
                )
                score /= 3 if is_stated and not shares["value"] else 1
                by = {kind.replace("prose", "words") for kind, share in shares.items() if share}
                matches.append(Match(address, score, [each for each in _WORTH if each in by]))
        matches.sort(key=lambda each: (-each.score, -len(self._reads[each.address]), each.address))
        return [each for each in matches if each.score >= MIN_SHARE_OF_BEST * matches[0].score]

    def _is_enough(self, shares: dict[str, float]) -> bool:
        """One word of a long sentence is chance."""
        weak = shares["words"] + shares["prose"] + shares["meaning"]
        return (
            any(shares.get(each) for each in ("place", "message", "name", "value")) or weak * 4 > 1
        )

    def _shares(self, address: str, figures: Sequence[Figure]) -> Iterator[tuple[str, float]]:
        query, entry = self._query, self._inventory.described(address)
        places = defaultdict(list)
        for each in (*figures, *self._reads.get(address, ())):
            places[each.path].append(each.line)
        yield (
            "place",
            max((self._nearness(path, at) for path in places for at in places[path]), default=0),
        )
        near = (self._messages_in(at).share_near(places[at]) for at in places)
        yield "message", max([self._named_by_message.get(name_of(address), 0), *near])
        names = {address, split(address)[1], name_of(address), *(each.setting for each in figures)}
        names = {
            each.lower() for each in (*names, *((entry.setting, entry.title) if entry else ()))
        }
        # A plain word such as "timeout" in a sentence is no name.
        named = (
            each
            for each in names & query.names
            if "_" in each or "-" in each or each.upper() in query.text
        )
        yield "name", 1 if query.text.lower() in names else 0.5 * any(named)
        if query.amounts:
            yield "value", self._value(address, figures)

    def _value(self, address: str, figures: Sequence[Figure]) -> float:
        applied = (
            each for each in self._reads.get(address, ()) if each.address in self._selection.limits
        )
        try:
            found = [
                at for each in figures for at in measures(each, self._selection, self._inventory)
            ]
            found = found or unswept_measures(
                self._inventory.unswept[address.removeprefix(UNSWEPT)]
            )
        except FigureError:
            return 0
        names = " ".join([name_of(address), *(name_of(each.address) for each in applied)])
        return values.likeness(self._query.amounts, found, names)

    def _nearness(self, path: str, line: int) -> float:
        """A traceback names the ``raise`` or a call's first line, and not the figure's own."""
        best = 0.0
        for depth, (written, at) in enumerate(self._query.places):
            longer, shorter = sorted(
                ("/" + written.replace("\\", "/").removeprefix("./"), f"/{path}"), key=len
            )[::-1]
            if longer.endswith(shorter) or (
                longer.endswith("/" + path.partition("/")[2]) and path.count("/") > 1
            ):
                distance = at - line if at >= line else 2 * (line - at)
                best = max(best, (1 - distance / MAX_LINES_AFTER) / (1 + depth / 4))
        return best

    def _terms(self, address: str) -> tuple[set[str], set[str]]:
        """Those of its names, and those of what a person wrote about it."""
        if not self._query.terms:
            return set(), set()
        path, symbol = split(address)
        figures = [*self._selection.limits.get(address, ()), *self._reads.get(address, ())]
        named = [
            symbol,
            *(
                f"{each.shape} {each.setting} {each.text} {name_of(each.address)}"
                for each in figures
            ),
        ]
        prose = [path, *(each.symbol for each in figures)]
        if entry := self._inventory.described(address):
            named += [entry.title, entry.setting]
            prose += [entry.why, entry.description, entry.section, entry.reader]
        return terms_in(" ".join(named)), terms_in(" ".join(prose))
