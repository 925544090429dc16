"""The pages and documents that ``[page]`` names, and what it takes to bring them up to date."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from typing import NamedTuple

from pytest_limits.compare.finding import Finding, Subject
from pytest_limits.compare.selection import Selection
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages import full, public
from pytest_limits.pages.cells import Cells
from pytest_limits.pages.documents import filled
from pytest_limits.pages.markers import BEGIN, END
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write
from pytest_limits.scan.sweep.ignoring import excluder

_UNMARKED = f"The page goes between a line {BEGIN} and a line {END}, so this file is left alone."
_TITLE = "# Limits"
_NEW_PAGE = f"{_TITLE}\n\n{BEGIN}\n{END}\n".encode()


class Pages(NamedTuple):
    writes: list[Write]
    findings: list[Finding]
    paths: list[str]
    """Every file that was read."""


def standalone(inventory: Inventory, selection: Selection, *, is_public: bool) -> str:
    body = (public.render if is_public else full.render)(Cells(inventory, selection, "."))
    return f"{_TITLE}\n\n{body}"


def outdated_pages(
    project: Project, inventory: Inventory, selection: Selection, moved: Mapping[str, str]
) -> Pages:
    """A marker follows an address that has ``moved``."""
    settings, pages = inventory.page, Pages([], [], [])
    whole = {settings.path: full.render, settings.public_path: public.render}
    for pattern in settings.documents:
        pages.paths.extend(found := _matching(pattern, project, selection))
        if not found:
            message = f'"{pattern}" matches no document.'
            pages.findings.append(_finding(pattern, 0, message, "marker"))
    pages.paths[:] = dict.fromkeys([*filter(None, whole), *pages.paths])
    for path in pages.paths:
        before = project.read(path)
        if path not in whole and b"limits:" not in (before or b""):
            continue
        page_folder = posixpath.dirname(f"/{project.from_root(path)}")
        cells = Cells(
            inventory, selection, posixpath.relpath(f"/{project.from_root('.')}", page_folder)
        )
        text = (before or _NEW_PAGE).decode(errors="surrogateescape")
        result = filled(text, cells, whole.get(path), moved)
        after = result.text.encode(errors="surrogateescape")
        if path in whole and result.whole_pages != 1:
            pages.findings.append(_finding(path, 0, _UNMARKED, "markers"))
            continue
        pages.findings.extend(_finding(path, *each, "marker") for each in result.problems)
        if before is None or after.splitlines() != before.splitlines():
            pages.writes.append(Write(path, before, after))
            pages.findings.append(_outdated(path, before, after, is_page=path in whole))
    return pages


def _matching(pattern: str, project: Project, selection: Selection) -> list[str]:
    if "*" not in pattern:
        return [pattern] if project.read(pattern) is not None else []
    is_document = excluder([f"/{pattern}"])
    return sorted(
        at
        for at in selection.sweep.listing.tree
        if at.endswith((".md", ".markdown")) and is_document(at)
    )


def _outdated(path: str, before: bytes | None, after: bytes, *, is_page: bool) -> Finding:
    if before is None or is_page:
        return _finding(path, 0, f"The page is {'out of date' if before else 'missing'}.", "page")
    pairs = enumerate(zip(before.splitlines(), after.splitlines(), strict=False), 1)
    line = next((at for at, (old, new) in pairs if old != new), 0)
    return _finding(path, line, "What stands between these markers is out of date.", "page")


def _finding(path: str, line: int, message: str, subject: Subject) -> Finding:
    return Finding("stale-page", path, path, line, message, subject, ("page",))
