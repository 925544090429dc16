"""Link every site of a sweep."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pytest_limits.figures.traits import Trait
from pytest_limits.link.calls import Calls
from pytest_limits.link.constants import Constants
from pytest_limits.link.names import Names, Target
from pytest_limits.sites.record import Record
from pytest_limits.sites.site import Site


class Links:
    def __init__(self, records: Mapping[str, Record], taught: Mapping[str, Sequence[str]]) -> None:
        self.records = records
        names = Names(records)
        calls, self.constants = Calls(names, taught), Constants(names)
        self.sites: dict[str, list[Site]] = {}
        """Each file's, in the order of its record."""
        self.reads: dict[tuple[str, int], list[Target]] = {}
        """The constants that a site reads, by its path and its place in that order."""
        self.uses: dict[Target, list[Site]] = defaultdict(list)
        for path, record in records.items():
            sites = self.sites[path] = list(record.sites)
            for place, site in enumerate(sites):
                targets = self.constants.read_by(path, site) if site.constants else None
                if site.call and (targets or not site.has(Trait.READ)):
                    site = sites[place] = calls.linked(path, site)
                if targets:
                    self.reads[path, place] = targets
                    for target in targets:
                        self.uses[target].append(site)
