"""Follow a pattern under [NOT_A_LIMIT] whose number has moved."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import partial

from pytest_limits.figures.address import matches, name_of, split
from pytest_limits.match.ledger import unique_pairs
from pytest_limits.resolve.exclusions import needs_a_figure
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.patterns import file_of

Kinship = Callable[[str, str], Hashable]
"""Given a pattern and its reason, what it must share with the pattern that it has become."""


def moved_exclusions(limits: Limits, unlisted: Collection[str]) -> dict[str, str]:
    """An equal name alone is not enough, or a new limit could take an old number's exclusion."""
    table, covered = limits.inventory.exclusions, limits.covered
    stale = {old: table[old].why for old in table if not covered[old] and file_of(old)}
    free = _candidates(limits, unlisted, stale) if stale else {}
    moved: dict[str, str] = {}
    for kinship, olds in _kinships(stale, limits.sweep.files):
        news = {new: kinship(new, free[new]) for new in free.keys() - moved.values()}
        moved |= unique_pairs({old: kinship(old, stale[old]) for old in olds - moved.keys()}, news)
    return dict(sorted(moved.items()))


def _kinships(stale: Iterable[str], files: Collection[str]) -> Iterator[tuple[Kinship, set[str]]]:
    """The strongest first, each with the patterns for which it is evidence."""
    homeless = {pattern for pattern in stale if split(pattern)[0] not in files}
    for depth in range(max((pattern.count("/") + 1 for pattern in homeless), default=0), 0, -1):
        yield partial(_in_moved_folder, depth), homeless
    # Then in a renamed file, in a renamed scope, and last wherever `init` would exclude it again.
    yield lambda pattern, _: split(pattern)[1].strip("*/.") or None, homeless
    yield lambda pattern, _: (split(pattern)[0], name_of(pattern)), set(stale)
    yield lambda pattern, reason: (split(pattern)[1], reason) if reason else None, set(stale)


def _in_moved_folder(depth: int, pattern: str, reason: str) -> Hashable:
    path, symbol = split(pattern)
    return *path.split("/")[-depth:], symbol


def _candidates(limits: Limits, unlisted: Collection[str], stale: Iterable[str]) -> dict[str, str]:
    """The patterns that stale ones could have become, each with the tool's reason, if any."""
    reasons = {address: limits.at(address).sites[0].harmless_as for address in unlisted}
    symbols = {split(pattern)[1] for pattern in stale}
    # A person's exclusion may cover a number that needs no entry anyway.
    paths = limits.decisions.paths_by_symbol
    namesakes = {f"{path}:{symbol}" for symbol in symbols for path in paths.get(symbol, ())}
    addresses = reasons.keys() | namesakes - limits.excluded.keys()
    patterns = addresses | set(_with_wildcards(symbols, addresses))
    patterns -= limits.inventory.limits.keys() | limits.inventory.exclusions.keys()
    return {pattern: reasons.get(pattern, "") for pattern in patterns}


def _with_wildcards(symbols: Iterable[str], addresses: Collection[str]) -> Iterator[str]:
    """``b.py:HTTP_*``, for the symbol ``HTTP_*`` and the address ``b.py:HTTP_OK``."""
    for symbol in symbols:
        for address in addresses if "*" in symbol else ():
            if matches(pattern := f"{split(address)[0]}:{symbol}", address):
                yield pattern


def exclusions_without_a_figure(limits: Limits) -> list[str]:
    """Those that cover something, and do not say what, though they have to."""
    table, entries = limits.inventory.exclusions, limits.inventory.limits
    bare = (pattern for pattern in table if not table[pattern].figure and limits.covered[pattern])
    return [pattern for pattern in filter(needs_a_figure, bare) if pattern not in entries]
