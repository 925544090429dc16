"""Rank the limits by all that a query has in common with each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import log
from typing import NamedTuple

from pytest_limits.amounts.measures import measures_of
from pytest_limits.commands.find import values
from pytest_limits.commands.find.messages import Messages, nearness
from pytest_limits.commands.find.query import Query, terms_in
from pytest_limits.errors import FigureError
from pytest_limits.figures.address import name_of, split
from pytest_limits.inventory.entry import ENTRY_KEYS
from pytest_limits.phrases import grouped
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.decoding import lines_of_source
from pytest_limits.scan.readers.language import CONFIG, language_of

# NOT_A_LIMIT: what a perfect match of each kind is worth
_WORTH = {"place": 12, "message": 12, "name": 8, "value": 5, "meaning": 3, "words": 4, "prose": 2}
# Of the best match's score. What is far behind it is only noise.
MIN_SHARE_OF_BEST = 0.4
MAX_WORDS_BESIDE_A_VALUE = 3

Shares = dict[str, float]
"""For each kind in ``_WORTH``, how well a limit matches, from 0 to 1."""


class Match(NamedTuple):
    limit: Limit
    score: float
    by: list[str]
    """What matched: the place, the message, the name, the value or the words."""


Terms = tuple[set[str], set[str]]
"""Those of its names, and those of what a person wrote about it and of where it stands."""


class Ranking:
    def __init__(self, project: Project, limits: Limits, query: Query) -> None:
        self._project, self._limits, self._query = project, limits, query
        self._messages_in = cache(self._read_messages)
        self._named_by_message: dict[str, float] = defaultdict(float)
        for path in limits.sweep.files:
            for name, share in self._messages_in(path).names():
                self._named_by_message[name] = max(share, self._named_by_message[name])
        # A mention in a message counts here too, though it is no use.
        sites = (*limits.chosen, *limits.passed_over)
        self._mentions = grouped((constant, site) for site in sites for constant in site.reads)

    def _read_messages(self, path: str) -> Messages:
        is_searched = self._query.words[2:] and language_of(path) is not CONFIG
        source = self._project.read(path) if is_searched else None
        return Messages(self._query, lines_of_source(path, source or b""))

    def ranked(self, candidates: Sequence[Limit]) -> list[Match]:
        terms = list(map(self._terms, candidates))
        counts = Counter(term for named, prose in terms for term in named | prose)
        rarity = {term: log(2 + len(terms) / (1 + counts[term])) for term in self._query.terms}
        matches = []
        for limit, (named, prose) in zip(candidates, terms, strict=True):
            shares = self._shares(limit) | {
                "meaning": _share(named, dict.fromkeys(self._query.meant, 1.0)),
                "words": _share(named, rarity),
                "prose": _share(prose, rarity),
            }
            if _is_enough(shares):
                matches.append(self._match(limit, shares))
        matches.sort(key=self._rank)
        return [match for match in matches if match.score >= MIN_SHARE_OF_BEST * matches[0].score]

    def _rank(self, match: Match) -> tuple[float, int, str]:
        return -match.score, -len(self._mentions[match.limit.address]), match.limit.address

    def _match(self, limit: Limit, shares: Shares) -> Match:
        score = sum(_WORTH[kind] * share for kind, share in shares.items())
        # In "15 minutes approval" the value is certain. In a message it need not be.
        is_stated = self._query.amounts and len(self._query.terms) <= MAX_WORDS_BESIDE_A_VALUE
        if is_stated and not shares["value"]:
            score /= 3
        kinds = dict.fromkeys(kind.replace("prose", "words") for kind in _WORTH if shares[kind])
        return Match(limit, score, list(kinds))

    def _sites(self, limit: Limit) -> list[ResolvedSite]:
        return [*limit.sites, *self._mentions[limit.address]]

    def _shares(self, limit: Limit) -> Shares:
        sites = self._sites(limit)
        near = (self._messages_in(site.path).share_near(site.line) for site in sites)
        places = (nearness(self._query, site.path, site.line) for site in sites)
        return {
            "place": max(places, default=0),
            "message": max([self._named_by_message[name_of(limit.address)], *near]),
            "name": self._name(limit),
            "value": self._value(limit) if self._query.amounts else 0,
        }

    def _name(self, limit: Limit) -> float:
        address, query = limit.address, self._query
        own = [address, split(address)[1], name_of(address), *_written(limit, "name")]
        names = {name.lower() for name in (*own, *(site.setting for site in limit.sites))}
        if query.text.lower() in names:
            return 1
        # A plain word such as "timeout" in a sentence is no name.
        shared = names & query.names
        is_named = any("_" in name or "-" in name or name.upper() in query.text for name in shared)
        return 0.5 if is_named else 0

    def _value(self, limit: Limit) -> float:
        try:
            parts = measures_of(limit, self._limits)
        except FigureError:
            return 0
        names = " ".join(map(name_of, [limit.address, *limit.read_at]))
        return values.likeness(self._query.amounts, parts, names)

    def _terms(self, limit: Limit) -> Terms:
        if not (self._query.terms or self._query.meant):
            return set(), set()
        path, symbol = split(limit.address)
        named, prose = [symbol, *_written(limit, "name")], [path, *_written(limit, "prose")]
        for site in self._sites(limit):
            named += [site.shape, site.setting, site.figure, name_of(site.address)]
            prose.append(site.symbol)
        return terms_in(" ".join(named)), terms_in(" ".join(prose))


def _written(limit: Limit, searched_as: str) -> list[str]:
    """What its entry says under the keys that are searched in this way."""
    names = (name for name, key in ENTRY_KEYS.items() if key.searched_as == searched_as)
    return list(map(limit.said, names))


def _share(terms: set[str], weights: dict[str, float]) -> float:
    return sum(weights[term] for term in terms & weights.keys()) / (sum(weights.values()) or 1)


def _is_enough(shares: Shares) -> bool:
    """One word of a long sentence is chance."""
    weak = shares["words"] + shares["prose"] + shares["meaning"]
    return weak * 4 > 1 or any(shares[kind] for kind in ("place", "message", "name", "value"))
