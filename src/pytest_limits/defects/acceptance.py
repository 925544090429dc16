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
    return item.figures == defect.figures and have_moved(item.at, defect.addresses, limits)


def have_moved(olds: Sequence[str], news: Sequence[str], limits: Limits) -> bool:
    """Whether each place has stayed, or is gone from where it was and stands elsewhere."""
    pairs = zip(olds, news, strict=False)
    return len(olds) == len(news) and all(_is_one_place(*pair, limits) for pair in pairs)


def _is_one_place(old: str, new: str, limits: Limits) -> bool:
    if old == new:
        return True
    path, has_its_name = split(old)[0], name_of(old) == name_of(new)
    if limits.at(new).sites:
        return not limits.at(old).sites and (has_its_name or path == split(new)[0])
    # A field with no bound, or a document, has no site whose absence would show that it is gone.
    if not (record := limits.sweep.records.get(path)):
        return has_its_name and path not in limits.sweep.listing.tree
    owner, defined = split(old)[1].rpartition(".")[0], record.definitions
    return has_its_name and owner not in {*defined.classes, *defined.functions}


_MATCHES: tuple[Callable[[Accepted, Defect, Limits], bool], ...] = (_is_same, _is_there, _has_moved)


def as_item(defect: Defect) -> dict[str, object]:
    return {"kind": defect.kind, "at": defect.addresses, "figures": defect.figures}
