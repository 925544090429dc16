"""Which differences from an inventory take protection away from code that is still there."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from pytest_limits.figures.address import is_inline, name_of, subject_names
from pytest_limits.figures.expression import UNBOUNDED_FIGURES
from pytest_limits.figures.figure_lists import listed, names_in, same_figures
from pytest_limits.figures.roles import roles_in, side_of, values_in
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.abandoned import leaves_code_behind
from pytest_limits.match.drift import Drift
from pytest_limits.match.filled_in import as_stated
from pytest_limits.match.relabelled import is_relabelled
from pytest_limits.match.remains import code_around
from pytest_limits.match.whereabouts import Place, Whereabouts
from pytest_limits.phrases import grouped
from pytest_limits.repository.project import Project
from pytest_limits.resolve.debt import was_worth_a_reason
from pytest_limits.resolve.defaults import is_overruled
from pytest_limits.resolve.limit import Limits


class Removals:
    def __init__(
        self, project: Project, limits: Limits, drift: Drift, before: Inventory, base: str = ""
    ) -> None:
        """``before`` is the inventory that the drift is from, and ``base`` its commit, if known."""
        self._limits, self._drift, self._before = limits, drift, before
        self.whereabouts = Whereabouts(project, limits.sweep, drift.moves, base)

    @cached_property
    def unprotected(self) -> dict[str, str]:
        """For each address that has lost a figure, a clause on what is left without it."""
        drift = self._drift
        lost = drift.lost.keys() - drift.gained.keys() - set(drift.replaced.values())
        left = {address: self._left_by(address) for address in sorted(filter(self._counts, lost))}
        for address in left.keys() - self._limits.in_source.keys():
            # A named limit goes freely with its uses, and not without them.
            if uses := self._uses.get(address):
                left[address] = next(filter(None, map(left.get, uses)), self._still_applied(uses))
        return {address: clause for address, clause in left.items() if clause}

    @cached_property
    def abandoned(self) -> dict[str, str]:
        """The old address of each doubtful move, by its new one."""
        return {
            move.new: move.old
            for move in self._drift.moves
            if self._counts(move.old)
            and leaves_code_behind(move, self._limits, self.whereabouts)
            and not is_relabelled(move, self.whereabouts)
        }

    def disabled(self) -> Iterator[tuple[str, str]]:
        """The limits that are still in the source, but no longer bound what they did, and how."""
        for address, figures in self._drift.gained.items():
            site, lost = self._limits.at(address).site_with(figures), self._drift.lost.get(address)
            if site.is_unbounded and not lost:
                yield address, "it is new, and has no bound"
            elif lost and site.is_unbounded:
                yield address, f"{listed(lost)} is turned off"
            elif lost and site.shape == "implicit":
                yield address, f"{listed(lost)} is gone, so the default of {site.figure} applies"
            elif lost and (roles := _lost_bounds(lost, figures)):
                yield address, f"it has lost its {' and '.join(roles)}"
        for address, recast in self._drift.recast.items():
            if recast.lets_through:
                yield address, f"it no longer stops what is {recast.lets_through} it"

    def _entry(self, address: str) -> Entry:
        return self._before.limits[self._drift.origins.get(address, address)]

    def _counts(self, address: str) -> bool:
        """Whether it was a bound, and of a kind that owes a reason."""
        entry = self._entry(address)
        if UNBOUNDED_FIGURES.issuperset(self._drift.lost.get(address, entry.figure)):
            return False
        is_waived = self._limits.at(address).is_optional or address in self._limits.skipped
        is_waived = is_waived or address in self._overruled
        return not is_waived and was_worth_a_reason(address, entry, self._before)

    @cached_property
    def _overruled(self) -> set[str]:
        """The defaults that have given way to a figure, which owes a reason of its own."""
        return {site.address for site in self._limits.passed_over if is_overruled(site)}

    def _left_by(self, address: str) -> str:
        entry, forwarding = self._entry(address), self._drift.forwarding
        constants = [self._limits.at(forwarding.get(one, one)) for one in entry.constants]
        if is_inline(address) and self._is_applied_otherwise(address, entry):
            return ""
        amounts = [as_stated(address, one, self._before, self._limits) for one in entry.figure]
        if code := code_around(address, amounts, self.whereabouts):
            return f"{code} is still there"
        unused = [limit.address for limit in constants if limit.sites and not limit.read_by]
        if unused and all(map(names_in, entry.figure)):
            return f"nothing applies {unused[0]} now"
        return "its last change is still unconfirmed" if entry.was else ""

    def _is_applied_otherwise(self, address: str, entry: Entry) -> bool:
        place, name, lost = Place.of(address), name_of(address), self._drift.lost[address]
        # A clamp stands beside the comparison that is gone, which stopped nothing.
        clamp = self._limits.at(f"{place.path}:{place.scope}/min({name})")
        if clamp.sites and not entry.stops and values_in(clamp.figures) == values_in(lost):
            return True
        # The variable or the checking function that it read is inlined.
        if any(self._is_inlined(constant, place) for constant in entry.constants):
            return True
        # It has gone into a helper, which a call that still lacks its argument cannot have.
        is_argument = not any(roles_in(lost[0]))
        if is_argument and self.whereabouts.has(place, subject_names(address)[:-1]):
            return False
        return any(
            Place.of(other) != place and self.whereabouts.calls(place, Place.of(other))
            for other, limit in self._limits.in_source.items()
            if other.endswith(f"/{name}") and same_figures(limit.figures, lost)
        )

    def _is_inlined(self, read: str, place: Place) -> bool:
        sites = self._limits.at(now := self._drift.forwarding.get(read, read)).sites
        if sites and is_inline(now) and Place.of(now) == place:
            return not any(site.held_as for site in sites)
        moves = ((Place.of(move.old), Place.of(move.new)) for move in self._drift.moves)
        return any(":".join(old) == read and new == place for old, new in moves)

    def _still_applied(self, uses: list[str]) -> str:
        """A default is deleted, and what applied it now applies whatever it is given."""
        changed = self._drift.gained.keys() | self._drift.rewrites.keys()
        staying = (use for use in uses if self._limits.at(use).sites and use not in changed)
        return next((f"{use} still applies it" for use in staying), "")

    @cached_property
    def _uses(self) -> Mapping[str, list[str]]:
        entries = self._before.limits.items()
        return grouped((constant, use) for use, entry in entries for constant in entry.constants)


def _lost_bounds(before: Sequence[str], now: Sequence[str]) -> list[str]:
    """The ``le`` of ``default=3, le=10``, if nothing bounds that side any more."""
    old, new = ([role for figure in side for role in roles_in(figure)] for side in (before, now))
    unbounded = set(filter(None, map(side_of, old))) - set(map(side_of, new))
    is_inverted = len(old) == len(new) and not all(map(str.isidentifier, old))
    return [] if is_inverted else [role for role in old if side_of(role) in unbounded]
