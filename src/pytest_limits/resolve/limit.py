"""The model that every command reads: one ``Limit`` for each address."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.intake.steps import Variable
from pytest_limits.figures.notation import with_off_spelled_out
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import Lookup
from pytest_limits.inventory.entry import Entry, Unswept
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import distinct, grouped
from pytest_limits.resolve import watching
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.decide.harmless import Reason
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.link.evaluator import Evaluator
from pytest_limits.resolve.site import ResolvedSite, SiteKey, SitesByAddress, Standing, by_address
from pytest_limits.resolve.variables import variables_moving
from pytest_limits.scan.sweep.run import Comment, Sweep


class Limit(NamedTuple):
    """What the source and the inventory say of one address. Either of them may say nothing."""

    address: str
    sites: Sequence[ResolvedSite] = ()
    """Those that the gate guards here, in the order of the source."""
    entry: Entry | None = None
    unswept: Unswept | None = None
    """In place of both, for a limit that no sweep can see."""
    is_use: bool = False
    """Whether every site only applies a constant."""
    is_optional: bool = False
    """Whether ``reason_optional`` covers it."""
    needs_reason: bool = True
    """False for either of those."""
    reason: str = ""
    """Its entry's ``why``, or that of the entry that it restates."""
    is_inherited: bool = False
    """Whether it has no reason, and it or the entry that it restates is marked as inherited."""
    debt: Debt | None = None
    constants: Mapping[str, str] = {}
    """Those that its sites read, each with its value if it is no limit itself."""
    readers: Mapping[str, Sequence[ResolvedSite]] = {}
    """Every guarded site of the program, under each address that it reads."""
    deployed: Sequence[ResolvedSite] = ()
    """The values that configuration files give to the variables that move it."""

    @property
    def figures(self) -> list[str]:
        """As the source has them."""
        return [site.figure for site in self.sites]

    @property
    def stated(self) -> list[str]:
        """Its figures as the inventory has them."""
        return self.entry.figure if self.entry else [self.unswept.figure] if self.unswept else []

    @property
    def described(self) -> Entry | Unswept | None:
        return self.entry or self.unswept

    @property
    def tested_by(self) -> list[str]:
        return self.entry.tested_by if self.entry else []

    @property
    def has_a_use(self) -> bool:
        return any(site.is_use for site in self.sites)

    @property
    def was_watched(self) -> bool:
        """Whether it is a limit because its value changed while it stood under [watched]."""
        return any(site.ruling == watching.CHANGED for site in self.sites)

    @property
    def read_by(self) -> list[ResolvedSite]:
        """The guarded sites that name it, or a parameter or an attribute that it is handed to:
        its uses, and figures such as ``2 * WAIT``."""
        found: dict[SiteKey, ResolvedSite] = {}
        names, handing_on = set[str](), list(self.sites)
        for site in handing_on:
            for name in sorted(site.read_as - names):
                names.add(name)
                further = [one for one in self.readers.get(name, ()) if one.key not in found]
                found |= {one.key: one for one in further}
                handing_on += (one for one in further if one.is_use)
        return list(found.values())

    @property
    def read_at(self) -> list[str]:
        """The addresses of the limits that read it."""
        return distinct(site.address for site in self.read_by)

    @property
    def applied_by(self) -> list[ResolvedSite]:
        return [site for site in self.read_by if site.is_use]

    @property
    def harmless_as(self) -> str:
        """What it seems to be, if it is a constant that only waits for its exclusion."""
        return min((site.harmless_as for site in self.sites), default="")

    @property
    def settings(self) -> list[str]:
        """What an operator can move it with, as far as the source shows."""
        return _settings_of(self.sites)

    @property
    def settings_read(self) -> list[str]:
        """The same without flags. A flag is part of the address, so renaming it is seen anyway."""
        return _settings_of(site for site in self.sites if site.shape != "option")

    def said(self, key: str) -> str:
        """What its entry says under a key, in words. Empty if it says nothing."""
        return self.described.in_words(key) if self.described else ""

    def site_with(self, figures: Collection[str]) -> ResolvedSite:
        """The site to point at when speaking of these figures."""
        matching = (site for site in reversed(self.sites) if site.figure in figures)
        return next(matching, self.sites[0])


def _settings_of(sites: Iterable[ResolvedSite]) -> list[str]:
    return sorted({site.setting for site in sites if site.control == "operator" and site.setting})


