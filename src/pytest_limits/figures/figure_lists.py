"""Several figures at one address. Their order does not matter, and their count does."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from pytest_limits.figures.expression import INFINITY, NONE, OPAQUE, Conditional, Name, Part, leaves
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import identity


def same_figures(figures: Sequence[str], others: Sequence[str]) -> bool:
    return figures == others or Counter(map(identity, figures)) == Counter(map(identity, others))


def without(figures: Sequence[str], others: Sequence[str]) -> list[str]:
    """Take each of ``others`` out of ``figures`` once, by value."""
    if figures == others:
        return []
    spare = Counter(map(identity, others))
    kept = []
    for figure in figures:
        spare[identity(figure)] -= 1
        if spare[identity(figure)] < 0:
            kept.append(figure)
    return kept


def listed(figures: Sequence[str]) -> str:
    """In one line. A comma cannot join them, since it joins a figure's parts."""
    return "; ".join(figures)


def stored(figures: Sequence[str]) -> str | list[str]:
    """As an entry states them: one figure alone, and several as a list."""
    return figures[0] if len(figures) == 1 else list(figures)


@cache
def names_in(figure: str) -> tuple[str, ...]:
    """The names of constants in it, such as BASE in ``2 * BASE``."""
    found = (leaf for part in parse(figure) for leaf in leaves(part.expression))
    names = (leaf for leaf in found if isinstance(leaf, Name))
    return tuple(dict.fromkeys(name.text for name in names if name not in (NONE, INFINITY, OPAQUE)))


def branches_in(figures: Iterable[str]) -> list[tuple[Part, ...]]:
    return [branch for figure in figures for branch in branches_of(figure)]


def branches_of(figure: str) -> list[tuple[Part, ...]]:
    """The figures that a conditional would have as an if and an else. ``...`` would have none."""
    match parts := parse(figure):
        case (Part(role, Conditional(items)),):
            return [(Part(role, item),) for item in items if item != OPAQUE]
    return [parts]
