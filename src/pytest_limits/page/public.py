"""The page for end users: public entries by title, with no paths, symbols or advice."""

from __future__ import annotations

from collections import defaultdict

from pytest_limits.inventory.model import Described, Inventory
from pytest_limits.page.full import ordered_sections
from pytest_limits.page.markdown import code, heading, paragraphs, prose, table
from pytest_limits.page.rows import EFFECTS, Cells

_WHO = {
    "fixed": "No one", "operator": "The operator", "user": "You", "caller": "The calling code",
    "delegated": "A delegate",
}  # fmt: skip


def render(cells: Cells) -> str:
    inventory = cells.inventory
    by_section = defaultdict(list)
    for address, entry in inventory.limits.items():
        original = inventory.limits[inventory.original_of(address) or address]
        if entry.public and (original is entry or not original.public):
            row = _row(entry, cells.reading(address), _description(inventory, entry, original))
            by_section[entry.section].append(row)
    for other in inventory.unswept.values():
        if other.public:
            by_section[other.section].append(
                _row(other, cells.unswept_reading(other), _description(inventory, other, other))
            )
    blocks = []
    for section in sorted(ordered_sections(cells, by_section), key=bool):
        if section:
            blocks += [heading(section), paragraphs(inventory.page.sections.get(section, ""))]
        blocks.append(table(sorted(by_section[section], key=lambda row: list(row.values()))))
    return "\n\n".join(filter(None, blocks)) or "No limits are published."


def _description(inventory: Inventory, entry: Described, original: Described) -> str:
    """Format 1 had no description, and its public entries' reasons were written to be published."""
    return entry.description or ((entry.why or original.why) if inventory.is_outdated else "")


def _row(entry: Described, reading: str, description: str) -> dict[str, str]:
    setting = f", with {code(entry.setting)}" if entry.setting and entry.control == "user" else ""
    return {
        "Limit": prose(entry.title),
        "Value": prose(reading),
        "Who can change it": _WHO.get(entry.control or "", "") + setting,
        "On reaching it": EFFECTS.get(entry.effect or "", ""),
        "Description": prose(description),
    }
