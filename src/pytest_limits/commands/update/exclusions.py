"""Bring ``[NOT_A_LIMIT]`` in line."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.figures.figure_lists import stored
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.editing import lines_of
from pytest_limits.match.exclusions import exclusions_without_a_figure
from pytest_limits.resolve.decide.harmless import TOOL_REASONS
from pytest_limits.resolve.site import figures_of


def move_exclusions(step: Step) -> Iterator[Change]:
    for old, new in step.drift.moved_exclusions.items():
        step.draft.remove_exclusion(old, moved_to=new)
        yield Change("moved", new, f"its exclusion, from {old}")
    step.draft.redirect(dict(step.drift.moved_exclusions))


def update_exclusions(step: Step) -> Iterator[Change]:
    limits, draft = step.limits, step.draft
    for pattern in exclusions_without_a_figure(limits):
        figure = stored(figures_of(limits.covered[pattern]))
        draft.exclude(pattern, {"why": step.inventory.exclusions[pattern].why, "figure": figure})
        yield Change("changed", pattern, "its exclusion now states the figure that it covers")
    for pattern, sites in limits.covered.items():
        if all(site.address in step.drift.now_excluded for site in sites):
            yield from _drop_stale(step, pattern)
    for address in step.drift.appeared:
        if reason := limits.at(address).harmless_as:
            draft.exclude(address, reason)
            yield Change("excluded", address, reason)


def is_personal(draft: Draft, pattern: str) -> bool:
    """Whether an exclusion holds a person's words, and not only the tool's."""
    is_reworded = draft.before.exclusions[pattern].why not in {"", *TOOL_REASONS}
    return is_reworded or bool(draft.exclusion_comments(pattern))


def _drop_stale(step: Step, pattern: str) -> Iterator[Change]:
    """It covers nothing, or only what is listed as a limit."""
    # Against an entry, a person's exclusion stands unless the entry has a reason as well.
    is_overruled = all(step.limits.at(site.address).reason for site in step.limits.covered[pattern])
    is_pruned = step.options.prune and is_overruled
    if is_pruned or not is_personal(step.draft, pattern):
        line = lines_of({pattern: step.inventory.exclusions[pattern].why}, [pattern])
        quoted = (*step.draft.exclusion_comments(pattern), *line)
        step.draft.remove_exclusion(pattern)
        yield Change("removed", pattern, "a stale exclusion", quoted)
    elif is_overruled:
        yield Change("kept", pattern, "it matches nothing, but you wrote its reason. Use --prune")
