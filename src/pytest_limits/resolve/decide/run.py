"""Rule on every site: by the vocabulary, else by a plain rule, else by the weights."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from operator import and_

from pytest_limits.figures.traits import OFF_VALUES, Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.decide.harmless import harmless_as
from pytest_limits.resolve.decide.rows import from_rows
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.resolve.link.names import Target, only
from pytest_limits.resolve.link.run import Links
from pytest_limits.resolve.site import ResolvedSite, Ruling
from pytest_limits.scan.signs import weights
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sweep.tsconfig import Aliases

_WAYS_OFF = sum(OFF_VALUES.values())
_UNKNOWN_NAME = Ruling(
    "harmless", "It reads a name that is not a numeric constant of this project."
)
_UNKNOWN_KEY = Ruling("unsure", "Its key does not say whether it is a limit.")
_FOLLOWED = Ruling("harmless", "It applies a value that is set elsewhere, and has no number.")
_OTHER_BRANCH = Ruling("limit", "Another branch gives the same variable a limit.")
_NO_NUMBER = Ruling("harmless", "It has no number of its own that could be weighed.")


class Decisions:
    """Each file is linked and decided only when it is asked for."""

    def __init__(
        self, records: Mapping[str, Record], vocabulary: Vocabulary, aliases: Aliases
    ) -> None:
        self.records, self.vocabulary = records, vocabulary
        self.links = Links(records, vocabulary.calls, aliases)
        self.stored: Mapping[str, bytes] = {}
        """The notable sites that an earlier run found in each file, where those still hold."""
        self.outcomes: dict[str, str] = {}
        """With a cache, a digest of each file's links and notable sites."""
        self._notable_by_file: dict[str, list[ResolvedSite]] = {}
        self._by_file: dict[str, list[ResolvedSite]] = {}

    @cached_property
    def notable(self) -> list[ResolvedSite]:
        """The limits, the unsure sites, and whatever is declared, commented or linked."""
        return [site for path in self.records for site in self.notable_in(path)]

    def notable_in(self, path: str) -> list[ResolvedSite]:
        if path not in self._notable_by_file:
            rows = self.stored.get(path)
            sites = from_rows(rows, self.records[path], path) if rows else self._notable(path)
            self._notable_by_file[path] = list(sites)
        return self._notable_by_file[path]

    def sites_in(self, path: str) -> list[ResolvedSite]:
        """Every site of a file, harmless or not."""
        if path not in self._by_file:
            rulings = enumerate(self._rulings(path))
            self._by_file[path] = [self._resolved(path, *ruled) for ruled in rulings]
        return self._by_file[path]

    @property
    def files_seen_whole(self) -> Collection[str]:
        """Those that ``sites_in`` has been asked for."""
        return self._by_file.keys()

    @cached_property
    def paths_by_symbol(self) -> Mapping[str, Sequence[str]]:
        """The files that have a site under each symbol. Finding that out links every file."""
        pairs = ((site.symbol, path) for path in self.records for site in self.links.of(path).sites)
        return dict(grouped(dict.fromkeys(pairs)))

    def uses_of(self, path: str, site: Site) -> Sequence[Site]:
        return () if "/" in site.symbol else self.links.uses(Target(path, site.symbol))

    def linked_evidence(self, path: str, ordinal: int) -> list[str]:
        site, linked = self.records[path].sites[ordinal], self.links.of(path).sites[ordinal]
        return weights.linked_evidence(site, linked, self.uses_of(path, linked))

    def _rulings(self, path: str) -> list[Ruling]:
        """What one variable is given in several branches is one limit, as a conditional is."""
        sites = self.links.of(path).sites
        rulings = [self._ruling(path, ordinal) for ordinal in range(len(sites))]
        branches = [
            ordinal for ordinal, site in enumerate(sites) if site.cases and site.shape == "default"
        ]
        limits = {sites[one].symbol for one in branches if rulings[one].decision == "limit"}
        for ordinal in branches:
            site, ruling = sites[ordinal], rulings[ordinal]
            is_weighed = not ruling.because and site.figure != "0"
            if is_weighed and site.symbol in limits and ruling.decision != "limit":
                rulings[ordinal] = _OTHER_BRANCH
        return rulings

    def _ruling(self, path: str, ordinal: int) -> Ruling:
        sites, reads, _ = self.links.of(path)
        site = sites[ordinal]
        if site.has(Trait.FOLLOWED):
            return _FOLLOWED
        if site.has(Trait.READ) and ordinal not in reads:
            return _UNKNOWN_NAME
        if taught := self.vocabulary.ruling_on(site):
            return taught
        if rule := rule_for(site, self.uses_of(path, site)):
            return Ruling("limit" if rule.is_limit else "harmless", rule.sentence)
        if not weights.is_weighed(site):
            return _UNKNOWN_KEY if site.shape == "config" else _NO_NUMBER
        own = self.records[path].scores[ordinal]
        score = own + weights.score(self.linked_evidence(path, ordinal))
        return Ruling(weights.decision_for(score), score=score)

    def _notable(self, path: str) -> Iterator[ResolvedSite]:
        sites, reads, fills = self.links.of(path)
        for ordinal, (site, ruling) in enumerate(zip(sites, self._rulings(path), strict=True)):
            is_linked = ordinal in reads or (ordinal in fills and not site.has(Trait.READ))
            if (
                is_linked
                or ruling.decision != "harmless"
                or site.comment
                or site.has(Trait.DECLARED)
            ):
                yield self._resolved(path, ordinal, ruling)

    def _resolved(self, path: str, ordinal: int, ruling: Ruling) -> ResolvedSite:
        sites, reads, fills = self.links.of(path)
        site = _as_it_is_applied(sites[ordinal], self.uses_of(path, sites[ordinal]))
        return ResolvedSite.of(
            path, self.records[path], ordinal, site, ruling,
            [target.address for target in reads[ordinal]] if ordinal in reads else (),
            harmless_as(site, ruling.decision), fills.get(ordinal, ""),
        )  # fmt: skip


def _as_it_is_applied(constant: Site, uses: Sequence[Site]) -> Site:
    """A constant's 0 is "no limit", and its "2mb" is 2 MiB, if every use of it takes it so."""
    applying = [use for use in uses if not use.has(Trait.MESSAGE | Trait.PASSING)]
    if not applying or constant.shape == "config":
        return constant
    off = reduce(and_, (use.traits for use in applying), _WAYS_OFF)
    notation = only(use.notation for use in applying) if not constant.figure[-1].isdigit() else ""
    return constant._replace(
        traits=constant.traits | off, notation=constant.notation or notation or ""
    )
