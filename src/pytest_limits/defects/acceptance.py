"""Which item of ``[[accepted]]`` stands for which defect."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pytest_limits.defects.defect import Defect
from pytest_limits.figures.address import name_of, split
from pytest_limits.figures.figure_lists import same_figures
from pytest_limits.inventory.fields import as_reason
from pytest_limits.inventory.model import Accepted
from pytest_limits.resolve.limit import Limits


class Judged(NamedTuple):
    defect: Defect
    item: int | None = None
    """The index of the one that was written for these places."""
    is_accepted: bool = False


def judged(defects: Sequence[Defect], limits: Limits) -> list[Judged]:
    """Each item stands for one defect at most. The closest matches are made first."""
    free = dict(enumerate(limits.inventory.accepted))
    results = list(map(Judged, defects))
    for fits in _MATCHES if free else ():
        for position, (defect, index, _) in enumerate(results):
            own = (key for key, item in free.items() if item.kind == defect.kind)
            key = next((key for key in own if fits(free[key], defect, limits)), None)
            if index is None and key is not None:
                item = free.pop(key)
                is_excused = item.inherited or bool(as_reason(item.why))
                is_accepted = is_excused and has_its_figures(item, defect, limits)
                results[position] = Judged(defect, key, is_accepted)
    return results


def has_its_figures(item: Accepted, defect: Defect, limits: Limits) -> bool:
    """One that states none was written for those that the entries have."""
    if item.figures:
        return item.figures == defect.figures
    listed = (limit for limit in map(limits.at, defect.addresses) if limit.entry)
    return all(same_figures(limit.stated, limit.figures) for limit in listed)


def _is_same(item: Accepted, defect: Defect, limits: Limits) -> bool:
    return _is_there(item, defect, limits) and has_its_figures(item, defect, limits)


def _is_there(item: Accepted, defect: Defect, limits: Limits) -> bool:
    return set(item.at) == set(defect.addresses)


def _has_moved(item: Accepted, defect: Defect, limits: Limits) -> bool:
    """The same figures, and each place that has gone has kept its name or its file."""
    if item.figures != defect.figures or len(item.at) != len(defect.addresses):
        return False
    moves = (pair for pair in zip(item.at, defect.addresses, strict=True) if pair[0] != pair[1])
    return all(
        not limits.at(old).sites
        and (name_of(old) == name_of(new) or split(old)[0] == split(new)[0])
        for old, new in moves
    )


_MATCHES: tuple[Callable[[Accepted, Defect, Limits], bool], ...] = (_is_same, _is_there, _has_moved)


def as_item(defect: Defect) -> dict[str, object]:
    return {"kind": defect.kind, "at": defect.addresses, "figures": defect.figures}
