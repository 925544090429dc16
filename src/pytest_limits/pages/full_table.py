"""The tables of the page for contributors and operators."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from pytest_limits.figures.address import is_inline, name_of
from pytest_limits.figures.names import looks_constant
from pytest_limits.inventory.entry import ENTRY_KEYS, Described, Unswept
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.links import PageLinks
from pytest_limits.pages.markdown import Cells, code, prose, stacked
from pytest_limits.pages.phrasing import Reading
from pytest_limits.pages.readings import deployed_reading
from pytest_limits.pages.rows import Row, is_shown_as_use, readings_for, table_of_values
from pytest_limits.phrases import distinct, grouped
from pytest_limits.resolve.limit import Limit, Limits

# The heading of each column that `columns` under [page] can add.
_HEADINGS = {name: key.heading for name, key in ENTRY_KEYS.items() if key.heading} | {
    "figure": "Figure", "range": "Range", "applied_at": "Applied at", "checked": "Checked",
    "control": "Who may move it",
}  # fmt: skip


class Page:
    """The limits, as seen from the folder of one page."""

    def __init__(
        self,
        limits: Limits,
        base: str,
        moved: Mapping[str, str] = {},
        unedited: Inventory | None = None,
    ) -> None:
        self.limits, self.links = limits, PageLinks(limits.sweep.files, base)
        self.moved, self.unedited = moved, unedited

    def table(self, rows: Sequence[Row], *, under: str = "", keeps_why: bool = False) -> str:
        """``under`` is the file that the heading above it names."""
        asked = self.limits.inventory.page.columns
        readings = readings_for(rows, self.limits, with_ranges="range" in asked)
        shown = {"Limit", "Value", "Why", *(_HEADINGS[column] for column in asked)}
        cells = (self._cells(*pair, under) for pair in zip(rows, readings, strict=True))
        narrow = [{name: cell for name, cell in row.items() if name in shown} for row in cells]
        return table_of_values(narrow, kept=["Why"] if keeps_why else [])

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
        # A reading holds no name from the source, so one that says nothing gives way to the figure.
        shown = [
            figure if value == "varies" else prose(value)
            for value, figure in zip(values, figures, strict=True)
        ]
        is_bounded = row.is_within_a_bound(readings)
        return {
            "Limit": self._names(row, under),
            "Figure": _labelled(row, figures),
            "Value": _labelled(row, shown),
            "Range": _labelled(row, list(map(prose, ranges))),
            "Applied at": stacked(use for limit in row.own for use in self._uses(limit)),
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

    def _uses(self, limit: Limit) -> list[str]:
        """A constant that has none says so. An inline figure applies where it stands."""
        if uses := self._listed_uses.get(limit.address):
            return list(map(self.links.to_place, uses))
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


def _labelled(row: Row, texts: Sequence[str]) -> str:
    """One line for each limit of the row. Where there are several, each has its name."""
    if len(texts) == 1:
        return texts[0]
    labels = [name_of(limit.address) for limit in row.own]
    if len(set(labels)) < len(labels):
        labels = [limit.address for limit in row.own]
    pairs = zip(labels, texts, strict=True)
    return "<br>".join(f"{code(label)}: {text}" for label, text in pairs if text)
