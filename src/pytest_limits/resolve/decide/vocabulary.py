"""What a project has taught the tool about its own names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pytest_limits.figures.names import words_of
from pytest_limits.figures.shapes import Decision
from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.site import Ruling
from pytest_limits.scan.sites.evidence.spelling import stem
from pytest_limits.scan.sites.site import Site

_NEVER_TAUGHT = Trait.TRIVIAL | Trait.MESSAGE | Trait.OFF


@dataclass(frozen=True)
class Vocabulary:
    limit: Sequence[str] = ()
    harmless: Sequence[str] = ()
    calls: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def ruling_on(self, site: Site) -> Ruling | None:
        if not (self.limit or self.harmless) or site.has(_NEVER_TAUGHT):
            return None
        names = [_spaced(name) for name in site.names or ([site.call.callee] if site.call else ())]
        taught: dict[Decision, Sequence[str]] = {"harmless": self.harmless, "limit": self.limit}
        for decision, words in taught.items():
            for word in words:
                if any(_spaced(word) in name for name in names):
                    return Ruling(decision, f'The vocabulary lists "{word}" under {decision}.')
        return None


def _spaced(name: str) -> str:
    """So that "seat" is found in ``freeSeats``, but not in ``seattle``."""
    return f" {' '.join(map(stem, words_of(name)))} "
