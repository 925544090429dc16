"""Link the sites of a sweep, one file at a time and only when asked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.link.calls import Calls
from pytest_limits.resolve.link.constants import Constants
from pytest_limits.resolve.link.names import Names, Target
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Site


class Linked(NamedTuple):
    sites: list[Site]
    """In the order of the file's record."""
    reads: dict[int, list[Target]]
    """The constants that a site reads, by its ordinal: its index in ``sites``."""


class Links:
    def __init__(self, records: Mapping[str, Record], taught: Mapping[str, Sequence[str]]) -> None:
        self.records = records
        names = Names(records)
        self._calls, self.constants = Calls(names, taught), Constants(names)
        self.of = cache(self._link)
        self._uses_in = cache(self._find_uses)

    @cached_property
    def reading_files(self) -> dict[str, list[str]]:
        """For each file, those that read its constants. Finding that out links every file."""
        readers = defaultdict(list)
        for path in self.records:
            targets = chain.from_iterable(self.of(path).reads.values())
            for other in {target.path for target in targets}:
                readers[other].append(path)
        return dict(readers)

    def uses(self, constant: Target) -> Sequence[Site]:
        return self._uses_in(constant.path).get(constant, ())

    def _find_uses(self, path: str) -> dict[Target, list[Site]]:
        uses = defaultdict(list)
        for sites, reads in map(self.of, self.reading_files.get(path, ())):
            for ordinal, targets in reads.items():
                for target in targets:
                    uses[target].append(sites[ordinal])
        return uses

    def _link(self, path: str) -> Linked:
        linked = Linked(list(self.records[path].sites) if path in self.records else [], {})
        for ordinal, site in enumerate(linked.sites):
            targets = self.constants.read_by(path, site) if site.constants else None
            if site.call and (targets or not site.has(Trait.READ)):
                linked.sites[ordinal] = self._calls.linked(path, site)
            if targets:
                linked.reads[ordinal] = targets
        return linked
