"""``set --from PAGE.md``: take reasons from the tables of a team's own page."""

from pathlib import Path

from pytest_limits.commands.saving import Edited
from pytest_limits.commands.set_keys import content_of, set_keys
from pytest_limits.errors import LimitsError
from pytest_limits.figures.names import says
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change
from pytest_limits.inventory.fields import as_reason
from pytest_limits.pages.naming import NamedLimits
from pytest_limits.pages.own_rows import subject_of, untruths
from pytest_limits.pages.own_tables import Cell, TableRow, rows_in
from pytest_limits.phrases import distinct, grouped
from pytest_limits.resolve.limit import Limits

SUFFIXES = (".md", ".markdown")
# The words of a heading over reasons. The first group that a table has is the one.
_HEADINGS = (
    frozenset({"why", "reason", "reasons", "rationale", "because", "justification"}),
    frozenset({"purpose", "note", "notes", "comment", "comments", "description"}),
)


def set_reasons(survey: Survey, page: Path) -> Edited:
    try:
        rows = list(rows_in(content_of(page).decode()))
    except UnicodeDecodeError:
        raise LimitsError(f"{page}: is not UTF-8") from None
    reasons = [(row, cell) for row in rows if (cell := _reason_cell(row))]
    if not reasons:
        raise LimitsError(f'{page}: has no table with a column of reasons, such as "Why"')
    names, matched, skipped = NamedLimits(survey.limits), [], []
    for row, cell in reasons:
        try:
            addresses = _addresses(row, cell, names, survey.limits)
        except LimitsError as cause:
            skipped.append(Change("skipped", f"{page}:{row.line}", str(cause)))
        else:
            matched += [(address, _reason_in(cell)) for address in addresses]
    texts = grouped(matched).items()
    edit = set_keys(survey, [{"address": at, "why": " ".join(distinct(why))} for at, why in texts])
    return edit._replace(changes=[*edit.changes, *skipped])


def _reason_cell(row: TableRow) -> Cell | None:
    cells = (cell for heading in _HEADINGS for cell in row.cells if says(cell.heading, heading))
    return next(cells, None)


def _reason_in(cell: Cell) -> str:
    """A link to an issue is part of a reason. One within the site would lead nowhere."""
    return " ".join([cell.text, *(f"({link})" for link in cell.links if "://" in link)])


def _addresses(row: TableRow, reason: Cell, names: NamedLimits, limits: Limits) -> list[str]:
    """A reason that was written for another figure is not taken."""
    subject = subject_of(row, names)
    if not subject or not all(subject.named.values()):
        raise LimitsError(f"{(subject.cell if subject else row.cells[0]).text} matches no entry.")
    if unlisted := [limit.address for limit in subject.limits if not limit.described]:
        raise LimitsError(f"{unlisted[0]} has no entry.")
    if untruth := next(untruths(row, subject, limits), ""):
        raise LimitsError(untruth)
    if not any(map(str.isalnum, as_reason(reason.text))):
        raise LimitsError(f"{subject.cell.text} has no reason there.")
    return [limit.address for limit in subject.limits]
