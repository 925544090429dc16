"""How one page names files and addresses."""

import posixpath
from collections.abc import Collection
from urllib.parse import quote

from pytest_limits.figures.address import MODULE_SCOPE, scope_of, split
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.pages.markdown import code, prose
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limit

# A code span does not wrap, so a longer address would squeeze the reason beside it.
MAX_LABEL_CHARS = 48


class PageLinks:
    def __init__(self, swept: Collection[str], base: str) -> None:
        """``base`` is the way from the page's folder to the inventory's."""
        self._base = base
        self._by_name = grouped((posixpath.basename(path), f"/{path}") for path in swept)

    def to_file(self, path: str, label: str = "") -> str:
        target = posixpath.normpath(posixpath.join(self._base, path))
        return f"[{code(label or path)}]({quote(target)})"

    def to_limit(self, limit: Limit, *, under: str = "") -> str:
        """``under`` is the file that the heading above it names."""
        if limit.address.startswith(UNSWEPT) and not limit.entry:
            return prose(limit.address.removeprefix(UNSWEPT))
        label, (path, symbol) = limit.address, split(limit.address)
        if len(label) > MAX_LABEL_CHARS:
            label = f"{self.shortened(path)}:{symbol}"
        return self.to_file(path, symbol if path == under else label)

    def to_place(self, address: str) -> str:
        """The function and the file that an address is in, as in "`store` in `scans.py`"."""
        path, scope = split(address)[0], scope_of(address)
        file = self.to_file(path, self.shortened(path))
        return file if scope in ("", MODULE_SCOPE) else f"{code(scope)} in {file}"

    def shortened(self, path: str) -> str:
        """As few of its last names as no other swept file ends in."""
        parts = path.split("/")
        others = set(self._by_name[parts[-1]]) - {f"/{path}"}
        for start in reversed(range(len(parts))):
            ending = "/".join(parts[start:])
            if not any(other.endswith(f"/{ending}") for other in others):
                return ending
        return path
