"""Place a page between its markers. Nothing outside them is ever touched."""

from __future__ import annotations

import posixpath
import re

from pytest_limits.compare.selection import Selection
from pytest_limits.errors import LimitsError
from pytest_limits.inventory.model import Inventory
from pytest_limits.page import full, public
from pytest_limits.page.rows import Cells
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"
_NEW_PAGE = f"# Limits\n\n{BEGIN}\n{END}\n".encode()
_MARKER = re.compile(
    rb"^(?P<fence>```+|~~~+)[^`\n]*$[\s\S]*?^(?P=fence)"
    rb"|^(?:\xef\xbb\xbf)?<!-- limits:(?P<marker>begin|end) -->(?=[ \t\r]*$)",
    re.MULTILINE,
)


def standalone(inventory: Inventory, selection: Selection, *, is_public: bool) -> str:
    body = (public.render if is_public else full.render)(Cells(inventory, selection, "."))
    return _placed("", _NEW_PAGE, body).decode().rstrip()


def outdated_pages(project: Project, inventory: Inventory, selection: Selection) -> list[Write]:
    writes = []
    for path, render in (
        (inventory.page.path, full.render),
        (inventory.page.public_path, public.render),
    ):
        if path:
            before = project.read(path)
            page_folder = posixpath.dirname(f"/{project.from_root(path)}")
            base = posixpath.relpath(f"/{project.from_root('.')}", page_folder)
            body = render(Cells(inventory, selection, base))
            after = _placed(path, before or _NEW_PAGE, body)
            if before is None or after.splitlines() != before.splitlines():
                writes.append(Write(path, before, after))
    return writes


def _placed(path: str, document: bytes, body: str) -> bytes:
    markers = [found for found in _MARKER.finditer(document) if found["marker"]]
    if [found["marker"] for found in markers] != [b"begin", b"end"]:
        raise LimitsError(
            f"{path}: the page goes between one line {BEGIN} and one line {END}. "
            "This file has no such pair, so it is left alone. Add them, or name another file."
        )
    start, end = markers[0].end(), markers[1].start()
    newline = b"\r\n" if b"\r\n" in document else b"\n"
    return document[:start] + f"\n\n{body}\n\n".encode().replace(b"\n", newline) + document[end:]
