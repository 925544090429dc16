"""The tables of the page for contributors and operators."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from pytest_limits.figures.address import is_inline, name_of
from pytest_limits.figures.names import looks_constant
from pytest_limits.inventory.entry import ENTRY_KEYS, Described, Unswept
from pytest_limits.pages.links import PageLinks
from pytest_limits.pages.markdown import Cells, code, prose, stacked
from pytest_limits.pages.phrasing import Reading
from pytest_limits.pages.readings import deployed_reading
from pytest_limits.pages.rows import Row, is_shown_as_use, readings_for, table_of_values
from pytest_limits.phrases import distinct, grouped
from pytest_limits.resolve.limit import Limit, Limits


class Page:
    """The limits, as seen from the folder of one page."""

    def __init__(self, limits: Limits, base: str, moved: Mapping[str, str] = {}) -> None:
        self.limits, self.links, self.moved = limits, PageLinks(limits.sweep.files, base), moved

    def table(self, rows: Sequence[Row], *, under: str = "") -> str:
        """``under`` is the file that the heading above it names."""
        pairs = zip(rows, readings_for(rows, self.limits), strict=True)
        return table_of_values([self._cells(*pair, under) for pair in pairs], "Reading")

    def with_deployed(self, limit: Limit, default: str) -> str:
        """As in "2 by default; 1 in compose.yaml"."""
        deployed = distinct(
            f"{deployed_reading(limit, setter, self.limits)} in {self.links.shortened(setter.path)}"
            for setter in limit.deployed
        )
        return "; ".join([f"{default} by default", *deployed]) if deployed else default

    def _cells(self, row: Row, readings: list[Reading], under: str) -> Cells:
        figures = list(map(_figures, row.own))
        defaults, ranges = zip(*readings, strict=True)
        values = list(map(self.with_deployed, row.own, defaults))
        # Where the readings only repeat the figures, the row does without them.
        is_plain = list(map(code, values)) == figures or set(values) == {"varies"}
        is_bounded = row.is_within_a_bound(readings)
        return {
            "Limit": self._names(row, under),
            "Figure": "<br>".join(figures),
            "Value": "" if is_plain else _aligned(values),
            "Range": _aligned(ranges),
            "Applied at": stacked(use for limit in row.own for use in self._uses(limit, under)),
            "Checked": stacked(self._checked(limit.unswept) for limit in row.own if limit.unswept),
            "Who may move it": stacked(_who(entry, row, is_bounded) for entry in row.entries),
            **_declared_columns(row),
        }

    def _names(self, row: Row, under: str) -> str:
        title = f"**{prose(row.title)}**" if row.title else ""
        if title and len(row.own) == 1 and row.own[0].unswept:
            return title
        own = (self.links.to_limit(limit, under=under) for limit in row.own)
        restating = (limit for limit in row.restating if not is_shown_as_use(limit))
        others = (f"also {self.links.to_limit(limit, under=under)}" for limit in restating)
        return stacked([title, *own, *others])

    def _uses(self, limit: Limit, under: str) -> list[str]:
        """A constant that has none says so. An inline figure applies where it stands."""
        if uses := self._listed_uses.get(limit.address):
            return [self.links.to_limit(self.limits.at(use), under=under) for use in uses]
        is_named = not is_inline(limit.address) and looks_constant(name_of(limit.address))
        is_constant = any(site.shape in ("constant", "environment") for site in limit.sites)
        return ["No use was found"] if is_named and is_constant else []

    @cached_property
    def _listed_uses(self) -> dict[str, list[str]]:
        """A page shows the inventory, so these go by what each entry says that it reads."""
        entries = sorted(self.limits.inventory.limits.items())
        return grouped((read, address) for address, entry in entries for read in entry.constants)

    def _checked(self, entry: Unswept) -> str:
        if not entry.path:
            return "Not checked"
        file = self.links.to_file(entry.path)
        text = code(entry.contains)
        return f"{file} holds {text}" if entry.contains else f"Not checked. See {file}"


def _declared_columns(row: Row) -> Cells:
    headings = {key.heading: name for name, key in ENTRY_KEYS.items() if key.heading}
    return {heading: stacked(map(prose, row.values(name))) for heading, name in headings.items()}


def _figures(limit: Limit) -> str:
    counts = Counter(limit.stated)
    repeats = {figure: f" ({count} times)" for figure, count in counts.items() if count > 1}
    return "; ".join(code(figure) + repeats.get(figure, "") for figure in counts)


def _who(entry: Described, row: Row, is_bounded: bool) -> str:
    setting = code(entry.setting)
    if entry.control == "caller" and entry.setting in (name_of(own.address) for own in row.own):
        setting = ""  # A parameter is moved through itself, which goes without saying.
    who = ": ".join(filter(None, [entry.in_words("control").capitalize(), setting]))
    if is_bounded:
        return {"fixed": "", "user": f"{who}, within a fixed bound"}.get(entry.control or "", who)
    return who


def _aligned(readings: Sequence[str]) -> str:
    """One line for each figure of the row."""
    return "<br>".join(prose(text) or "\N{EN DASH}" for text in readings) if any(readings) else ""
