"""What one step of ``update`` works on."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.editing import entry_in
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.drift import Drift
from pytest_limits.match.removals import Removals
from pytest_limits.match.run import match
from pytest_limits.phrases import grouped
from pytest_limits.probing.suite import Suite
from pytest_limits.resolve.limit import Limit


class UpdateOptions(NamedTuple):
    prune: bool = False
    inherit: bool = False
    moves: Sequence[Sequence[str]] = ()
    why: str = ""
    """Why the limits that are gone from code that stays are meant to go."""


class Step:
    """The limits and the inventory are as the step found them. Its edits go to the draft."""

    def __init__(self, survey: Survey, options: UpdateOptions) -> None:
        self.survey, self.options, self.draft = survey, options, Draft(survey.loaded)
        self.limits, self.inventory = survey.limits, survey.limits.inventory

    @cached_property
    def drift(self) -> Drift:
        return match(self.limits)

    @cached_property
    def removals(self) -> Removals:
        return Removals(self.survey.project, self.limits, self.drift, self.inventory)

    @cached_property
    def tests_now(self) -> dict[str, list[str]]:
        """For each entry that records tests, those that are still there, where they now are."""
        suite = Suite(self.survey.project, self.limits.sweep.listing.tree)
        return {
            address: [
                now
                for test in entry.tested_by
                if (now := test if suite.has(test) else suite.moved(test))
            ]
            for address, entry in self.inventory.limits.items()
            if entry.tested_by
        }

    def waits_for_a_person(self, address: str) -> str:
        """The code that a figure has left unprotected, unless a person says that this is meant."""
        is_meant = self.options.prune or self.options.why or address not in self.drift.lost
        return "" if is_meant else self.removals.unprotected.get(address, "")

    def entry(self, address: str) -> Entry:
        """As the draft has it. Most are untouched, and need not be validated again."""
        written = self.survey.loaded.data.get("limits", {}).get(address)
        if self.draft.values(address) == written:
            return self.inventory.limits[address]
        return entry_in(self.draft, address)

    def same_value_as(self, limit: Limit) -> str:
        """An entry for the very text that this limit stands on, as YAML's aliases share one."""
        others = self._by_place[_place_of(limit)] if limit.sites[0].shape == "config" else ()
        return next(
            (other for other in others if other != limit.address and self.draft.has(other)), ""
        )

    @cached_property
    def _by_place(self) -> Mapping[Hashable, list[str]]:
        return grouped(
            (_place_of(limit), limit.address) for limit in self.limits.in_source.values()
        )

    def following(self) -> Self:
        """An edit can alter what the next step has to compare, so that starts afresh."""
        edited = self.survey.with_inventory(self.draft.finish())
        return self if edited is self.survey else type(self)(edited, self.options)


def _place_of(limit: Limit) -> Hashable:
    return tuple((site.path, site.span, site.explicit, site.unit) for site in limit.sites)
