"""Keep the entries of one constant's uses in line, and touch nothing else."""

from collections.abc import Iterable

from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Draft
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.new_entry import links_of, new_entry


def with_uses(survey: Survey, constant: str) -> Survey:
    draft = Draft(survey.loaded)
    for use in map(survey.limits.at, survey.limits.at(constant).read_at):
        if use.is_use and not use.entry:
            draft.add(use.address, new_entry(use))
    return survey.with_inventory(draft.finish())


def write_links(draft: Draft, limit: Limit, names: Iterable[str]) -> None:
    """Make some of the keys ``same_as`` and ``reads`` say what the source reads."""
    values, links = draft.values(limit.address), links_of(limit)
    for name in names:
        if values.get(name) != links.get(name):
            draft.set(limit.address, name, links.get(name))
