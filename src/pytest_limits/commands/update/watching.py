"""Bring ``[watched]`` in line. A number whose value has changed has an entry by now."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.figures.address import normalised
from pytest_limits.figures.figure_lists import same_figures, stored
from pytest_limits.inventory.draft import Change
from pytest_limits.phrases import counted
from pytest_limits.resolve.site import figures_of

_HEADING = (
    "# Numbers that may be limits. They owe no reason until one changes. `update` keeps this."
)


def update_watched(step: Step) -> Iterator[Change]:
    draft, stated = step.draft, step.inventory.watched
    found = {address: figures_of(sites) for address, sites in step.limits.to_watch.items()}
    kept = {address for address in stated if same_figures(stated[address], found.get(address, []))}
    is_new = draft.value_at("watched") is None
    for key in [key for key in draft.value_at("watched") or () if normalised(key) not in kept]:
        if comments := draft.delete(("watched", key)):
            yield Change("removed", key, "it is no longer watched there", tuple(comments))
    for address in sorted(found.keys() - kept):
        draft.create(("watched", address), stored(found[address]))
    if is_new and found:
        draft.edit_comments(("watched",), add=[_HEADING])
    if kept != stated.keys() | found.keys():
        yield Change(
            "changed", "watched", f"it now has {counted(len(found), 'address', 'addresses')}"
        )
