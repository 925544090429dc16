"""What has changed at one address: which way its amounts went, and whether its setting did."""

import re
from typing import NamedTuple

from pytest_limits.figures.address import name_of
from pytest_limits.figures.direction import Direction, directions
from pytest_limits.figures.notation import explicit
from pytest_limits.figures.roles import roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.filled_in import as_found
from pytest_limits.match.ledger import Ledger, Placed
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.site import ResolvedSite

# Beyond this many ways to pair the old figures with the new, no direction is given.
MAX_PAIRS_RANKED = 400


def directions_at(ledger: Ledger, address: str) -> frozenset[Direction]:
    """Several changes at one address have a direction only if their roles pair them off."""
    lost, gained = ledger.lost[address], ledger.gained[address]
    pairs = len(lost) * len(gained)
    certain: set[Direction] = set()
    for site in ledger.limits.at(address).sites if pairs <= MAX_PAIRS_RANKED else ():
        if site.figure in gained:
            olds = (old for old in lost if pairs == 1 or roles_in(old) == roles_in(site.figure))
            verdicts = {_direction(ledger, Placed(address, old), site) for old in olds}
            if len(verdicts) > 1:
                return frozenset()
            certain.update(*verdicts)
    return frozenset(certain)


def _direction(ledger: Ledger, old: Placed, site: ResolvedSite) -> frozenset[Direction]:
    """By the first of its names that says which way is looser."""
    before = explicit(ledger.amount_before(old), site.notation, site.traits)
    now = explicit(as_found(site, ledger.limits), site.notation, site.traits)
    names = [name_of(site.address)]
    if site.is_use:
        # A use may be addressed by its callee alone, and then its constant's name says more.
        names += map(name_of, site.reads)
    if site.has(Trait.CEILING):
        names.append("limit")
    verdicts = (directions(before, now, name, site.sense, site.traits) for name in names)
    return frozenset(next(filter(None, verdicts), ()))


class SettingChange(NamedTuple):
    old: str
    new: str

    @property
    def message(self) -> str:
        if self.old and self.new:
            return f"It is now set by {self.new}, and no longer by {self.old}."
        return f"It is now set by {self.new}." if self.new else f"It no longer reads {self.old}."


def setting_change(entry: Entry, limit: Limit) -> SettingChange | None:
    """``reads`` has the settings that the tool saw. Any other ``setting`` is a person's."""
    seen, shown = entry.settings if entry.reads else [], limit.settings
    if seen and seen != limit.settings_read:
        return SettingChange(", ".join(seen), ", ".join(shown))
    is_unstated = shown and set(shown).isdisjoint(re.findall(r"[\w.-]+", entry.setting))
    if is_unstated and (entry.setting or not seen):
        return SettingChange(entry.setting, ", ".join(shown))
    return None
