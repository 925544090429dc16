"""Recognise the edits that change how a limit is written, but not the amount in force."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from pytest_limits.compare.drift import Drift, same_figures
from pytest_limits.compare.respelled import is_respelled
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.worth import Worth, found_reads, stated_reads
from pytest_limits.figures import words
from pytest_limits.figures.address import name_of, scope_of, split
from pytest_limits.figures.names import is_time, says
from pytest_limits.figures.roles import roles_in, values_in
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.site import Figure

_AMOUNTS = words.MEASURES | words.SIZE_UNITS | words.ATTEMPTS | words.CLASSES["resource"]
_PARTS_OF_A_DURATION = ("days", "seconds", "microseconds")


class Refactors:
    """Each step accounts for some of what a drift has lost and gained, and takes it out."""

    def __init__(self, change: Drift, selection: Selection, inventory: Inventory) -> None:
        self.change, self.limits, self.entries = change, selection.limits, inventory.limits
        self.selection, self.worth = selection, Worth(selection, inventory)
        self.is_upgrade = inventory.is_outdated

    def apply(self) -> None:
        self.renamed_constants()
        self.repointed()
        for address in sorted(self.change.lost.keys() & self.change.gained.keys()):
            self.in_place(address)
        self.within_scopes()
        if self.is_upgrade:
            self.respelled()

    def respelled(self) -> None:
        for old, text in self._only(self.change.lost, self.change.gained):
            path = split(old)[0]
            gained = (
                (at, each)
                for at in self.change.gained
                if at.startswith(f"{path}:")
                for each in self.change.gained[at]
            )
            found = (each for each in gained if is_respelled(old, text, self._figure(*each)))
            if new := next(found, None):
                self.change.move(old, text, *new)

    def renamed_constants(self) -> None:
        """A constant is gone, and what used it now uses a new one of the same value."""
        for address, figures in self.limits.items():
            if address in self.entries and any(each.reads for each in figures):
                before, after = (
                    stated_reads(self.entries[address]),
                    found_reads(figures, self.selection),
                )
                for old in [each for each in before if each not in self.limits]:
                    for new in [each for each in after if each not in self.entries]:
                        self._move_constant(old, new)

    def _move_constant(self, old: str, new: str) -> None:
        lost, gained = self.change.lost.get(old, []), self.change.gained.get(new, [])
        before = [self.worth.stated(old, each) for each in lost]
        after = [self._found(new, each) for each in gained]
        if lost and same_figures(before, after):
            for old_text, new_text in zip(list(lost), list(gained), strict=True):
                self.change.move(old, old_text, new, new_text)

    def repointed(self) -> None:
        """The same text, but another constant behind it, as after a change of import."""
        forward = self.change.forwarding(self.limits)
        for old, entry in self.entries.items():
            figures = self.limits.get(new := forward.get(old, old), ())
            if not any(each.reads for each in figures) or not (stated := stated_reads(entry)):
                continue
            before = {forward.get(each, each): value for each, value in stated.items()}
            after = found_reads(figures, self.selection)
            if not any(each.is_use for each in figures) and not entry.reads:
                continue  # Its same_as is a person's, and says nothing of what it reads.
            gone = before.keys() - after.keys()
            is_revalued = any(
                value and after.get(at) not in ("", value) for at, value in before.items()
            )
            for each in figures:
                is_affected = is_revalued or (gone and not before.keys() >= set(each.reads))
                is_kept = each.text in entry.figure and each.text not in self.change.gained.get(
                    new, ()
                )
                if each.reads and is_affected and is_kept:
                    self.change.reopen(old, new, each.text)

    def in_place(self, address: str) -> None:
        """``30`` has become ``WAIT``, or the other way round, or ``WAIT`` is now ``caps.WAIT``."""
        waiting = defaultdict(list)
        for text in self.change.lost[address]:
            waiting[identity(self._stated(address, text))].append(text)
        for text in list(self.change.gained[address]):
            if olds := waiting[identity(self._found(address, text))]:
                self.change.restate(address, old := olds.pop(), text)
                self._follow_constants(
                    self.change.origin_of(address), old, self._figure(address, text)
                )

    def _follow_constants(self, address: str, old: str, figure: Figure) -> None:
        """The reason goes to a constant that is extracted, and comes from one that is inlined."""
        values = values_in([self.worth.found(figure)]) | values_in([old])
        for constant in figure.reads:
            texts = [each.text for each in self.limits.get(constant, ())]
            is_new = constant not in self.entries and constant not in self.change.moved_constants()
            if is_new and texts and values_in(texts) <= values:
                self.change.hand_over(address, constant, texts, is_extracted=True)
        for constant in stated_reads(self.entries[address]):
            is_gone = constant in self.entries and constant not in self.limits
            if is_gone and not figure.reads:
                self.change.hand_over(constant, figure.address, [figure.text], is_extracted=False)

    def within_scopes(self) -> None:
        """In one function, the same amount under a related subject."""
        waiting: dict[Hashable, list[tuple[str, str]]] = defaultdict(list)
        for address, text in self._only(self.change.lost, self.change.gained):
            waiting[self._place(address), values_in([self._stated(address, text)])].append(
                (address, text)
            )
        for new, text in self._only(self.change.gained, self.change.lost) if waiting else ():
            olds = waiting[self._place(new), values_in([self._found(new, text)])]
            figure = self._figure(new, text)
            if old := next((each for each in olds if self._is_same(*each, figure)), None):
                olds.remove(old)
                self.change.move(*old, new, text)
                self._follow_constants(*old, figure)

    def _is_same(self, old: str, text: str, figure: Figure) -> bool:
        before, after = _names(old), _names(figure.address)
        if before[-1] in self.selection.decisions.site_of(figure).feeds:
            return True  # A local that was extracted.
        if self.is_upgrade and not set(before).isdisjoint(after):
            return True  # An earlier release's spelling of the same site.
        if _contradict(before[-1], after[-1]) or _reads_another_part(before, after):
            return False
        if len(before) == 1 and not any(roles_in(text)) and self._was_local(old):
            return figure.shape != "default" or len(after) == 1
        if identity(self._stated(old, text)) != identity(self.worth.found(figure)):
            return False
        # A guard, a slice or a clamp whose variable is renamed.
        is_applied = any(roles_in(text)) and figure.shape != "schema"
        # A receiver or an import that is renamed, or a parameter that is now named or not.
        is_related = before[-1] == after[-1] or before[-1] in after[-2:] or after[-1] in before[-2:]
        return is_applied or is_related or before[:-1] == after[:-1] != []

    def _was_local(self, address: str) -> bool:
        """A lone name with no setting is a local, or a function that is called by a bare name."""
        return not self.entries[address].setting

    def _place(self, address: str) -> Hashable:
        """Named figures have no function, and each is a place of its own."""
        path, symbol = split(address)
        return (path, scope_of(address)) if "/" in symbol else address

    def _only(
        self, own: dict[str, list[str]], other: dict[str, list[str]]
    ) -> Iterator[tuple[str, str]]:
        """An address that has both lost and gained has changed."""
        return iter([(at, text) for at, texts in own.items() if at not in other for text in texts])

    def _stated(self, address: str, text: str) -> str:
        return self.worth.stated(self.change.origin_of(address), text)

    def _found(self, address: str, text: str) -> str:
        return self.worth.found(self._figure(address, text))

    def _figure(self, address: str, text: str) -> Figure:
        return next(each for each in self.limits[address] if each.text == text)


def _names(address: str) -> list[str]:
    return name_of(address).rstrip(")").rpartition("(")[2].split(".")


def _reads_another_part(old: list[str], new: list[str]) -> bool:
    """``age.seconds`` is only a part of the duration that ``age.total_seconds()`` is."""
    parts = [
        each[-1] if each[1:] and each[-1] in _PARTS_OF_A_DURATION else "" for each in (old, new)
    ]
    return parts[0] != parts[1]


def _contradict(old: str, new: str) -> bool:
    """A timeout of 30 does not become a count of 30."""
    kinds = [(is_time(name), says(name, _AMOUNTS)) for name in (old, new)]
    return sorted(kinds) == [(False, True), (True, False)]
