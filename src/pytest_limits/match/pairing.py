"""Pair things off only where nothing else could be meant."""

from collections import defaultdict
from collections.abc import Hashable, Mapping


def unique_pairs(olds: Mapping[str, Hashable], news: Mapping[str, Hashable]) -> dict[str, str]:
    """Each old name with the new one that has its key, if just one of each does. None is no key."""
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, keys in enumerate((olds, news)):
        for name, key in keys.items():
            if key is not None:
                groups[key][side].append(name)
    return {old[0]: new[0] for old, new in groups.values() if len(old) == len(new) == 1}
