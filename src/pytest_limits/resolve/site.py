"""A site with all that other files and the inventory say of it."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Self

from pytest_limits.figures.expression import UNBOUNDED_FIGURES
from pytest_limits.figures.intake.steps import Intake
from pytest_limits.figures.notation import Notation, explicit
from pytest_limits.figures.shapes import Decision, Sense, Shape
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Site, Span


class Ruling(NamedTuple):
    """What the source alone makes of a site."""

    decision: Decision
    because: str = ""
    """The sentence of the rule that decided it. Empty if the weights did."""
    score: int = 0


class Standing(Enum):
    """The inventory's last word on a site. The first of these that fits is the one."""

    SKIPPED = auto()
    """``skip_shapes`` turns its shape off."""
    COMMENTED = auto()
    """A NOT_A_LIMIT comment covers it."""
    EXCLUDED_BY_TOOL = auto()
    """It is under [NOT_A_LIMIT], with the reason that ``update`` wrote."""
    EXCLUDED = auto()
    PASSED_OVER = auto()
    """It is no limit, and needs no exclusion."""
    USE = auto()
    """It has no number of its own, and applies a constant that is guarded."""
    LISTED = auto()
    """It has an entry."""
    AWAITS_EXCLUSION = auto()
    """An upper-case constant that is no limit, and is not excluded yet."""
    UNLISTED = auto()
    """It needs an entry, and has none yet."""


_EXCLUDING = frozenset({Standing.COMMENTED, Standing.EXCLUDED_BY_TOOL, Standing.EXCLUDED})
_GATED = frozenset({Standing.USE, Standing.LISTED, Standing.AWAITS_EXCLUSION, Standing.UNLISTED})

# Any other standing leaves the ruling as it is.
_OVERRULING: dict[Standing, Decision] = {
    Standing.SKIPPED: "harmless", Standing.COMMENTED: "harmless", Standing.EXCLUDED: "harmless",
    Standing.USE: "limit", Standing.LISTED: "limit", Standing.UNLISTED: "limit",
}  # fmt: skip

SiteKey = tuple[str, int]


class ResolvedSite(NamedTuple):
    """The fields that have no note here are those of ``Site``."""

    path: str
    record: Record | None
    ordinal: int
    """Which of its record's sites it is."""
    address: str
    ruling: Ruling
    shape: Shape
    figure: str
    traits: int = 0
    # The rest are in order of how many sites have them, since the cache leaves off the defaults.
    reads: Sequence[str] = ()
    """The addresses of the constants that it names."""
    fills: str = ""
    """The address of the parameter that it is handed to, or of the attribute that it overrides."""
    aliases: Sequence[str] = ()
    held_as: str = ""
    """With its path here, like an address. So is ``part_of``."""
    unit: str = ""
    sense: Sense = ""
    stops: str = ""
    feeds: Sequence[str] = ()
    cases: Sequence[str] = ()
    part_of: str = ""
    harmless_as: str = ""
    """What an upper-case constant that is no limit seems to be, such as "a network port"."""
    control: str = ""
    setting: str = ""
    intake: Intake = None
    subject: str = ""
    notation: Notation = ""
    scale: str = ""
    problem: str = ""
    comment: int = 0
    standing: Standing = Standing.PASSED_OVER
    excluded_by: Sequence[str] = ()
    """The patterns under [NOT_A_LIMIT] that cover it."""

    @classmethod
    def of(
        cls,
        path: str,
        record: Record | None,
        ordinal: int,
        site: Site,
        ruling: Ruling,
        reads: Sequence[str] = (),
        harmless_as: str = "",
        fills: str = "",
    ) -> Self:
        return cls(
            path, record, ordinal, f"{path}:{site.symbol}", ruling, site.shape, site.figure,
            site.traits, reads, fills, site.aliases, site.held_as and f"{path}:{site.held_as}",
            site.unit, site.sense, site.stops, site.feeds, site.cases,
            site.part_of and f"{path}:{site.part_of}", harmless_as, site.control, site.setting,
            site.intake, site.subject, site.notation, site.scale, site.problem, site.comment,
        )  # fmt: skip

    def with_standing(self, standing: Standing, excluded_by: Sequence[str] = ()) -> Self:
        """Every site that the gate looks at gets one, and ``_replace`` takes five times as long."""
        *from_source, _, _ = self
        return tuple.__new__(type(self), (*from_source, standing, excluded_by))

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait._value_)

    @property
    def key(self) -> SiteKey:
        return self.path, self.ordinal

    @property
    def symbol(self) -> str:
        return self.address[len(self.path) + 1 :]

    @property
    def spans(self) -> Sequence[Span]:
        return self.record.spans_of(self.ordinal) if self.record else ()

    @property
    def line(self) -> int:
        return self.spans[0].line

    @property
    def span(self) -> Span:
        """From the first part of its figure on its own line, to the end of the last."""
        start = min(span for span in self.spans if span.line == self.line)
        return Span(start.line, start.column, *max(span[2:] for span in self.spans))

    @property
    def decision(self) -> Decision:
        """The one that the gate goes by."""
        return _OVERRULING.get(self.standing, self.ruling.decision)

    @property
    def is_gated(self) -> bool:
        """Whether the gate holds the inventory to it."""
        return self.standing in _GATED

    @property
    def is_excluded(self) -> bool:
        return self.standing in _EXCLUDING

    @property
    def is_use(self) -> bool:
        return self.standing is Standing.USE

    @property
    def is_unbounded(self) -> bool:
        """Whether it says that there is no limit, as None does."""
        return self.explicit in UNBOUNDED_FIGURES

    @property
    def read_as(self) -> set[str]:
        """The addresses under which other code can read its value."""
        own = self.address if self.held_as or "/" not in self.symbol else ""
        filled = "" if self.shape == "config" else self.fills
        return {own, self.held_as, self.part_of, filled} - {""}

    @property
    def explicit(self) -> str:
        """Its figure, in units that mean the same in every file."""
        return explicit(self.figure, self.notation, self.traits)


SitesByAddress = dict[str, list[ResolvedSite]]


def by_address(sites: Iterable[ResolvedSite]) -> SitesByAddress:
    return dict(grouped((site.address, site) for site in sites))


def figures_of(sites: Iterable[ResolvedSite]) -> list[str]:
    return [site.figure for site in sites]
