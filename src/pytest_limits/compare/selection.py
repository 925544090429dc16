"""Sort a sweep's figures into those that need an entry and those that are excluded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pytest_limits.compare.constants import Constants
from pytest_limits.compare.patterns import Patterns
from pytest_limits.figures.figure import SHAPES, Figure
from pytest_limits.inventory.model import Inventory
from pytest_limits.sweep.files import Scope
from pytest_limits.sweep.run import Sweep

ByAddress = dict[str, list[Figure]]


@dataclass(frozen=True)
class Selection:
    sweep: Sweep
    limits: ByAddress
    excluded: ByAddress
    skipped: ByAddress
    """Of a shape that is turned off."""
    covered: dict[str, list[str]]
    """The addresses that each exclusion of the inventory matches."""
    constants: Constants
    optional: frozenset[str]
    """The addresses that owe no reason."""


def by_address(figures: Iterable[Figure]) -> ByAddress:
    grouped = defaultdict(list)
    for figure in figures:
        grouped[figure.address].append(figure)
    return dict(grouped)


def sweep_scope(inventory: Inventory) -> Scope:
    return Scope(inventory.sweep.include, inventory.sweep.exclude, inventory.sweep.languages)


def select(sweep: Sweep, inventory: Inventory) -> Selection:
    exclusions = Patterns(inventory.exclusions)
    constants = Constants(sweep.figures)

    def is_excluded(figure: Figure) -> bool:
        return bool(figure.comment or exclusions.matching(figure.address))

    limits: ByAddress = defaultdict(list)
    excluded: ByAddress = defaultdict(list)
    skipped: ByAddress = defaultdict(list)
    covered: dict[str, list[str]] = {pattern: [] for pattern in inventory.exclusions}
    for figure in sweep.figures:
        if figure.reads:
            read = constants.named(figure.reads, figure)
            if not read or not all(map(is_excluded, read)):
                continue
        address = figure.address
        patterns = exclusions.matching(address)
        for pattern in patterns:
            covered[pattern].append(address)
        if figure.shape in inventory.sweep.skip_shapes:
            skipped[address].append(figure)
        else:
            (excluded if patterns or figure.comment else limits)[address].append(figure)
    optional = _optional(limits, inventory.sweep.reason_optional)
    return Selection(
        sweep, dict(limits), dict(excluded), dict(skipped), covered, constants, optional
    )


def _optional(limits: ByAddress, reason_optional: Sequence[str]) -> frozenset[str]:
    patterns = Patterns(each for each in reason_optional if each not in SHAPES)
    return frozenset(
        address
        for address, figures in limits.items()
        if all(figure.shape in reason_optional for figure in figures) or patterns.matching(address)
    )
