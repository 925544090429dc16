"""Which sites the inventory and the NOT_A_LIMIT comments take out of the gate."""

from collections import Counter
from functools import partial

from pytest_limits.figures.address import is_inline, split
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.harmless import TOOL_REASONS
from pytest_limits.resolve.patterns import AddressPatterns
from pytest_limits.resolve.site import ResolvedSite, SiteKey, Standing
from pytest_limits.scan.signs.plain_rules import PlainRule


class Exclusions:
    def __init__(self, inventory: Inventory) -> None:
        self._table, self._skipped = inventory.exclusions, inventory.sweep.skip_shapes
        self._patterns = AddressPatterns(self._table)
        stated = ((pattern, rule.figure) for pattern, rule in self._table.items() if rule.figure)
        self._room = {pattern: Counter(map(identity, figures)) for pattern, figures in stated}
        self._answers: dict[SiteKey, list[str]] = {}

    def standing_of(self, site: ResolvedSite) -> Standing | None:
        """None if nothing takes it out of the gate."""
        if site.shape in self._skipped:
            return Standing.SKIPPED
        if site.comment:
            return Standing.COMMENTED
        if not (patterns := self.covering(site)):
            return None
        reasons = {self._table[pattern].why for pattern in patterns}
        is_tools = site.harmless_as and reasons <= TOOL_REASONS
        return Standing.EXCLUDED_BY_TOOL if is_tools else Standing.EXCLUDED

    def covering(self, site: ResolvedSite) -> list[str]:
        """One that states its figure covers that figure, once for each time it states it."""
        matching = self._patterns.matching(site.address)
        if matching and site.key not in self._answers:
            self._answers[site.key] = list(filter(partial(self._takes, site), matching))
        return matching and self._answers[site.key]

    def _takes(self, site: ResolvedSite, pattern: str) -> bool:
        if self._has_lapsed(site, pattern):
            return False
        room = self._room.get(pattern)
        if room is None or not needs_a_figure(pattern):
            return room is None or identity(site.figure) in room
        room[identity(site.figure)] -= 1
        return room[identity(site.figure)] >= 0

    def _has_lapsed(self, site: ResolvedSite, pattern: str) -> bool:
        """The tool excluded a constant that has since come to be a limit. One whose name says so
        always was, so there the same words are a person's."""
        is_tools = pattern == site.address and self._table[pattern].why in TOOL_REASONS
        is_limit = (
            site.ruling.decision == "limit" and site.ruling.because != PlainRule.NAME.sentence
        )
        return is_tools and is_limit and site.has(Trait.DECLARED)


def needs_a_figure(pattern: str) -> bool:
    """Several figures can come to stand at an inline address, so its exclusion must say which."""
    return bool(split(pattern)[0]) and is_inline(pattern) and "*" not in pattern
