"""The page for contributors and operators.

It states no totals unless asked to: two branches that each add a limit would agree on a wrong one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from pytest_limits.figures.address import split
from pytest_limits.inventory.entry import Unswept
from pytest_limits.pages import appendices, summaries
from pytest_limits.pages.cells import Cells
from pytest_limits.pages.markdown import bare_code, heading, paragraphs
from pytest_limits.pages.rows import Row, all_rows, by_section


def render(cells: Cells) -> str:
    settings = cells.inventory.page
    sections = by_section(all_rows(cells.inventory, cells.selection), cells.inventory)
    others = sections.pop("", [])
    unswept = [row for row in others if isinstance(row.entries[0], Unswept)]
    swept = [row for row in others if not isinstance(row.entries[0], Unswept)]
    explained = _by_module([row for row in swept if row.first(lambda each: each.why)])
    unexplained = [row for row in swept if not row.first(lambda each: each.why)]
    blocks = [
        "These are the limits that this program sets. A check compares them with the source, so "
        "each figure here is current."
        + " The page is written from `limits.toml`: edit that."
        * settings.backlog,
        *summaries.settings(cells),
        *summaries.unbounded(cells),
    ]
    for name, rows in sections.items():
        blocks += [heading(name), paragraphs(settings.sections.get(name, "")), cells.table(rows)]
    if explained:
        blocks.append("## Other limits, by module" if sections else "## Limits by module")
    for path, rows in explained.items():
        blocks += [f"### {bare_code(path)}", cells.table(rows, under=path)]
    blocks += appendices.coupled(cells)
    blocks += ["## Limits outside the swept source", cells.table(unswept)] if unswept else []
    if settings.backlog:
        blocks += [*_backlog(cells, _by_module(unexplained)), *appendices.exclusions(cells)]
    blocks += appendices.coverage(cells, 0 if settings.backlog else len(unexplained))
    return "\n\n".join(filter(None, blocks))


def _by_module(rows: list[Row]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[split(next(iter(row.figures)))[0]].append(row)
    return dict(sorted(found.items()))


def _backlog(cells: Cells, by_module: dict[str, list[Row]]) -> Iterator[str]:
    if by_module:
        yield "## Limits with no reason yet"
        yield (
            "These were inherited when the inventory began, or owe no reason. They are guarded "
            "like the others. `pytest-limits review` asks for the missing reasons."
        )
    for path, rows in by_module.items():
        yield f"<details>\n<summary><code>{escape(path)}</code></summary>"
        yield cells.table(rows, under=path)
        yield "</details>"
