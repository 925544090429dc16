"""Judge the groups that some files touch. If that leads to other groups, take those in too."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from pytest_limits.defects.left_behind import names_in_prose
from pytest_limits.figures.address import is_one_address, normalised, split
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.inventory.load import Loaded, Unchecked
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.recheck.groups import GroupId, Groups
from pytest_limits.recheck.ties import ALWAYS, ties_in
from pytest_limits.repository.project import Project
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.run import joined
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sweep.run import Sweep

MAX_SHARE_OF_SITES = 0.5

_TABLES_BY_ADDRESS = ("limits", EXCLUSIONS, "watched")


class NeedsWholeError(Exception):
    """No part of the project is enough to judge by."""


class _DecisionsOfAPart(Decisions):
    def __init__(self, whole: Decisions, notable: list[ResolvedSite]) -> None:
        """It shares all else with ``whole``, which so learns of the files that it sees whole."""
        vars(self).update(vars(whole), notable=notable)

    @property
    def paths_by_symbol(self) -> Mapping[str, Sequence[str]]:
        raise NeedsWholeError


@dataclass(frozen=True)
class Parts:
    project: Project
    inventory: Unchecked
    sweep: Sweep
    decisions: Decisions
    groups: Groups

    def verdict(self, files: set[str], ids: set[GroupId]) -> Verdict:
        """Of all that is in these files, and of these groups."""
        included = ids | self.groups.in_files(files) | self.groups.with_ties([ALWAYS])
        while self.groups.share_of(included) <= MAX_SHARE_OF_SITES:
            survey = self._survey(files, included)
            missing = self.groups.with_ties(chain(*ties_in(survey.limits))) - included
            if not missing:
                verdict = judge(survey)
                missing = self._looked_at_by(verdict) - included
                if not missing:
                    return verdict
            included |= missing
        raise NeedsWholeError

    def _survey(self, files: set[str], included: set[GroupId]) -> Survey:
        paths = files | self.groups.files_of(included)

        def is_in(address: str) -> bool:
            path = split(address)[0]
            return path in files or (path in paths and self.groups.with_tie(address) in included)

        loaded = _only_about(is_in, self.inventory)
        swept = sorted(paths & self.sweep.records.keys())
        sites = (site for path in swept for site in self.decisions.notable_in(path))
        decisions = _DecisionsOfAPart(self.decisions, [one for one in sites if is_in(one.address)])
        return Survey(self.project, loaded, joined(self.sweep, loaded.inventory, decisions))

    def _looked_at_by(self, verdict: Verdict) -> set[GroupId]:
        in_files = self.groups.in_files(self.decisions.files_seen_whole)
        return in_files | self.groups.with_ties(self._with_reasons_about(verdict))

    def _with_reasons_about(self, verdict: Verdict) -> Iterator[str]:
        """Another entry's reason may still state the old figure of a limit that has changed."""
        changed = (verdict.limits.at(one.address) for one in verdict.findings if one.old)
        names = {name for limit in changed for name in names_in_prose(limit)}
        for key, entry in self.inventory.data.get("limits", {}).items():
            if "why" in entry and any(name in entry["why"] for name in names):
                yield normalised(key)


def _only_about(is_wanted: Callable[[str], bool], inventory: Unchecked) -> Loaded:
    """An inventory that is known to be valid, less all that it says of the other addresses."""
    tables = {
        table: {
            key: value
            for key, value in inventory.data.get(table, {}).items()
            if not is_one_address(key) or is_wanted(normalised(key))
        }
        for table in _TABLES_BY_ADDRESS
    }
    return inventory.checked(inventory.data | tables)
