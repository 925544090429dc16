"""Judge the groups that some files touch. If that leads to other groups, take those in too."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from pytest_limits.checks.finding import Finding
from pytest_limits.figures.address import name_of
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.recheck.groups import Groups
from pytest_limits.recheck.snapshot import SplitInventory
from pytest_limits.recheck.ties import ALWAYS, ties_in
from pytest_limits.repository.project import Project
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.run import joined
from pytest_limits.scan.sweep.run import Sweep

MAX_SHARE_OF_SITES = 0.5

# To tell any other kind, a check may search the whole project, as for where a figure went.
_LOCAL_KINDS = ("appeared", "changed", "unexplained", "unsure")


class NeedsWholeError(Exception):
    """No part of the project is enough to judge by."""


class _SomeDecisions(Decisions):
    def __init__(self, whole: Decisions) -> None:
        vars(self).update(vars(whole))

    @property
    def paths_by_symbol(self) -> Mapping[str, Sequence[str]]:
        raise NeedsWholeError


@dataclass(frozen=True)
class Parts:
    project: Project
    inventory: SplitInventory
    sweep: Sweep
    decisions: Decisions
    groups: Groups

    def verdict(self, files: set[str], chosen: set[int]) -> Verdict:
        """Of all that is in these files, and of these groups."""
        groups = self.groups
        wanted = chosen | groups.in_files(files) | groups.with_ties([ALWAYS])
        while groups.share_of(chosen := wanted) <= MAX_SHARE_OF_SITES:
            survey = self._survey(files, chosen)
            wanted = chosen | groups.with_ties(chain.from_iterable(ties_in(survey.limits)))
            if wanted == chosen:
                verdict = judge(survey)
                wanted |= groups.with_ties(self._with_reasons_about(verdict))
                wanted |= groups.in_files(self.decisions.files_seen_whole)
                if wanted == chosen:
                    return self._completed(verdict, chosen)
        raise NeedsWholeError

    def _survey(self, files: set[str], chosen: set[int]) -> Survey:
        def is_in(path: str, address: str) -> bool:
            return path in files or self.groups.with_tie(address) in chosen

        paths = sorted(files | self.groups.files_of(chosen))
        rows = [
            row
            for path in paths
            for row in self.inventory.by_file[path]
            if is_in(path, row.address)
        ]
        loaded = self.inventory.unchecked.checked(self.inventory.with_rows(rows))
        some, swept = _SomeDecisions(self.decisions), filter(self.sweep.files.__contains__, paths)
        sites = (site for path in swept for site in self.decisions.notable_in(path))
        some.notable = [site for site in sites if is_in(site.path, site.address)]
        return Survey(self.project, loaded, joined(self.sweep, loaded.inventory, some))

    def _with_reasons_about(self, verdict: Verdict) -> Iterator[str]:
        """Another entry's reason may still state the old figure of a limit that has changed."""
        changed = (verdict.limits.at(one.address) for one in verdict.findings if one.old)
        names = {name for limit in changed for name in (name_of(limit.address), *limit.settings)}
        for rows in self.inventory.by_file.values() if names else ():
            for table, key, address in rows:
                why = table == "limits" and self.inventory.unchecked.data[table][key].get("why")
                if why and any(name in why for name in names):
                    yield address

    def _completed(self, verdict: Verdict, chosen: set[int]) -> Verdict:
        if not all(map(_is_local, verdict.findings)):
            raise NeedsWholeError
        others = (group.tally for one, group in enumerate(self.groups.all) if one not in chosen)
        return replace(verdict, tally=verdict.tally.plus(others))


def _is_local(finding: Finding) -> bool:
    return finding.kind.name in _LOCAL_KINDS and len(finding.old) <= len(finding.new)
