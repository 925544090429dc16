"""One file's sites and definitions, as the cache and the workers hand them on."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from pytest_limits.sites.site import Call, Definitions, Helper, Site

_DEFAULTS = [Site._field_defaults.get(name) for name in Site._fields]


class Record:
    """A view of plain data, which it unpacks only when asked."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    @classmethod
    def of(
        cls,
        sites: list[Site],
        scores: list[int],
        comments: list[tuple[int, str]],
        definitions: Definitions,
    ) -> Record:
        rows = list(map(_row, sites))
        return cls({"sites": rows, "scores": scores, "comments": comments, "defines": definitions})

    @cached_property
    def sites(self) -> list[Site]:
        sites = (Site(*row) for row in self.data["sites"])
        return [site._replace(call=Call(*site.call)) if site.call else site for site in sites]

    @property
    def scores(self) -> list[int]:
        """For each site, the sum of the weights of the evidence in its own file."""
        return self.data["scores"]  # type: ignore[no-any-return]

    @property
    def comments(self) -> list[tuple[int, str]]:
        """The line and the reason of each NOT_A_LIMIT comment."""
        return self.data["comments"]  # type: ignore[no-any-return]

    @cached_property
    def definitions(self) -> Definitions:
        found = Definitions(*self.data["defines"])
        return found._replace(helpers={name: Helper(*at) for name, at in found.helpers.items()})

    @cached_property
    def constants(self) -> dict[str, list[Site]]:
        """The sites that have a name of their own, by symbol."""
        found: dict[str, list[Site]] = {}
        for site in self.sites:
            if "/" not in site.symbol:
                found.setdefault(site.symbol, []).append(site)
        return found


def _row(site: Site) -> list[Any]:
    """Without the defaults at its end, which most sites are made of."""
    row = list(site)
    while row[-1] == _DEFAULTS[len(row) - 1]:
        row.pop()
    return row