@dataclass(frozen=True)
class Limits:
    """Every limit of a program. ``resolve`` makes it, and an edit leads to a new one."""

    sweep: Sweep
    inventory: Inventory
    by_address: Mapping[str, Limit]
    """Those in the source come first, in its order."""
    chosen: Sequence[ResolvedSite]
    """The sites that the gate looks at, whether it guards, excludes or skips them."""
    passed_over: Sequence[ResolvedSite]
    """The notable ones among the rest: the unsure, the commented, and reads of constants."""
    decisions: Decisions

    def at(self, address: str) -> Limit:
        """An empty limit, if neither the source nor the inventory has one there."""
        return self.by_address.get(address) or Limit(address)

    @cached_property
    def in_source(self) -> Mapping[str, Limit]:
        return {address: limit for address, limit in self.by_address.items() if limit.sites}

    @cached_property
    def excluded(self) -> SitesByAddress:
        return by_address(site for site in self.chosen if site.is_excluded)

    @cached_property
    def skipped(self) -> SitesByAddress:
        return by_address(site for site in self.chosen if site.standing is Standing.SKIPPED)

    @cached_property
    def unsure(self) -> SitesByAddress:
        sites = (site for site in (*self.chosen, *self.passed_over) if site.decision == "unsure")
        return by_address(sorted(sites, key=lambda site: site.key))

    @cached_property
    def to_watch(self) -> SitesByAddress:
        """The unsure sites, less the constants that seem to be a port, a version or the like."""
        sites = (site for sites in self.unsure.values() for site in sites)
        return by_address(site for site in sites if site.harmless_as in ("", Reason.UNSURE))

    @cached_property
    def covered(self) -> Mapping[str, Sequence[ResolvedSite]]:
        """The sites that each pattern under [NOT_A_LIMIT] covers."""
        sites = grouped((pattern, site) for site in self.chosen for pattern in site.excluded_by)
        return {pattern: sites[pattern] for pattern in self.inventory.exclusions}

    @cached_property
    def commented(self) -> Mapping[Comment, Sequence[ResolvedSite]]:
        """The sites that each NOT_A_LIMIT comment covers."""
        comments = {(comment.path, comment.line): comment for comment in self.sweep.comments}
        sites = grouped(((site.path, site.comment), site) for site in self.chosen if site.comment)
        return {comment: sites[place] for place, comment in comments.items()}

    @cached_property
    def by_variable(self) -> Mapping[str, Sequence[ResolvedSite]]:
        """The guarded sites that each environment variable moves."""
        guarded = ((site, limit.entry) for limit in self.in_source.values() for site in limit.sites)
        moved = (
            (one.name, site) for site, entry in guarded for one in variables_moving(site, entry)
        )
        return dict(grouped(moved))

    @cached_property
    def setters(self) -> Sequence[ResolvedSite]:
        """The sites of configuration that set one of those variables."""
        deployed = {site.key: site for limit in self.in_source.values() for site in limit.deployed}
        return [deployed[key] for key in sorted(deployed)]

    @cached_property
    def carried(self) -> set[str]:
        """The addresses of the names that hold a limit, or are handed one."""
        return {
            name
            for limit in self.in_source.values()
            for site in limit.sites
            for name in site.read_as
        }

    def applies_only_new(self, uses: Iterable[ResolvedSite]) -> bool:
        """Whether all that these read is new, and so owes a reason of its own."""
        limits = [self.at(address) for site in uses for address in site.reads]
        return all(limit.debt and not limit.entry for limit in limits)

    @property
    def evaluator(self) -> Evaluator:
        return self.decisions.links.evaluator

    def lookup_from(self, site: ResolvedSite) -> Lookup:
        """What each name in a site's figure is worth."""
        return self.evaluator.lookup(site.path, site.symbol)

    def explicit(self, site: ResolvedSite, evaluator: Evaluator | None = None) -> str:
        """Like the site's own, but also where it only names the constant that holds its value."""
        values = evaluator or self.evaluator
        if site.reads and site.notation and site.figure.isidentifier():
            value = values.value_named(site.path, site.symbol, 0, site.figure)
            site = site._replace(figure=spell_expression(value)) if value else site
        return with_off_spelled_out(
            site.explicit, site.traits, values.lookup(site.path, site.symbol)
        )

    def sites_in(self, path: str) -> list[ResolvedSite]:
        """Every site of a file, harmless or not, as the gate sees it. A name that was followed
        and holds no limit is none."""
        sites = (self._by_key.get(site.key, site) for site in self.decisions.sites_in(path))
        return [
            site
            for site in sites
            if site.standing is not Standing.PASSED_OVER or not site.has(Trait.FOLLOWED)
        ]

    def variables_of(self, site: ResolvedSite) -> list[Variable]:
        """Those of the environment that move it, by its source or by its entry."""
        return variables_moving(site, self.at(site.address).entry)

    def unit_of(self, site: ResolvedSite) -> str:
        """Its entry's, or else the one that the source shows."""
        entry = self.at(site.address).entry
        return (entry and entry.unit) or site.unit

    @cached_property
    def _by_key(self) -> dict[tuple[str, int], ResolvedSite]:
        return {site.key: site for site in (*self.passed_over, *self.chosen)}
