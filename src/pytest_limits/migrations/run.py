"""What the rest of the tool asks of the migrations, without knowing of any one format."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Finding
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.load import Loaded
from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.match.run import match
from pytest_limits.migrations import format1, format2, respelling
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits

_ADVICE = (
    "It was written by an earlier release, which saw less. To adopt what this one finds without "
    "giving reasons, run `pytest-limits update --inherit` once, in a change of its own."
)


def opened(loaded: Loaded) -> Inventory:
    """What an inventory means today, before anyone has upgraded its file."""
    if loaded.inventory.format != 1:
        return loaded.inventory
    format1.publish_reasons(draft := Draft(loaded))
    return draft.finish().inventory


def is_excused(finding: Finding, inventory: Inventory) -> bool:
    """Whether it faults an inventory for something that its own format did not ask for."""
    return inventory.format == 1 and format1.is_excused(finding)


def advice(inventory: Inventory) -> str:
    """What to say below the findings, if an upgrade would clear them."""
    return _ADVICE if inventory.format < FORMAT else ""


def with_settings_upgraded(loaded: Loaded) -> tuple[Loaded, list[Change]]:
    """The half of an upgrade that comes before the sweep, since it decides what is swept."""
    if loaded.inventory.format != 1:
        return loaded, []
    changes = list(format1.upgrade_settings(draft := Draft(loaded)))
    return draft.finish(), changes


def upgrade_entries(
    project: Project, limits: Limits, draft: Draft, *, is_adoption: bool
) -> Iterator[Change]:
    """The other half. After it, the file is one of the present format."""
    if (version := limits.inventory.format) < FORMAT:
        drift = match(limits)
        yield from respelling.respell(project, limits, drift, draft, is_adoption=is_adoption)
        yield from format2.upgrade_entries(limits, drift, draft)
        yield from format2.adopt_debts(limits, drift, draft) if is_adoption else ()
        draft.configure((), "format", FORMAT)
        yield Change("changed", "format", f"from {version} to {FORMAT}")
