"""A defect, and what the checks for one are given."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import DefectKind
from pytest_limits.pages.claims import Fact, facts_of
from pytest_limits.pages.readings import reading_of_site
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.language import syntax_of
from pytest_limits.scan.sites.site import Remark, RemarkKind
from pytest_limits.scan.sweep.files import reader_of

MAX_FILES_KEPT_PARSED = 100

SETTINGS_FILE = re.compile(r"(?i)settings|config|(?:^|[/_])conf\b|defaults")
_MANIFEST = re.compile(r"(?:requirements.*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$")


class DefectPlace(NamedTuple):
    address: str
    path: str
    line: int
    figure: str
    reading: str


class Defect(NamedTuple):
    kind: DefectKind
    places: Sequence[DefectPlace]
    """The first is where it is most likely to be mended."""
    message: str
    """What disagrees, and what a user would meet."""
    remedy: str

    @property
    def addresses(self) -> list[str]:
        return list(dict.fromkeys(place.address for place in self.places))

    @property
    def figures(self) -> list[str]:
        return [place.figure for place in self.places]


class Program:
    def __init__(self, project: Project, limits: Limits) -> None:
        self.project, self.limits = project, limits
        self.names = limits.decisions.links.names
        self.content = cache(reader_of(project))

    def text(self, path: str) -> str:
        return self.content(path).decode("utf-8-sig", errors="replace")

    def module(self, path: str) -> ast.Module:
        """The syntax of a file of code. Few are needed, so each is parsed when it is asked for."""
        parsed, key = self.limits.sweep.parsed, (path, self.content(path))
        # The last to be asked for goes to the end, and the first is let go.
        parsed[key] = parsed.pop(key) if key in parsed else syntax_of(*key)
        if len(parsed) > MAX_FILES_KEPT_PARSED:
            del parsed[next(iter(parsed))]
        return parsed[key]

    @cached_property
    def manifests(self) -> list[str]:
        """The texts that list the project's Python dependencies."""
        return list(map(self.text, filter(_MANIFEST.search, self.limits.sweep.listing.tree)))

    @cached_property
    def guarded(self) -> list[ResolvedSite]:
        sites = (site for limit in self.limits.in_source.values() for site in limit.sites)
        return [site for site in sites if not site.has(Trait.WITHHELD) and not site.problem]

    def remarks(self, *kinds: RemarkKind) -> Iterator[tuple[ResolvedSite, Remark]]:
        """On limits. An option's help may be all that shows that its default is one."""
        by_key = {site.key: site for site in self.guarded}
        for path, record in self.limits.sweep.records.items():
            for remark in (remark for remark in record.remarks if remark.kind in kinds):
                site = by_key.get((path, remark.site))
                if (
                    not site
                    and remark.kind == "help"
                    and record.sites[remark.site].shape != "option"
                ):
                    others = (one for one in self.limits.sites_in(path) if not one.is_excluded)
                    site = next((one for one in others if one.ordinal == remark.site), None)
                if site:
                    yield site, remark

    def facts(self, site: ResolvedSite, figure: str = "") -> list[Fact]:
        """As the source has them, or as they would be with another ``figure``."""
        own = site._replace(unit=self.limits.unit_of(site), figure=figure or site.figure)
        return facts_of(Limit(site.address, [own]), self.limits)

    def place(self, site: ResolvedSite) -> DefectPlace:
        reading = reading_of_site(site, self.limits).text
        # An acceptance must not go on covering a name once another amount stands behind it.
        amounts = ", ".join(f"{float(fact.value):.15g}" for fact in self.facts(site) if site.reads)
        return DefectPlace(site.address, site.path, site.line, amounts or site.figure, reading)
