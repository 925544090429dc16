"""Merge two versions of a value, given the one that both began with. None stands for absent."""

from dataclasses import dataclass, field
from typing import Any

from pytest_limits.inventory.entry import ENTRY_KEYS, TWO_VERSIONS, Writer
from pytest_limits.inventory.layout import is_record
from pytest_limits.inventory.model import EXCLUSIONS

# Where a value stands, in the same words for every version: ("unswept", "queue", "why").
Place = tuple[str, ...]
Values = dict[str, Any]

# Keeping a record of these kinds only makes the gate stricter.
_GUARDS = ("limits", "unswept", "coupled", "disputed", "watched", "removed")
# The lists that guard more with each item. Every other list leaves more out.
_GUARDING_LISTS = ("sweep.include", "sweep.languages", "vocabulary.limit", "page.documents")
# The keys that say what a record is about, and those that hold only for that.
_SUBJECTS = ("figure", "left_part", "right_part")
_CLAIMS = ("why", "reading", "is", "left_part", "right_part")


@dataclass
class ThreeWay:
    has_base: bool
    """Without one, what a side lacks may be new on the other side, or may have been deleted."""
    disagreements: dict[Place, tuple[Any, Any]] = field(default_factory=dict)
    """With our value and theirs."""

    def merge(self, place: Place, ours: Any, theirs: Any, base: Any) -> Any:
        if ours == theirs:
            return ours
        if self.has_base and base in (ours, theirs):
            return theirs if ours == base else ours
        if is_record(place):
            return self._record(place, ours, theirs, base)
        if place == ("format",):
            return max(ours, theirs)
        if self.has_base and _are_sets(place, ours, theirs):
            return _merged_items(ours, theirs, base or [])
        return self._decide(place, ours, theirs, base)

    def _record(self, place: Place, ours: Any, theirs: Any, base: Any) -> Any:
        if ours is None or theirs is None:
            merged = self._decide(place, ours, theirs, base)
        else:
            merged = self._keys(place, ours, theirs, base or {})
        own, other = (side and side.get("public") for side in (ours, theirs))
        if merged and merged.get("public") and not (own and other and self.has_base):
            # One side may have written some of this text in private, or withdrawn it.
            self.disagreements[(*place, "public")] = own, other
            return {**merged, "public": False}
        return merged

    def _keys(self, place: Place, ours: Values, theirs: Values, base: Values) -> Values:
        merged = {}
        author = _sole_author("why", ours, theirs, base)
        if author is None and self.has_base:
            author = _sole_author("inherited", ours, theirs, base)
        for name in ours | theirs:
            key = (*place, name)
            if author is not None and _is_kept_by_update(key):
                # A figure stays with the answer given for it. `update` then asks if it differs.
                merged[name] = author.get(name)
            else:
                merged[name] = self.merge(key, ours.get(name), theirs.get(name), base.get(name))
        claimants = [side for name in _CLAIMS if (side := _sole_author(name, ours, theirs, base))]
        for name in _SUBJECTS:
            if any(side.get(name) != merged.get(name) for side in claimants):
                self.disagreements[(*place, name)] = ours.get(name), theirs.get(name)
        if not merged.get("why") and (merged.get("inherited") or merged.get("same_as")):
            merged["why"] = None  # The blank that one side left is answered.
        if base.get("was") != TWO_VERSIONS and TWO_VERSIONS in (ours.get("was"), theirs.get("was")):
            merged["was"] = TWO_VERSIONS  # The dispute of an earlier merge is still open.
        return {name: value for name, value in merged.items() if value is not None}

    def _decide(self, place: Place, ours: Any, theirs: Any, base: Any) -> Any:
        """Both sides changed it, or there is no base to say which of them did."""
        # `update` writes why = "" for someone to fill in, so empty prose opposes nothing.
        blanks = (None, "") if is_prose(place) else (None,)
        stated = [value for value in (ours, theirs) if value not in blanks]
        added = stated[0] if stated else ""
        if base is None and len(stated) < 2 and (self.has_base or _is_harmless(place, added)):
            return added
        if not _is_kept_by_update(place):
            self.disagreements[place] = ours, theirs
        return _until_settled(place, ours, theirs)


def _is_harmless(place: Place, value: Any) -> bool:
    """Keeping it cannot weaken the gate. A key that is true excuses or publishes its entry."""
    is_detail_of_exclusion = place[0] == EXCLUSIONS and not is_record(place)
    return (place[0] in _GUARDS or is_detail_of_exclusion) and value is not True


def _until_settled(place: Place, ours: Any, theirs: Any) -> Any:
    """The value that guards more or publishes less, or else one that has the words of both."""
    stated = [value for value in (ours, theirs) if value is not None]
    if len(stated) == 1:
        return stated[0] if _is_harmless(place, stated[0]) else None
    if isinstance(ours, bool):
        return False
    if _are_sets(place, ours, theirs):
        # A base of both sides' items leaves only those that they share.
        base = [] if ".".join(place) in _GUARDING_LISTS else ours + theirs
        return _merged_items(ours, theirs, base)
    return " (The other side:) ".join(filter(None, stated)) if is_prose(place) else ours


def _sole_author(name: str, ours: Values, theirs: Values, base: Values) -> Values | None:
    """The side that wrote something new under that key, if only one did."""
    authors = [side for side in (ours, theirs) if side.get(name) and side[name] != base.get(name)]
    return authors[0] if len(authors) == 1 else None


def _merged_items(ours: list[Any], theirs: list[Any], base: list[Any]) -> list[Any]:
    """What either side added, less what either side removed."""
    kept = [item for item in ours if item in theirs or item not in base]
    return [*kept, *(item for item in theirs if item not in ours and item not in base)]


def _are_sets(place: Place, ours: Any, theirs: Any) -> bool:
    """The figures of a record, and the parameters of a call, only make sense whole."""
    is_of_a_record = is_record(place[:-1]) and place[-1] != "tested_by"
    is_whole = is_of_a_record or place[:2] == ("vocabulary", "calls") or place[0] == "watched"
    return isinstance(ours, list) and isinstance(theirs, list) and not is_whole


def is_prose(place: Place) -> bool:
    key = ENTRY_KEYS.get(place[-1]) if is_record(place[:-1]) else None
    return key.is_prose if key else place[:2] == ("page", "sections") or place[0] == "removed"


def _is_kept_by_update(place: Place) -> bool:
    """No person need choose between two values of such a key, since the source decides."""
    key = ENTRY_KEYS.get(place[-1]) if place[0] == "limits" else None
    return key.writer in (Writer.SOURCE, Writer.TOOL) if key else place[0] == "watched"
