"""Whether the function, class or named value around a figure is still in the source, and where."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from pytest_limits.errors import LimitsError, SourceError
from pytest_limits.figures.address import MODULE_SCOPE, is_inline, scope_of, split, subject_names
from pytest_limits.figures.names import words_of
from pytest_limits.match.drift import Move
from pytest_limits.phrases import distinct, grouped
from pytest_limits.repository.git import git
from pytest_limits.repository.project import Project
from pytest_limits.resolve.link.names import RECEIVERS
from pytest_limits.scan.readers import language
from pytest_limits.scan.sites.site import Outline
from pytest_limits.scan.sweep.run import Sweep, read_again

# A new function is one that is gone, renamed, if that had this much of its names.
MIN_SHARE_OF_NAMES = 0.6

_UNIT_OF_CONFIGURATION = re.compile(
    r"(?:.*\.)?(?:containers|location|program|services)\.[^.]+(?=\.)"
)


class Place(NamedTuple):
    path: str
    scope: str

    @classmethod
    def of(cls, address: str) -> "Place":
        """In configuration, the service, container or location around it, or else the file."""
        path, symbol = split(address)
        if language.language_of(path) is not language.CONFIG:
            return cls(path, scope_of(address))
        unit = _UNIT_OF_CONFIGURATION.match(symbol)
        return cls(path, unit[0] if unit else "")

    @property
    def key(self) -> str:
        """Its name in an outline."""
        return "" if self.scope == MODULE_SCOPE else self.scope


class Whereabouts:
    """It reads the files concerned again, for their outlines, and only when it is asked."""

    def __init__(self, project: Project, sweep: Sweep, moves: Sequence[Move], base: str) -> None:
        """``base`` is the commit that the inventory was true of, if that is known."""
        self._project, self._sweep, self._base = project, sweep, base
        self._moves = [
            (Place.of(old), Place.of(new))
            for old, new, *_ in moves
            if is_inline(old) == is_inline(new)
        ]
        self.outline, self.earlier_outline = cache(self._read), cache(self._read_at_base)

    def is_swept(self, path: str) -> bool:
        return path in self._sweep.files

    def names_in(self, place: Place) -> set[str] | None:
        """None if there is no such function, class or named value."""
        return self.outline(place.path).names.get(place.key)

    def has(self, place: Place, names: Iterable[str]) -> bool:
        return (self.names_in(place) or set()).issuperset(names)

    def calls(self, caller: Place, callee: Place) -> bool:
        """By its bare name, or on an object that is named like its class or its module."""
        *owners, name = callee.scope.split(".")
        homes = {word for home in (callee.path, *owners) for word in words_of(home)}
        for read in self.outline(caller.path).reads.get(caller.key, ()):
            *receivers, last = read.split(".")
            receiver = "".join(receivers[-1:])
            if last == name and (
                receiver in ("", "?", *RECEIVERS) or homes & {*words_of(receiver)}
            ):
                return True
        return False

    def sources(self, place: Place, names: Iterable[str]) -> set[str]:
        """Those names, and all that the variables among them are worked out from."""
        found, sources = list(names), self.outline(place.path).sources
        for name in found:
            found += sources.get(f"{place.scope}/{name}", set()).difference(found)
        return set(found)

    def of(self, address: str) -> Place | None:
        """Where the scope of an address is now: where it was, in another file, or renamed."""
        old = Place.of(address)
        if self.names_in(old) is not None:
            return old
        if not self.is_swept(old.path) and self._project.read(old.path) is not None:
            return None  # It is no longer swept, which a person has said in the inventory.
        shown = (new for origin, new in self._moves if origin == old)
        return next(shown, None) or self._most_alike(old) or self._namesake(old, address)

    def _most_alike(self, old: Place) -> Place | None:
        """By git's history, which alone can tell a renamed function from one that is gone."""
        before, shares = self.earlier_outline(old.path).names.get(old.scope, set()) - {""}, {}
        for path in self._homes(old) if before else ():
            for scope, names in self.outline(path).names.items():
                if (
                    scope not in self.earlier_outline(path).names
                    and len(shared := before & names) > 1
                ):
                    shares[Place(path, scope)] = len(shared) / len(names - {""})
        best = max(shares, key=shares.__getitem__, default=None)
        return best if best and best.scope and shares[best] >= MIN_SHARE_OF_NAMES else None

    def _namesake(self, old: Place, address: str) -> Place | None:
        """One of the same name in another file, if it is new there and has what was bounded."""
        places = (
            Place(path, old.scope)
            for path in self._homes(old)
            if old.scope not in self.earlier_outline(path).names
        )
        return next(
            (new for new in places if (self.names_in(new) or set()) & {*subject_names(address)}),
            None,
        )

    def _homes(self, old: Place) -> list[str]:
        """Its own file, and those that its code may have moved to."""
        return list(filter(self.is_swept, distinct(self._candidates(old))))

    def _candidates(self, old: Place) -> Iterator[str]:
        yield old.path
        yield from (new.path for origin, new in self._moves if origin.path == old.path)
        name = posixpath.basename(old.path)
        files = [] if self.is_swept(old.path) else self._sweep.files
        for paths in (
            [path for path in files if posixpath.basename(path) == name],
            self._definers.get(old.scope, []),
        ):
            yield from paths if len(paths) == 1 else ()

    @cached_property
    def _definers(self) -> Mapping[str, list[str]]:
        """The files that define each function and class."""
        defined = ((path, record.definitions) for path, record in self._sweep.records.items())
        return grouped(
            (name, path) for path, own in defined for name in {*own.functions, *own.classes}
        )

    def _read(self, path: str) -> Outline:
        if not self.is_swept(path):
            return Outline()
        return read_again(self._project, self._sweep, path).outline()

    def _read_at_base(self, path: str) -> Outline:
        with suppress(LimitsError, SourceError, language.NeedsIsolationError):
            if self._commit and language.language_of(path):
                name = f"{self._commit}:{self._project.from_root(path)}"
                source = language.readable(
                    path, git(self._project.root, "cat-file", "blob", name), self._sweep.languages
                )
                return language.read(path, source, isolated=False).outline()
        return Outline()

    @cached_property
    def _commit(self) -> str:
        """Without a base, the last one that wrote the inventory."""
        if self._base or not self._project.is_checkout:
            return self._base
        inventory = self._project.from_root(self._project.inventory.name)
        return git(self._project.root, "rev-list", "-1", "HEAD", "--", inventory).decode().strip()
