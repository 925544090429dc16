"""What a project has taught the tool about its own names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pytest_limits.figures.names import words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.evidence.spelling import stem
from pytest_limits.scan.sites.site import Site

_NEVER_TAUGHT = Trait.TRIVIAL | Trait.MESSAGE | Trait.OFF


@dataclass(frozen=True)
class Vocabulary:
    limit: Sequence[str] = ()
    harmless: Sequence[str] = ()
    calls: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def word_for(self, site: Site) -> tuple[str, bool] | None:
        """The word that decides a site, and whether it makes it a limit."""
        if not (self.limit or self.harmless) or site.has(_NEVER_TAUGHT):
            return None
        names = [*site.names, *([site.call.callee] if site.call and not site.names else ())]
        for words, is_limit in ((self.harmless, False), (self.limit, True)):
            for word in words:
                if any(_spaced(word) in _spaced(name) for name in names):
                    return word, is_limit
        return None


def _spaced(name: str) -> str:
    """So that "seat" is found in ``freeSeats``, but not in ``seattle``."""
    return f" {' '.join(map(stem, words_of(name)))} "
