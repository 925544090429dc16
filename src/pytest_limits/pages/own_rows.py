"""Check a row of a team's own table: its limit exists, and has the amounts that the row states."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures import words
from pytest_limits.figures.mentions import Mention, Role, is_only_amounts, mentions_in, units_called
from pytest_limits.figures.names import looks_constant, says
from pytest_limits.figures.units import Unit
from pytest_limits.figures.value import identity
from pytest_limits.pages.claims import Fact, claims_in, facts_of, is_true, scale_that_fits
from pytest_limits.pages.naming import NamedLimits, is_a_limits_name, is_address
from pytest_limits.pages.own_tables import Cell, TableRow
from pytest_limits.pages.readings import reading_of
from pytest_limits.pages.rewording import reworded
from pytest_limits.resolve.limit import Limit, Limits

_ROLES: dict[Role, frozenset[str]] = {
    "default": frozenset({"default", "defaults"}),
    "lower": words.FLOORS | {"floor"},
    "upper": words.MAXIMA | {"ceiling"},
}
_VALUES = frozenset("allowed amount bound bounds cap figure limit range value values".split())
# Such a column holds numbers that the code does not have.
_OTHER_NUMBERS = frozenset("""
    added example examples id issue line old previous recommended since suggested version was
""".split())  # fmt: skip
_NO_LIMIT = re.compile(r"(?i)[`*_]*(?:unlimited|unbounded|no limit|infinite|\u221e)[`*_.]*")


class Subject(NamedTuple):
    """What a row is about."""

    cell: Cell
    named: dict[str, Sequence[Limit]]
    """The limits that each name in the cell means. There is none for one that is gone."""
    is_shared: bool = False
    """Whether the row is for several limits, so that each amount need only be one of theirs."""

    @property
    def limits(self) -> list[Limit]:
        return list({limit.address: limit for own in self.named.values() for limit in own}.values())


def subject_of(row: TableRow, names: NamedLimits) -> Subject | None:
    """The first cell that holds only names of limits. The first of a row may have other words."""
    gone = None
    for cell in row.cells:
        written = [cell.text.strip("`")] if len(cell.spans) <= 1 else []
        if cell is row.cells[0] and cell.spans:
            written = cell.spans
        named = {name: names.limits_called(name) for name in written}
        if written and named[written[0]]:  # The rest may be a flag or a type.
            named = {name: own for name, own in named.items() if own or _may_be_a_limit(name)}
        missing = [name for name in named if not named[name]]
        if named and all(map(is_address, missing)):
            return Subject(cell, named, is_shared=len(named) > 1)
        if missing and all(map(is_a_limits_name, missing)):
            gone = gone or Subject(cell, named, is_shared=len(named) > 1)
    title = row.cells[0]
    titled = names.with_title(title.text)
    return Subject(title, {title.text: titled}, is_shared=True) if titled else gone


def _may_be_a_limit(name: str) -> bool:
    return is_address(name) or looks_constant(name)


def amount_cells(row: TableRow, subject: Subject) -> list[Cell]:
    """Those under a heading such as Value or Default, or else the first that is only an amount."""
    others = [cell for cell in row.cells if cell is not subject.cell and cell.heading != "#"]
    others = [cell for cell in others if not _is_for_other_numbers(cell.heading)]
    stating = (cell for cell in others if mentions_in(cell.text) or _NO_LIMIT.fullmatch(cell.text))
    headed = [cell for cell in stating if _is_for_values(cell.heading)]
    cells = headed or [cell for cell in others if is_only_amounts(cell.text)][:1]
    return [cell for cell in cells if not cell.has_marker]


def untruths(row: TableRow, subject: Subject, limits: Limits) -> Iterator[str]:
    """A sentence for each cell that states another amount than the inventory."""
    groups = [subject.limits] if subject.is_shared else [[limit] for limit in subject.limits]
    for cell in amount_cells(row, subject):
        wrong = [group for group in groups if not _holds(cell, row, group, limits)]
        if wrong and len(wrong) < len(groups):
            addresses = ", ".join(limit.address for limit in subject.limits)
            yield f"{subject.cell.text} may be any of {addresses}, which differ. Write the one."
        elif wrong or _is_out_of_order(cell, subject, limits):
            yield _untruth(cell, row, (wrong or groups)[0], limits)


def _is_out_of_order(cell: Cell, subject: Subject, limits: Limits) -> bool:
    """In "5 / 30" for "`TRIES` / `WAIT`", the 5 has to be one of the first name's values."""
    if len(pieces := cell.text.split(" / ")) != len(subject.named) or not pieces[1:]:
        return False
    for piece, own in zip(pieces, subject.named.values(), strict=True):
        facts = [fact for limit in own for fact in facts_of(limit, limits)]
        claims = claims_in(piece, facts)[:1]
        if claims and facts and not any(scale_that_fits(claims[0], fact) for fact in facts):
            return True
    return False


