"""Place a page between its markers. Nothing outside them is ever touched."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from pytest_limits.compare.selection import Selection
from pytest_limits.inventory.model import Inventory
from pytest_limits.page import full, public
from pytest_limits.page.rows import Cells
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"
UNMARKED = f"The page goes between a line {BEGIN} and a line {END}, so this file is left alone."
_TITLE = "# Limits"
_NEW_PAGE = f"{_TITLE}\n\n{BEGIN}\n{END}\n".encode()
_MARKER = re.compile(
    rb"^(?P<fence>```+|~~~+)[^`\n]*$[\s\S]*?^(?P=fence)"
    rb"|^(?:\xef\xbb\xbf)?<!-- limits:(?P<marker>begin|end) -->(?=[ \t\r]*$)",
    re.MULTILINE,
)


class Pages(NamedTuple):
    writes: list[Write]
    unmarked: list[str]
    """Files that have no pair of markers to write between."""


def standalone(inventory: Inventory, selection: Selection, *, is_public: bool) -> str:
    body = (public.render if is_public else full.render)(Cells(inventory, selection, "."))
    return f"{_TITLE}\n\n{body}"


def outdated_pages(project: Project, inventory: Inventory, selection: Selection) -> Pages:
    pages = Pages([], [])
    for path, render in (
        (inventory.page.path, full.render),
        (inventory.page.public_path, public.render),
    ):
        if path:
            before = project.read(path)
            page_folder = posixpath.dirname(f"/{project.from_root(path)}")
            base = posixpath.relpath(f"/{project.from_root('.')}", page_folder)
            after = _placed(before or _NEW_PAGE, render(Cells(inventory, selection, base)))
            if after is None:
                pages.unmarked.append(path)
            elif before is None or after.splitlines() != before.splitlines():
                pages.writes.append(Write(path, before, after))
    return pages


def _placed(document: bytes, body: str) -> bytes | None:
    markers = [found for found in _MARKER.finditer(document) if found["marker"]]
    if [found["marker"] for found in markers] != [b"begin", b"end"]:
        return None
    start, end = markers[0].end(), markers[1].start()
    newline = b"\r\n" if b"\r\n" in document else b"\n"
    return document[:start] + f"\n\n{body}\n\n".encode().replace(b"\n", newline) + document[end:]
