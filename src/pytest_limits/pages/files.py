"""The pages and documents that ``[page]`` names, and what it takes to bring them up to date."""

import posixpath
from collections.abc import Mapping
from itertools import chain, filterfalse

from pytest_limits.inventory.model import Inventory
from pytest_limits.pages import full, public
from pytest_limits.pages.documents import Filled, filled
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.own_page import OwnTables
from pytest_limits.pages.state import BEGIN, END, PageFiles, Problem
from pytest_limits.phrases import distinct
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write
from pytest_limits.resolve.limit import Limits
from pytest_limits.scan.sweep.ignoring import excluder

_TITLE = "# Limits"
_NEW_PAGE = f"{_TITLE}\n\n{BEGIN}\n{END}\n"


def standalone(limits: Limits, *, is_public: bool) -> str:
    render = public.render if is_public else full.render
    return f"{_TITLE}\n\n{render(Page(limits, '.'))}"


def page_files(
    project: Project, limits: Limits, moved: Mapping[str, str], unedited: Inventory | None
) -> PageFiles:
    """A marker follows an address that has ``moved``. It was written for the ``unedited`` entry."""
    settings, files = limits.inventory.page, PageFiles([], [], [], [])
    renderers = {settings.path or "": full.render, settings.public_path or "": public.render}
    documents = {pattern: _matching(pattern, project, limits) for pattern in settings.documents}
    for pattern in filterfalse(documents.get, documents):
        files.problems.append(Problem(pattern, 0, f'"{pattern}" matches no document.'))
    tables = OwnTables(project, limits)
    for path in distinct(chain(renderers, *documents.values())):
        before, render = project.read(path), renderers.get(path)
        text = (before or b"").decode(errors="surrogateescape")
        if render or "limits:" in text:
            folder = posixpath.dirname(f"/{project.from_root(path)}")
            base = posixpath.relpath(f"/{project.from_root('.')}", folder)
            page = Page(limits, base, moved, unedited)
            result = filled(text or _NEW_PAGE, page, render)
            if render and result.whole_pages != 1:
                files.unmarked.append(path)
            else:
                _record(files, path, before, result)
        if "|" in text and any(path in matching for matching in documents.values()):
            files.problems.extend(tables.problems_in(path, text))
    return files


def _record(files: PageFiles, path: str, before: bytes | None, result: Filled) -> None:
    files.problems.extend(Problem(path, *problem) for problem in result.problems)
    after = result.text.encode(errors="surrogateescape")
    if after.splitlines() != (before or b"").splitlines():
        files.outdated.append(Write(path, before, after))
        files.stale_markers.extend(Problem(path, *marker) for marker in result.stale)


def _matching(pattern: str, project: Project, limits: Limits) -> list[str]:
    if "*" not in pattern:
        return [pattern] if project.read(pattern) is not None else []
    markdown = (path for path in limits.sweep.listing.tree if path.endswith((".md", ".markdown")))
    return sorted(filter(excluder([f"/{pattern}"]), markdown))
