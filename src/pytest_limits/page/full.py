"""The page for contributors and operators.

It states no totals. Two branches that each added a limit would agree on a wrong one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from pytest_limits.figures.address import split
from pytest_limits.figures.traits import Trait
from pytest_limits.page import appendices
from pytest_limits.page.markdown import bare_code, code, heading, paragraphs, prose, table
from pytest_limits.page.rows import Cells

Groups = dict[str, list[list[str]]]


def render(cells: Cells) -> str:
    by_section, by_module, unexplained = _grouped(cells)
    blocks = [
        "These are the limits that this program sets. A check compares them with the source, so "
        "each figure here is the one in force. The page is written from `limits.toml`: edit that.",
        *_summary(cells),
    ]
    for section in ordered_sections(cells, {*by_section, *cells.inventory.page.sections}):
        blocks += [heading(section), paragraphs(cells.inventory.page.sections.get(section, ""))]
        rows = [cells.row(group) for group in by_section.get(section, ())]
        blocks.append(table(rows) if rows else "No entry is in this section.")
    if by_module:
        blocks.append("## Other limits, by module" if by_section else "## Limits by module")
    for path, groups in by_module.items():
        blocks += [
            f"### {bare_code(path)}",
            table([cells.row(group, under=path) for group in groups]),
        ]
    blocks += [*appendices.coupled(cells), *appendices.unswept(cells)]
    blocks += [*_unexplained(cells, unexplained), *appendices.exclusions(cells)]
    blocks += appendices.coverage(cells)
    return "\n\n".join(filter(None, blocks))


def ordered_sections(cells: Cells, used: Iterable[str]) -> list[str]:
    """Those that ``[page.sections]`` lists, in its order, and then the others by name."""
    listed = list(cells.inventory.page.sections)
    return sorted(
        used, key=lambda name: (listed.index(name) if name in listed else len(listed), name)
    )


def _grouped(cells: Cells) -> tuple[Groups, Groups, Groups]:
    inventory = cells.inventory
    joined: dict[str, list[str]] = {}
    for address in sorted(inventory.limits):
        original = inventory.original_of(address) or address
        if original == address and cells.is_use(address) and not inventory.limits[address].why:
            continue  # It uses several constants, and each of their rows names it.
        joined.setdefault(original, [original])
        if address != original:
            joined[original].append(address)
    by_section: Groups = defaultdict(list)
    by_module: Groups = defaultdict(list)
    unexplained: Groups = defaultdict(list)
    for original, group in sorted(joined.items()):
        entries = [inventory.limits[address] for address in group]
        if section := next((entry.section for entry in entries if entry.section), ""):
            by_section[section].append(group)
        else:
            is_explained = any(entry.why for entry in entries)
            (by_module if is_explained else unexplained)[split(original)[0]].append(group)
    return by_section, by_module, unexplained


def _summary(cells: Cells) -> Iterator[str]:
    settings: dict[tuple[str, str], list[str]] = defaultdict(list)
    constants = {split(address)[1] for address in cells.inventory.limits}
    for address, entry in sorted(cells.inventory.limits.items()):
        if entry.control == "operator" and not _only_stands_in(cells, address, constants):
            place = cells.file(split(address)[0]) if entry.setting else cells.address(address)
            settings[entry.setting, cells.default(address)].append(prose(entry.title) or place)
    for name, other in cells.inventory.unswept.items():
        if other.control == "operator":
            settings[other.setting, cells.unswept_reading(other)].append(prose(other.title or name))
    yield "## What an operator can set"
    if not settings:
        yield "No limit is recorded as an operator's to set."
        return
    yield "These move without a change to the code, through a variable, a flag or a setting."
    yield table(
        [
            {
                "Setting": code(name),
                "Default": prose(value),
                "Limit": "<br>".join(dict.fromkeys(at)),
            }
            for (name, value), at in sorted(settings.items())
        ]
    )


def _only_stands_in(cells: Cells, address: str, constants: set[str]) -> bool:
    """The 100 of ``settings.BODY_LIMIT or 100`` is not that setting's default."""
    return any(
        each.has(Trait.STAND_IN)
        or (each.shape == "lookup" and each.symbol != each.setting in constants)
        for each in cells.selection.limits.get(address, ())
    )


def _unexplained(cells: Cells, by_module: Groups) -> Iterator[str]:
    if by_module:
        yield "## Limits with no reason yet"
        yield (
            "These were inherited when the inventory began, or owe no reason. They are guarded "
            "like the others. `pytest-limits review` asks for the missing reasons."
        )
    for path, groups in by_module.items():
        yield f"<details>\n<summary><code>{escape(path)}</code></summary>"
        yield table([cells.row(group, under=path) for group in groups])
        yield "</details>"
