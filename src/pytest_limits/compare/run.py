"""Compare a sweep with an inventory."""

from __future__ import annotations

from collections.abc import Mapping

from pytest_limits.compare.deployment import Deployment
from pytest_limits.compare.entries import entry_drift, entry_findings
from pytest_limits.compare.exclusions import exclusion_findings, moved_exclusions
from pytest_limits.compare.finding import Finding
from pytest_limits.compare.patterns import Patterns
from pytest_limits.compare.restated import restatement_findings
from pytest_limits.compare.rules import Rules
from pytest_limits.compare.scope import scope_findings
from pytest_limits.compare.selection import Selection
from pytest_limits.compare.unswept import unswept_findings
from pytest_limits.inventory.model import Inventory


def compare(
    selection: Selection, inventory: Inventory, files: Mapping[str, bytes | None], name: str
) -> list[Finding]:
    """``files`` holds those that ``[unswept]`` names, and ``name`` is the inventory's own."""
    change = entry_drift(selection, inventory)
    exclusions = moved_exclusions(selection, inventory, change.gained)
    if exclusions:
        followed = Patterns(exclusions.values())
        change = entry_drift(
            selection,
            inventory,
            ignored={each for each in change.gained if followed.matching(each)},
        )
    moved = change.forwarding(selection.limits)
    return [
        *scope_findings(selection.sweep.listing, inventory, name),
        *entry_findings(selection, inventory, change),
        *exclusion_findings(selection, inventory, exclusions, name),
        *restatement_findings(selection, inventory, moved),
        *Rules(selection, inventory, moved | exclusions).findings(name),
        *Deployment(selection, inventory).findings(),
        *unswept_findings(inventory, files, name),
    ]
