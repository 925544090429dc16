"""What one step of ``update`` works on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Self

from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.editing import entry_in
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.drift import Drift
from pytest_limits.match.removals import Removals
from pytest_limits.match.run import match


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

    def following(self) -> Self:
        """An edit can alter what the next step has to compare, so that starts afresh."""
        edited = self.survey.with_inventory(self.draft.finish())
        return self if edited is self.survey else type(self)(edited, self.options)
