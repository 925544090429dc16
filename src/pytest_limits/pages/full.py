"""The page for contributors and operators.

It states no totals unless asked to: two branches that each add a limit would agree on a wrong one.
"""

from collections.abc import Iterator
from html import escape

from pytest_limits.figures.address import split
from pytest_limits.pages import sections
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import bare_code, heading, paragraphs
from pytest_limits.pages.rows import Row, all_rows, by_section
from pytest_limits.phrases import grouped

_OPENING = (
    "These are the limits that this program sets. A check compares them with the source, so each "
    "figure here is current."
)


def render(page: Page) -> str:
    return "\n\n".join(filter(None, _blocks(page)))


def _blocks(page: Page) -> Iterator[str]:
    settings = page.limits.inventory.page
    named = by_section(all_rows(page.limits), page.limits.inventory)
    unswept, explained, unexplained = _sorted_out(named.pop("", []))
    source = " The page is written from `limits.toml`: edit that."
    yield _OPENING + source if settings.backlog else _OPENING
    yield from sections.settings(page)
    yield from sections.unbounded(page)
    for name, rows in named.items():
        yield from (heading(name), paragraphs(settings.sections.get(name, "")), page.table(rows))
    if explained:
        yield "## Other limits, by module" if named else "## Limits by module"
    for path, rows in _by_module(explained).items():
        yield from (f"### {bare_code(path)}", page.table(rows, under=path))
    yield from sections.coupled(page)
    if unswept:
        yield from ("## Limits outside the swept source", page.table(unswept))
    if settings.backlog:
        yield from _backlog(page, unexplained)
        yield from sections.exclusions(page.limits)
    yield from sections.coverage(page.limits, 0 if settings.backlog else len(unexplained))


def _sorted_out(rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """Those that no sweep can see, those with a reason, and those without."""
    swept = grouped((bool(row.values("why")), row) for row in rows if not row.own[0].unswept)
    return [row for row in rows if row.own[0].unswept], swept[True], swept[False]


def _by_module(rows: list[Row]) -> dict[str, list[Row]]:
    return dict(sorted(grouped((split(row.own[0].address)[0], row) for row in rows).items()))


def _backlog(page: Page, rows: list[Row]) -> Iterator[str]:
    if rows:
        yield "## Limits with no reason yet"
        yield (
            "These were inherited when the inventory began, or owe no reason. They are guarded "
            "like the others. `pytest-limits review` asks for the missing reasons."
        )
    for path, own in _by_module(rows).items():
        yield f"<details>\n<summary><code>{escape(path)}</code></summary>"
        yield page.table(own, under=path)
        yield "</details>"
