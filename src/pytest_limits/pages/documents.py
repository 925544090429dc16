"""Fill in the markers of one document. Nothing outside them is touched."""

import re
from collections.abc import Callable
from html import unescape
from typing import NamedTuple

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.inventory.entry import Entry
from pytest_limits.pages import public
from pytest_limits.pages.claims import facts_of
from pytest_limits.pages.full_table import Page
from pytest_limits.pages.markdown import in_sentence
from pytest_limits.pages.markers import Marker, markers_in
from pytest_limits.pages.readings import bare_number, reading_of_part
from pytest_limits.pages.rewording import lacks_a_unit, reworded
from pytest_limits.pages.rows import all_rows, listed_limits, public_rows
from pytest_limits.pages.state import END
from pytest_limits.phrases import did_you_mean, squeezed
from pytest_limits.repository.conflicts import without_moot_conflicts
from pytest_limits.resolve.limit import Limit, Limits

# Looking for the address that was meant compares it with every other.
MAX_HINTS = 5

_BARE = " (number)"
_WHICH_TABLE = re.compile(r" \((full|public)\)$")


class Filled(NamedTuple):
    text: str
    problems: list[tuple[int, str]]
    """The line of each marker that cannot be filled in, and why."""
    stale: list[tuple[int, str]]
    """The line of each marker that had to be written again, and what was expected there."""
    whole_pages: int
    """How many markers are there to hold a whole page."""


def filled(text: str, page: Page, render: Callable[[Page], str] | None) -> Filled:
    """``render`` gives the whole page that this file is for, if it is for one."""
    newline = "\r\n" if "\r\n" in text else "\n"
    problems: list[tuple[int, str]] = []
    pieces, stale, position, whole_pages = [], [], 0, 0
    for marker in markers_in(text):
        if marker.kind not in ("figure", "begin") or not marker.inside:
            message = f"It should be limits:figure or limits:begin, and then {END}."
            problems.append((marker.line, message))
            continue
        start, end = marker.inside
        opening, body = text[marker.start : start], text[start:end]
        try:
            if marker.kind == "figure":
                opening, body = _figure(marker, opening, body, page, len(problems) < MAX_HINTS)
            elif marker.argument:
                body = _block(_section(marker.argument, body, page), newline)
            elif render:
                body, whole_pages = _block(render(page), newline), whole_pages + 1
        except LimitsError as error:
            problems.append((marker.line, str(error)))
        if marker.argument and (change := _change(marker, text, opening, body)):
            stale.append((marker.line, change))
        pieces += [text[position : marker.start], opening, body]
        position = end
    text = without_moot_conflicts("".join(pieces) + text[position:])
    return Filled(text, problems, stale, whole_pages)


def _change(marker: Marker, text: str, opening: str, body: str) -> str:
    """Empty if the marker stays as it is."""
    start, end = marker.inside or (0, 0)
    if opening != text[marker.start : start]:
        return f"Its limit has moved. Expected {opening}."
    if body.splitlines() == text[start:end].splitlines():
        return ""
    if marker.kind == "begin":
        return f'The table of "{marker.argument}" is out of date.'
    return f'It says "{squeezed(unescape(text[start:end]))}". Expected "{unescape(body)}".'


def _block(markdown: str, newline: str) -> str:
    return f"\n\n{markdown}\n\n".replace("\n", newline)


def _figure(marker: Marker, opening: str, body: str, page: Page, hints: bool) -> tuple[str, str]:
    """``ADDRESS``, or ``ADDRESS PART`` for one part of a figure that has several."""
    if re.search(r"\n\s*\n", body):
        raise LimitsError(f"Its {END} is missing from its paragraph.")
    limits, moved = page.limits, page.moved
    written, part = marker.argument.removesuffix(_BARE), ""
    is_address = limits.at(normalised(written)).described or normalised(written) in moved
    if " " in written and not is_address:
        written, _, part = written.rpartition(" ")
    limit = limits.at(normalised(written))
    if not limit.described and limit.address in moved:
        limit = limits.at(moved[limit.address])
    if not limit.described:
        known = (other.address for other in (listed_limits(limits) if hints else ()))
        raise LimitsError(f"{limit.address} has no entry.{did_you_mean(limit.address, known)}")
    if not (reading := reading_of_part(limit, part, limits)):
        raise LimitsError(f"{limit.address} has no part {part}.")
    if marker.argument.endswith(_BARE):
        reading = bare_number(limit, part, limits)
    if limit.address != normalised(written):
        opening = opening.replace(written, limit.address, 1)
    if unescape(body) == reading:
        return opening, in_sentence(reading)
    earlier = page.unedited.limits.get(normalised(written)) if page.unedited else None
    return opening, _in_own_words(body, limit, earlier, part, limits) or in_sentence(reading)


def _in_own_words(body: str, limit: Limit, earlier: Entry | None, part: str, limits: Limits) -> str:
    """The author's text, with any amount that is no longer true put right. Empty if none can be."""
    facts = facts_of(limit, limits, part)
    before = facts_of(limit._replace(entry=earlier), limits, part) if earlier else []
    if not (text := reworded(body, facts, before)) and lacks_a_unit(body, facts):
        figure = " or ".join(fact.written for fact in facts)
        raise LimitsError(
            f'It says "{squeezed(body)}", but {limit.address} is {figure}. '
            "Give its entry a `unit`, and `update` can write the amount."
        )
    if not text and "](" in body:
        raise LimitsError(f'It says "{squeezed(body)}". Correct it by hand, since it holds a link.')
    return text


def _section(argument: str, body: str, page: Page) -> str:
    """The public table if it has a public entry, so that no reason gets out by accident."""
    name, which = _WHICH_TABLE.sub("", argument), _table_asked_for(argument, body)
    rows = all_rows(page.limits)
    published = [row for row in public_rows(page.limits) if row.section == name]
    if which == "public" or (published and not which):
        table = public.table_of(published, page.limits)
    else:
        table = page.table([row for row in rows if row.section == name], keeps_why=True)
    if not table:
        hint = did_you_mean(name, {row.section for row in rows} - {name})
        entry = "public entry" if which == "public" else "entry"
        raise LimitsError(f'No {entry} is in the section "{name}".{hint}')
    return table


def _table_asked_for(argument: str, body: str) -> str:
    """A public table stays one, even when its last public entry goes."""
    if stated := _WHICH_TABLE.search(argument):
        return stated[1]
    header = next((line for line in body.splitlines() if "|" in line), "")
    columns = [cell.strip() for cell in header.split("|")]
    return "public" if "Limit" in columns and {"Why", "Figure"}.isdisjoint(columns) else ""