def _is_for_other_numbers(heading: str) -> bool:
    """Such as "Old default". "Max line length" is not, since its first word is for values."""
    return says(heading, _OTHER_NUMBERS) and not _is_for_values(heading.partition(" ")[0])


def _is_for_values(heading: str) -> bool:
    is_prose = re.search(r"(?i)\b(?:why|what|when|how|who|reason)\b", heading)
    return not is_prose and bool(says(heading, _VALUES) or _role_under(heading))


def _role_under(heading: str) -> Role:
    roles = [role for role, vocabulary in _ROLES.items() if says(heading, vocabulary)]
    return roles[0] if len(roles) == 1 else ""


def _holds(cell: Cell, row: TableRow, group: Sequence[Limit], limits: Limits) -> bool:
    is_as_stated = (_is_as_stated(cell.text.strip("`"), limit, limits) for limit in group)
    if not _units_beside(cell, row) and any(is_as_stated):
        return True
    facts = [fact for limit in group for fact in facts_of(limit, limits)]
    if _NO_LIMIT.fullmatch(cell.text):
        own = [fact for fact in facts if _is_under(cell.heading, fact)]
        return not own or any(fact.value <= 0 for fact in own)
    return all(is_true(mention, facts) for mention in _claims(cell, row, facts))


def _is_under(heading: str, fact: Fact) -> bool:
    """An unlimited Max is true of a setting that has only a default, or only a floor."""
    side = fact.bound.side if fact.bound else "default"
    return side == _role_under(heading) if _role_under(heading) else side != "lower"


def _is_as_stated(text: str, limit: Limit, limits: Limits) -> bool:
    """Whether it is the figure as the source has it, or the reading that the tool would give."""
    with suppress(FigureError):
        if {identity(text)} == set(map(identity, limit.stated)):
            return True
    return text == reading_of(limit, limits).text


def _claims(cell: Cell, row: TableRow, facts: Sequence[Fact]) -> Iterator[Mention]:
    """With the role and the unit that the row gives them."""
    for mention in claims_in(cell.text, facts):
        role = mention.role or _role_under(cell.heading)
        yield mention._replace(role=role, units=mention.units or _units_beside(cell, row))


def _units_beside(cell: Cell, row: TableRow) -> tuple[Unit, ...]:
    """From a column "Unit", or from a heading such as "Default (seconds)"."""
    beside = (other.text for other in row.cells if other.heading.lower() in ("unit", "units"))
    in_heading = re.findall(r"(?:\(|\bin )(\w+)", cell.heading)
    return next(filter(None, map(units_called, (*beside, *in_heading))), ())


def _untruth(cell: Cell, row: TableRow, group: Sequence[Limit], limits: Limits) -> str:
    facts = [fact for limit in group for fact in facts_of(limit, limits)]
    actual = " and ".join(f"{own.address} is {reading_of(own, limits).text}" for own in group)
    expected = reworded(cell.text, facts)
    is_right = expected and _holds(cell._replace(text=expected), row, group, limits)
    hint = f' Expected "{expected}".' if is_right else ""
    return f'The row says "{cell.text}", but {actual}.{hint}'
