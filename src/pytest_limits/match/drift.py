"""How the limits differ from what an inventory states."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pytest_limits.figures.direction import Direction
from pytest_limits.resolve.site import SitesByAddress


class Move(NamedTuple):
    old: str
    new: str
    figures: Sequence[str]
    """As they are written at the new address."""
    is_certain: bool
    """If not, it is only likely, and a person has to confirm that the reason still holds."""


class Recast(NamedTuple):
    was: str
    """What the reason was written for."""
    now: str
    message: str
    lets_through: str = ""
    """The side that a guard no longer stops: ``above`` or ``below``."""


@dataclass(frozen=True)
class Drift:
    moves: Sequence[Move]
    rewrites: Mapping[str, Sequence[tuple[str, str]]]
    """The same amount at the same address, written in another way: the old figure and the new."""
    lost: Mapping[str, Sequence[str]]
    gained: Mapping[str, Sequence[str]]
    """Both are the figures that remain, by address, once the rest are accounted for."""
    directions: Mapping[str, frozenset[Direction]]
    """For each address that has both lost and gained."""
    appeared: Sequence[str]
    """The addresses that have gained a figure, and that no entry or exclusion answers for."""
    vanished: Sequence[str]
    """Those that have lost one, and have none left."""
    forwarding: Mapping[str, str]
    """Where to find each address that its figures have left. After a split, the first place."""
    extracted: Mapping[str, str]
    """The new constant that each of some addresses now takes its number from."""
    origins: Mapping[str, str]
    """For an address that has moved and changed at once, the entry that states what it lost."""
    repointed: Collection[str]
    """The addresses whose text is the same, while another constant or value stands behind it."""
    recast: Mapping[str, Recast]
    """Those whose figures are the same, but now have another effect."""
    replaced: Mapping[str, str]
    """Each new use that stands where another amount has gone, with that one's address."""
    suspects: Mapping[str, str]
    """Pairs that are too little alike to call a move, but worth asking about. Both ways round."""
    now_excluded: SitesByAddress
    """The sites that an entry lists, though they are excluded. They do not count as lost."""
    moved_exclusions: Mapping[str, str]
    """Each pattern under [NOT_A_LIMIT] whose number has moved, with what it should become."""
