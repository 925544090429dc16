"""Keep ``[[accepted]]`` in line: an item follows its defect, and goes with it."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.defects.acceptance import as_item, has_its_figures, judged
from pytest_limits.defects.run import unread_constants
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.fields import as_reason


def write_figures_accepted(step: Step) -> Iterator[Change]:
    """For an item that states none, while the entries still show those that it was written for."""
    items = step.inventory.accepted
    defects = () if all(item.figures for item in items) else step.survey.defects
    for defect, index, _ in judged(defects, step.limits):
        if index is not None and not items[index].figures:
            figures = defect.figures
            if not has_its_figures(items[index], defect, step.limits):
                figures = [listed(step.limits.at(address).stated) for address in defect.addresses]
            step.draft.configure(("accepted", str(index)), "figures", figures)
            yield Change("changed", defect.addresses[0], "its acceptance now states its figures")


def update_accepted(step: Step) -> Iterator[Change]:
    items, draft, is_adoption = step.inventory.accepted, step.draft, step.options.inherit
    gated = step.survey.defects if items or is_adoption else ()
    may_accept_unread = any(item.kind == "unapplied" and not item.inherited for item in items)
    unread = unread_constants(step.survey.project, step.limits) if may_accept_unread else ()
    results = judged([*gated, *unread], step.limits)
    for position, (defect, index, is_accepted) in enumerate(results, len(items)):
        address, subject = defect.addresses[0], f"its {defect.kind} defect"
        if index is not None:
            wanted: dict[str, object] = {"at": defect.addresses}
            # A person's reason is never stretched over other figures.
            if is_adoption and not (is_accepted or as_reason(items[index].why)):
                wanted = as_item(defect) | {"inherited": True}
            for key in [key for key in wanted if getattr(items[index], key) != wanted[key]]:
                draft.configure(("accepted", str(index)), key, wanted[key])
                yield Change("changed", address, f"`{key}` in the acceptance of {subject}")
        elif is_adoption and defect in gated:
            draft.create(("accepted", str(position)), as_item(defect) | {"inherited": True})
            yield Change("accepted", address, subject)
    for index in sorted(set(range(len(items))) - {result.item for result in results}):
        item, comments = items[index], draft.delete(("accepted", str(index)))
        quoted = tuple(filter(None, [*comments, item.why]))
        yield Change("removed", item.at[0], f"its accepted {item.kind} defect is gone", quoted)
