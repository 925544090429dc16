"""Sort a sweep's sites into those that need an entry, those that are excluded, and the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pytest_limits.compare.configured import deployed_values, without_overruled_defaults
from pytest_limits.compare.decided import decisions_for
from pytest_limits.compare.excluded import Exclusions
from pytest_limits.compare.listed import (
    as_listed,
    held_by_entries,
    with_extracted_constants,
)
from pytest_limits.compare.patterns import Patterns
from pytest_limits.errors import LimitsError, located
from pytest_limits.figures.address import split
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.shapes import SHAPES
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.link.constants import Constants
from pytest_limits.resolve.site import ByAddress, Figure, by_address
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep


@dataclass(frozen=True)
class Selection:
    sweep: Sweep
    decisions: Decisions
    limits: ByAddress
    excluded: ByAddress
    skipped: ByAddress
    """Of a shape that is turned off."""
    unsure: ByAddress
    """What no person has listed or excluded, and the weights could not settle."""
    covered: dict[str, list[str]]
    """The addresses that each exclusion of the inventory matches."""
    optional: frozenset[str]
    """The addresses that owe no reason."""

    @property
    def constants(self) -> Constants:
        return self.decisions.links.constants


def sweep_scope(inventory: Inventory) -> Scope:
    settings = inventory.sweep
    return Scope(settings.include, settings.exclude, settings.languages, settings.exclude_if)


def select(sweep: Sweep, inventory: Inventory) -> Selection:
    decisions, exclusions = decisions_for(sweep, inventory), Exclusions(inventory.exclusions)
    notable = [as_listed(each, inventory) for each in decisions.notable]
    figures = _needing_a_line(notable, sweep, decisions, exclusions, inventory)
    figures += _only_commented(notable, figures)
    figures += _only_excluded(figures, decisions, exclusions, inventory)
    covered: dict[str, list[str]] = {pattern: [] for pattern in inventory.exclusions}
    limits: list[Figure] = []
    excluded: list[Figure] = []
    skipped: list[Figure] = []
    for figure in sorted(figures, key=lambda each: each.site):
        patterns = exclusions.covering(figure)
        for pattern in patterns:
            covered[pattern].append(figure.address)
        if figure.shape in inventory.sweep.skip_shapes:
            skipped.append(figure)
        else:
            (excluded if patterns or figure.comment else limits).append(figure)
    _refuse_unstatable(limits, decisions)
    live = by_address(limits)
    return Selection(
        sweep, decisions, live, by_address(excluded), by_address(skipped),
        by_address(_unsure(notable, figures, exclusions, inventory)), covered,
        _optional(live, inventory.sweep.reason_optional),
    )  # fmt: skip


def _needing_a_line(
    notable: list[Figure],
    sweep: Sweep,
    decisions: Decisions,
    exclusions: Exclusions,
    inventory: Inventory,
) -> list[Figure]:
    """The sites that must be listed or excluded. Each step builds on those before it."""
    reads = [each for each in notable if each.has(Trait.READ) and each.reads]
    # First, those that are limits or declared constants by themselves.
    own = (each for each in notable if not each.has(Trait.READ))
    figures = [each for each in own if each.decision == "limit" or each.harmless_as]
    figures = without_overruled_defaults(figures, sweep)
    figures = with_extracted_constants(figures, reads, decisions, inventory)
    # Then whatever applies or sets one of those.
    guarded = [each for each in figures if _is_guarded(each, exclusions, inventory)]
    figures += _applied(reads, {each.address for each in guarded})
    figures += (
        as_listed(each, inventory) for each in deployed_values(guarded, decisions, inventory)
    )
    # Last, what only an entry makes a limit, with its uses.
    figures += held_by_entries(figures, decisions, inventory)
    return _with_late_uses(figures, reads)


def _is_guarded(figure: Figure, exclusions: Exclusions, inventory: Inventory) -> bool:
    if figure.comment or exclusions.covering(figure) or figure.shape in inventory.sweep.skip_shapes:
        return False
    return not figure.harmless_as or figure.address in inventory.limits


def _applied(reads: list[Figure], guarded: set[str]) -> Iterator[Figure]:
    """Each use of a guarded constant. Where a constant is no limit, its use may be one."""
    for each in reads:
        if each.has(Trait.MESSAGE | Trait.TRIVIAL):
            continue
        if not guarded.isdisjoint(each.reads):
            yield each._replace(is_use=True)
        elif each.decision == "limit":
            yield each


def _with_late_uses(figures: list[Figure], reads: list[Figure]) -> list[Figure]:
    """The uses of the constants that only their entries make limits."""
    held = {
        each.address
        for each in figures
        if each.decision != "limit" and not (each.harmless_as or each.has(Trait.READ))
    }
    uses = {
        each.site: each._replace(is_use=True)
        for each in reads
        if not held.isdisjoint(each.reads) and not each.has(Trait.MESSAGE | Trait.TRIVIAL)
    }
    return [each for each in figures if each.site not in uses] + list(uses.values())


def _only_commented(notable: list[Figure], figures: list[Figure]) -> Iterable[Figure]:
    """A comment beside a number that seems harmless anyway is not stale."""
    in_use = {(each.path, each.comment) for each in figures}
    spare = (each for each in notable if each.comment and (each.path, each.comment) not in in_use)
    return {(each.path, each.comment): each for each in spare}.values()


def _only_excluded(
    figures: list[Figure], decisions: Decisions, exclusions: Exclusions, inventory: Inventory
) -> Iterator[Figure]:
    """An exclusion that matches only numbers that seem harmless anyway is not stale."""
    used = {pattern for each in figures for pattern in exclusions.covering(each)}
    if unused := inventory.exclusions.keys() - used:
        patterns, paths = Patterns(unused), {split(each)[0] for each in unused}
        is_anywhere = any(not path or "*" in path for path in paths)
        found = [
            each
            for path in (decisions.links.records if is_anywhere else sorted(paths))
            for site in decisions.figures_in(path)
            if patterns.matching((each := as_listed(site, inventory)).address)
        ]
        taken = {each.site for each in figures}
        spare = (each for each in found if each.site not in taken)
        yield from (each for each in spare if exclusions.covering(each))


def _unsure(
    notable: list[Figure], figures: list[Figure], exclusions: Exclusions, inventory: Inventory
) -> Iterator[Figure]:
    """An unsure constant stays so while only the tool has excluded it."""
    held = {at.site for at in figures if at.address in inventory.limits or at.decision == "limit"}
    for each in notable:
        if each.decision == "unsure" and not each.comment and each.site not in held:
            reasons = {inventory.exclusions[at].why for at in exclusions.covering(each)}
            if reasons <= {each.harmless_as} and each.shape not in inventory.sweep.skip_shapes:
                yield each


def _refuse_unstatable(limits: list[Figure], decisions: Decisions) -> None:
    remedy = f"Simplify it, or mark it with a `{MARKER}: reason` comment"
    problems = [
        located(each.path, each.line, f"{each.symbol}: {problem}. {remedy}")
        for each in limits
        if each.text == OPAQUE.text
        and not each.harmless_as
        and (problem := decisions.site_of(each).problem)
    ]
    if problems:
        raise LimitsError("\n".join(problems))


def _optional(limits: ByAddress, reason_optional: Sequence[str]) -> frozenset[str]:
    patterns = Patterns(each for each in reason_optional if each not in SHAPES)
    return frozenset(
        address
        for address, figures in limits.items()
        if all(figure.shape in reason_optional for figure in figures) or patterns.matching(address)
    )
