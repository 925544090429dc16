"""``add``: give any number an entry, whatever the tool thinks of it."""

from __future__ import annotations

from pytest_limits.compare.explanation import sites_at
from pytest_limits.compare.finding import listed
from pytest_limits.compare.selection import Selection
from pytest_limits.edit import entries
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.edit.steps.exclusions import is_personal
from pytest_limits.edit.uses import with_uses
from pytest_limits.errors import LimitsError
from pytest_limits.figures.traits import Trait
from pytest_limits.gate import Verdict, judge, survey
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import locked
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sweep.run import SweepOptions


def add(project: Project, how: SweepOptions, place: str, why: str) -> tuple[list[Change], Verdict]:
    if not why.strip():
        raise LimitsError("--why needs the reason for this figure")
    with locked(project):
        loaded, selection = survey(project, how)
        chosen = _chosen(sites_at(project, selection, place), selection, place)
        address, draft = chosen[0].address, Draft(loaded)
        changes = _unexclude(chosen[0], selection, loaded.inventory, draft)
        figures = sorted({*selection.limits.get(address, ()), *chosen}, key=lambda at: at.place)
        if draft.has(address):
            draft.set(address, "figure", entries.figure_value(figures))
            entries.explain(draft, address, why.strip())
            draft.unset(address, "was")
        else:
            draft.add(address, entries.new_entry(figures, selection) | {"why": why.strip()})
        changes.append(Change("added", address, listed([each.text for each in figures])))
        after = with_uses(draft.finish(), selection.sweep, address)
        return changes, save_with_pages(loaded, judge(project, after, selection.sweep))


def _chosen(sites: list[Figure], selection: Selection, place: str) -> list[Figure]:
    """A line such as ``rows[0][:50]`` means the 50. Beyond that, the person has to say."""
    passed_over = Trait.TRIVIAL | Trait.READ
    telling = [each for each in sites if not selection.decisions.site_of(each).has(passed_over)]
    sites = telling or sites
    if not sites:
        raise LimitsError(f"there is no number at {place}")
    if len({each.address for each in sites}) > 1:
        choices = "".join(f"\n  {each.address} = {each.text}" for each in sites)
        raise LimitsError(f"{place} has several numbers. Give the address of one:{choices}")
    if problem := max(selection.decisions.site_of(each).problem for each in sites):
        raise LimitsError(f"{place}: {problem}")
    return sites


def _unexclude(
    figure: Figure, selection: Selection, inventory: Inventory, draft: Draft
) -> list[Change]:
    """The tool's own exclusion gives way. A person's is for a person to remove."""
    address = figure.address
    if figure.comment:
        raise LimitsError(
            f"the NOT_A_LIMIT comment on line {figure.comment} excludes it. Delete that first."
        )
    if figure.shape in inventory.sweep.skip_shapes:
        raise LimitsError(f"{address} has the shape {figure.shape}, which skip_shapes turns off")
    changes = []
    for pattern in (each for each, covered in selection.covered.items() if address in covered):
        if pattern != address or is_personal(inventory, draft, pattern):
            raise LimitsError(
                f'"{pattern}" under [NOT_A_LIMIT] excludes it. Delete or narrow that first.'
            )
        draft.remove_exclusion(pattern)
        changes.append(Change("removed", pattern, "its exclusion"))
    return changes
