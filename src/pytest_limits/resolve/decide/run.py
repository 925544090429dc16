"""Decide every site: by the vocabulary, else by a plain rule, else by the weights.

The inventory has the last word, in ``compare``.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from pytest_limits.figures.shapes import Decision
from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.decide.harmless import Reason, reason_for
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.link.names import Target
from pytest_limits.resolve.link.run import Links
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.scan.signs import weights
from pytest_limits.scan.signs.plain_rules import PlainRule, rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Site


class Ruling(NamedTuple):
    """A decision, and the one of three things that made it."""

    decision: Decision
    word: str = ""
    rule: PlainRule | None = None
    score: int | None = None


class Decisions:
    def __init__(self, records: Mapping[str, Record], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.links = Links(records, vocabulary.calls)
        self._figures: dict[str, list[Figure]] = {}
        self.notable_by_file: dict[str, list[Figure]] = {}

    @cached_property
    def notable(self) -> list[Figure]:
        """The limits, the unsure sites, and whatever is declared, commented or reads a constant."""
        return [each for path in self.links.records for each in self.notable_in(path)]

    def notable_in(self, path: str) -> list[Figure]:
        if path not in self.notable_by_file:
            self.notable_by_file[path] = list(self._notable(path))
        return self.notable_by_file[path]

    @cached_property
    def configured(self) -> list[Figure]:
        """Every site of every configuration file."""
        paths = (path for path in self.links.records if language_of(path) is CONFIG)
        return [each for path in paths for each in self.figures_in(path)]

    def figures_in(self, path: str) -> list[Figure]:
        """Every site of a file, harmless or not."""
        if path not in self._figures:
            places = range(len(self.links.of(path).sites))
            self._figures[path] = [self._figure(path, at, self.ruling(path, at)) for at in places]
        return self._figures[path]

    def site_of(self, figure: Figure) -> Site:
        return self.links.of(figure.path).sites[figure.place]

    def ruling(self, path: str, place: int) -> Ruling:
        site = self.links.of(path).sites[place]
        if taught := self.vocabulary.word_for(site):
            return Ruling("limit" if taught[1] else "harmless", word=taught[0])
        if rule := rule_for(site, self._uses(path, site)):
            return Ruling("limit" if rule.is_limit else "harmless", rule=rule)
        if not weights.is_weighed(site):
            return Ruling("unsure" if site.shape == "config" else "harmless")
        own = self.links.records[path].scores[place]
        score = own + weights.score(self.linked_evidence(path, place))
        return Ruling(weights.decision_for(score), score=score)

    def linked_evidence(self, path: str, place: int) -> list[str]:
        site, linked = self.links.records[path].sites[place], self.links.of(path).sites[place]
        return weights.linked_evidence(site, linked, self._uses(path, linked))

    def _uses(self, path: str, site: Site) -> Sequence[Site]:
        return () if "/" in site.symbol else self.links.uses(Target(path, site.symbol))

    def _notable(self, path: str) -> Iterator[Figure]:
        for place, site in enumerate(self.links.of(path).sites):
            is_read = site.has(Trait.READ)
            if is_read and not site.comment and place not in self.links.of(path).reads:
                continue
            ruling = self.ruling(path, place)
            if is_read or ruling.decision != "harmless" or site.comment or site.has(Trait.DECLARED):
                yield self._figure(path, place, ruling)

    def _figure(self, path: str, place: int, ruling: Ruling) -> Figure:
        site = self.links.of(path).sites[place]
        reads = self.links.of(path).reads.get(place, ())
        is_unknown = site.has(Trait.READ) and not reads
        return Figure(
            path, site.symbol, site.line, site.shape, site.figure, site.control, site.setting,
            site.unit, site.sense, "harmless" if is_unknown else ruling.decision,
            _harmless(site, ruling.decision), site.comment,
            tuple(target.address for target in reads), tuple(site.aliases), place, site.traits,
            site.notation,
        )  # fmt: skip


def _harmless(site: Site, decision: Decision) -> str:
    if decision == "limit" or not site.has(Trait.DECLARED):
        return ""
    reason = reason_for(site)
    return str(Reason.UNSURE if decision == "unsure" and reason is Reason.OTHER else reason)
