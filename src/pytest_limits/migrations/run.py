"""What the rest of the tool asks of the migrations, without knowing of any one format."""

from collections.abc import Iterator
from functools import partial

from pytest_limits.checks.finding import Finding
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.load import Loaded
from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.match.run import match
from pytest_limits.migrations import format1, format2, never_read, respelling, stored_secrets
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import Sweep

_ADVICE = (
    "It was written by an earlier release, which saw less. To adopt what this one finds without "
    "giving reasons, run `pytest-limits update --inherit` once, in a change of its own."
)


def scope_of(project: Project, inventory: Inventory) -> Scope:
    """What is swept today, before anyone has upgraded its file."""
    if inventory.format == FORMAT:
        return sweep_scope(inventory)
    patterns = never_read.patterns_of(project, inventory)
    return sweep_scope(inventory)._replace(exclude_if=patterns, waiting=never_read.LATER_FORMATS)


def opened(loaded: Loaded) -> Inventory:
    """What an inventory means today, before anyone has upgraded its file."""
    if loaded.inventory.format != 1:
        return loaded.inventory
    format1.publish_reasons(draft := Draft(loaded))
    return draft.finish().inventory


def without_secrets(project: Project, loaded: Loaded, swept: Sweep) -> tuple[Loaded, list[Change]]:
    """This comes before anything is shown, so that no command prints one."""
    if loaded.inventory.format == FORMAT:
        return loaded, []
    changes = list(stored_secrets.take_out(project, swept, draft := Draft(loaded)))
    return draft.finish(), changes


def is_excused(finding: Finding, inventory: Inventory) -> bool:
    """Whether it faults an inventory for something that its own format did not ask for."""
    if finding.kind.name == "defect":
        return inventory.format < FORMAT
    return inventory.format == 1 and format1.is_excused(finding)


def advice(inventory: Inventory) -> str:
    """What to say below the findings, if an upgrade would clear them."""
    return _ADVICE if inventory.format < FORMAT else ""


def with_settings_upgraded(project: Project, loaded: Loaded) -> tuple[Loaded, list[Change]]:
    """The half of an upgrade that comes before the sweep, since it decides what is swept."""
    changes: list[Change] = []
    write_patterns = partial(never_read.write_patterns, project)
    for upgrade, until in ((format1.upgrade_settings, 1), (write_patterns, 2)):
        if loaded.inventory.format <= until:
            changes += upgrade(draft := Draft(loaded))
            loaded = draft.finish()
    return loaded, changes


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
