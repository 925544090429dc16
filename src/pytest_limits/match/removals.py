"""Which of the figures that are gone were protecting code that is still there."""

from collections.abc import Mapping
from functools import cached_property, partial

from pytest_limits.figures import words
from pytest_limits.figures.address import (
    MODULE_SCOPE,
    is_inline,
    name_of,
    scope_of,
    split,
    subject_names,
)
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.figure_lists import names_in, same_figures
from pytest_limits.figures.names import says
from pytest_limits.figures.roles import roles_in, side_of, values_in
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.drift import Drift
from pytest_limits.match.filled_in import as_stated
from pytest_limits.match.whereabouts import Place, Whereabouts
from pytest_limits.phrases import grouped
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.patterns import AddressPatterns
from pytest_limits.scan.readers.language import CONFIG, MARKUP, language_of

_IN_MARKUP = ("form", "template")
_PAUSES = frozenset({"sleep", "delay"})


class Removals:
    def __init__(
        self, project: Project, limits: Limits, drift: Drift, before: Inventory, base: str = ""
    ) -> None:
        """``before`` is the inventory that the drift is from, and ``base`` its commit, if known."""
        self._limits, self._drift, self._before = limits, drift, before
        self.whereabouts = Whereabouts(project, limits.sweep, drift.moves, base)

    @cached_property
    def unprotected(self) -> dict[str, str]:
        """For each address that has lost a figure, what is left without it, in words."""
        drift = self._drift
        lost = drift.lost.keys() - drift.gained.keys() - set(drift.replaced.values())
        left = {
            address: self._left_by(address) for address in sorted(lost) if self._protected(address)
        }
        for address in left.keys() - self._limits.in_source.keys():
            # A named limit goes freely with its uses, and not without them.
            if uses := self._uses.get(address):
                left[address] = next(filter(None, map(left.get, uses)), self._still_applied(uses))
        return {address: what for address, what in left.items() if what}

    @cached_property
    def abandoned(self) -> dict[str, str]:
        """The figures that seem to have moved, but have left behind what they bounded: by their
        new address, the old one. The new one may as well be another limit of the same amount."""
        pairs = ((old, new) for old, new, *_ in self._drift.moves if _is_placed(old, new))
        return {new: old for old, new in pairs if self._protected(old) and self._is_left(old, new)}

    def _is_left(self, old: str, new: str) -> bool:
        """Not if either of the two functions holds or calls the other."""
        if self._limits.at(old).sites:
            return False
        if language_of(split(old)[0]) is CONFIG:
            # Moving it outwards, as from a location to its server, leaves nothing out.
            is_outwards = f"{split(old)[1]}.".startswith(Place.of(new).scope)
            return not is_outwards and self.whereabouts.names_in(Place.of(old)) is not None
        if Place.of(old) == Place.of(new):
            return self._has_another_subject(old, new)
        names, subject = self.whereabouts.names_in(Place.of(old)) or set(), subject_names(old)
        if not names.issuperset(subject[:-1] or subject):
            return False
        others = self.whereabouts.names_in(Place.of(new)) or set()
        is_nested = new.startswith(f"{split(old)[0]}:{scope_of(old)}.")
        return not (
            is_nested or names & {*scope_of(new).split(".")} or others & {*scope_of(old).split(".")}
        )

    def _has_another_subject(self, old: str, new: str) -> bool:
        """``len(body) > 50`` is now ``len(title) > 50``, and ``body`` has not become ``title``."""
        place, before, now = Place.of(old), {*subject_names(old)}, {*subject_names(new)}
        gone, come = before - now, now - before
        is_applied = all(any(roles_in(figure)) for figure in self._entry(old).figure)
        if not (is_applied and gone and come) or self._limits.at(new).sites[0].fills:
            return False
        sources_of = partial(self.whereabouts.sources_of, place)
        is_derived = gone & sources_of(come) or come & sources_of(gone)
        return gone <= (self.whereabouts.names_in(place) or set()) and not is_derived

    def _entry(self, address: str) -> Entry:
        return self._before.limits[self._drift.origins.get(address, address)]

    def _protected(self, address: str) -> bool:
        """Not if it was no bound, or owed no reason."""
        entry = self._entry(address)
        original = self._before.limits.get(entry.same_as or "", entry)
        is_owing = original.is_answered or original.reads or "why" in original.model_fields_set
        is_off = set(self._drift.lost.get(address, entry.figure)) <= {"None", "inf"}
        return bool(is_owing) and not (is_off or self._is_optional(address))

    def _is_optional(self, address: str) -> bool:
        """Its shape has gone with it, but a pause still shows in its address."""
        optional = self._before.sweep.reason_optional
        if "pause" in optional and is_inline(address) and says(subject_names(address)[-1], _PAUSES):
            return True
        patterns = AddressPatterns([item for item in optional if ":" in item or "*" in item])
        is_skipped = address in self._limits.skipped
        return (
            self._limits.at(address).is_optional or is_skipped or bool(patterns.matching(address))
        )

    def _left_by(self, address: str) -> str:
        entry, forwarding = self._entry(address), self._drift.forwarding
        constants = [self._limits.at(forwarding.get(one, one)) for one in entry.constants]
        for local in (limit for limit in constants if Place.of(limit.address) == Place.of(address)):
            # `n = min(asked, 50)` and `send(n)` have become `send(min(asked, 50))`.
            if (
                is_inline(local.address)
                and local.sites
                and not any(site.held_as for site in local.sites)
            ):
                return ""
        if is_inline(address) and self._is_applied_otherwise(address, entry):
            return ""
        if code := self._code_around(address, entry):
            return f"{code} is still there"
        unused = (limit for limit in constants if limit.sites and not limit.read_by)
        if all(map(names_in, entry.figure)) and (constant := next(unused, None)):
            return f"nothing applies {constant.address} now"
        return "it has yet to be answered for" if entry.was else ""

    def _is_applied_otherwise(self, address: str, entry: Entry) -> bool:
        """By a clamp beside it, by a helper that is called here, or by one that is inlined."""
        place, name, lost = Place.of(address), name_of(address), self._drift.lost[address]
        clamp = self._limits.at(f"{place.path}:{place.scope}/min({name})")
        if clamp.sites and not entry.stops and values_in(clamp.figures) == values_in(lost):
            return True
        inlined = (Place.of(old) for old, new, *_ in self._drift.moves if Place.of(new) == place)
        if any(":".join(helper) in entry.constants for helper in inlined):
            return True
        names = self.whereabouts.names_in(place) or set()
        if not any(roles_in(lost[0])) and names.issuperset(subject_names(address)[:-1]):
            return False  # The call that it bounded is still here.
        return any(
            Place.of(other) != place and scope_of(other).rpartition(".")[2] in names
            for other, limit in self._limits.in_source.items()
            if other.endswith(f"/{name}") and same_figures(limit.figures, lost)
        )

    def _code_around(self, address: str, entry: Entry) -> str:
        path = split(address)[0]
        is_markup = language_of(path) is MARKUP and scope_of(address) in _IN_MARKUP
        if is_markup or (language_of(path) is CONFIG and not Place.of(address).scope):
            return path if path in self._limits.sweep.files else ""
        if not is_inline(address) and language_of(path) is not CONFIG:
            return self._holder_of(address, entry)
        place = self.whereabouts.of(address)
        return "" if place is None else place.path if place.scope == MODULE_SCOPE else place.scope

    def _holder_of(self, address: str, entry: Entry) -> str:
        """A field's bound protects that field. Any other value protects what holds it, where a
        framework may be what reads it: a class, a mapping or a module of settings."""
        path, symbol = split(address)
        outline, name = self.whereabouts.outline(path), name_of(address)
        if not scope_of(address):
            return (
                name if name in outline else path if outline and says(path, words.SETTINGS) else ""
            )
        holder = scope_of(address)
        while "." in holder and holder not in outline:  # Its keys have no outline of their own.
            holder = holder.rpartition(".")[0]
        place = self.whereabouts.of(f"{path}:{holder}.{name}")
        names = (place and self.whereabouts.names_in(place)) or set()
        stated = [as_stated(address, one, self._before, self._limits) for one in entry.figure]
        is_bound = any(side_of(role) for figure in stated for role in roles_in(figure))
        is_bound = is_bound or (
            stated == [OPAQUE.text] and not name.endswith(("_class", "_classes", "_scope"))
        )
        keys = symbol.removeprefix(f"{holder}.").split(".")
        is_there = place and names.issuperset(keys if is_bound else keys[:-1])
        return "" if not is_there else symbol if name in names else scope_of(address)

    def _still_applied(self, uses: list[str]) -> str:
        """A default is deleted, and what applied it now applies whatever it is given."""
        changed = self._drift.gained.keys() | self._drift.rewrites.keys()
        staying = (use for use in uses if self._limits.at(use).sites and use not in changed)
        return next((f"{use} still applies it" for use in staying), "")

    @cached_property
    def _uses(self) -> Mapping[str, list[str]]:
        entries = self._before.limits.items()
        return grouped((constant, use) for use, entry in entries for constant in entry.constants)


def _is_placed(*addresses: str) -> bool:
    """Whether they bound the code or the block that they stand in, as a constant does not."""
    return all(map(is_inline, addresses)) or all(
        language_of(split(address)[0]) is CONFIG and Place.of(address).scope
        for address in addresses
    )
