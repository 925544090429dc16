"""A branch's report, as text, Markdown or JSON. What weakens the gate comes first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, starmap

from pytest_limits.commands.diff.difference import LimitChange, Report, UnsureChange, Weakening
from pytest_limits.defects.left_behind import left_behind_lines
from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Binary, Number
from pytest_limits.figures.figure_lists import listed
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import UNITS
from pytest_limits.pages.markdown import Cells, code, prose, stacked, table
from pytest_limits.pages.phrasing import Phrasing
from pytest_limits.phrases import counted
from pytest_limits.render.as_json import dumps, figures_or_null
from pytest_limits.render.safety import one_line
from pytest_limits.repository.git import abbreviated

_UNANSWERED = "No reason is given. Write one in its entry or, if that is gone, under [removed]."
_WEAKER = "The gate is weaker"
_UNSURE = "Unsure: these may be limits, and are only watched"


def as_text(report: Report) -> str:
    sections = {_WEAKER: [line for weakening in report.weakenings for line in _weaker(weakening)]}
    for kind, changes in _by_kind(report):
        sections[kind.capitalize()] = [line for change in changes for line in _changed(change)]
    sections[_UNSURE] = [f"  {site.address}: {_old_to_new(site)}" for site in report.unsure]
    lines = [_headline(report)]
    for heading, own in sections.items():
        lines += ["", heading, *own] if own else []
    return "\n".join(map(one_line, lines))


def _weaker(weakening: Weakening) -> Iterator[str]:
    yield f"  {weakening.kind}: {weakening.subject}: {weakening.message}"
    if weakening.why:
        yield f"      {weakening.why}"
    elif weakening.kind == "unprotected":
        yield f"      {_UNANSWERED}"


def _changed(change: LimitChange) -> list[str]:
    line, why = f"  {change.address}: {_what(change)}", _why(change)
    lines = [line, f"      {why}"] if change.why else [f"{line} ({why})" if why else line]
    return lines + [f"      {left}" for left in left_behind_lines(change.left_behind)]


def as_markdown(report: Report) -> str:
    sections = {_WEAKER: list(starmap(_weakening_row, report.weakenings))}
    for kind, changes in _by_kind(report):
        sections[kind.capitalize()] = list(map(_change_row, changes))
    sections[_UNSURE] = [
        {"Site": code(site.address), "Figure": prose(_old_to_new(site))} for site in report.unsure
    ]
    tables = (f"### {heading}\n\n{table(rows)}" for heading, rows in sections.items() if rows)
    return "\n\n".join(["## Limits", prose(_headline(report), in_table=False), *tables])


def _weakening_row(kind: str, subject: str, message: str, why: str) -> Cells:
    why = why or (_UNANSWERED if kind == "unprotected" else "")
    return {"How": kind, "Where": code(subject), "What": prose(message), "Why": prose(why)}


def _change_row(change: LimitChange) -> Cells:
    what, why = prose(_what(change)), prose(_why(change))
    left = stacked(prose(leftover.text) for leftover in change.left_behind)
    return {"Limit": code(change.address), "Figure": what, "Why": why, "Left behind": left}


def as_json(report: Report) -> str:
    data = {"base": report.base, "changes": list(map(_change_json, report.changes))}
    weakenings = [weaker._asdict() | {"why": weaker.why or None} for weaker in report.weakenings]
    unsure = [site._asdict() | _old_and_new(site) for site in report.unsure]
    return dumps(data | {"weakenings": weakenings, "unsure": unsure})


def _change_json(change: LimitChange) -> dict[str, object]:
    return {
        "kind": change.kind,
        "address": change.address,
        **_old_and_new(change),
        "unit": change.units[1] or None,
        "directions": sorted(change.directions),
        "moved_from": change.moved_from or None,
        "why": change.why or None,
        "left_behind": [leftover._asdict() for leftover in change.left_behind],
        "message": _what(change),
    }


def _old_and_new(change: LimitChange | UnsureChange) -> dict[str, object]:
    return {"old": figures_or_null(change.old), "new": figures_or_null(change.new)}


def _old_to_new(change: UnsureChange) -> str:
    return " to ".join(filter(None, [listed(change.old), listed(change.new)]))


def _headline(report: Report) -> str:
    since = f"Since {report.ref} (merge base {abbreviated(report.base)})"
    if report.is_adoption:
        return f"{since}: the inventory is new, with {counted(len(report.changes), 'limit')}."
    counts = [f"{len(changes):,} {kind}" for kind, changes in _by_kind(report)]
    if report.weakenings:
        counts.append(f"{counted(len(report.weakenings), 'weakening')} of the gate")
    counts = counts or ["no limit has changed"]
    counts += [counted(len(report.unsure), "unsure site")] if report.unsure else []
    return f"{since}: {', '.join(counts)}."


def _by_kind(report: Report) -> Iterator[tuple[str, list[LimitChange]]]:
    shown = (change for change in report.changes if change.why or not report.is_adoption)
    return ((kind, list(group)) for kind, group in groupby(shown, key=lambda change: change.kind))


def _what(change: LimitChange) -> str:
    sides = zip((change.old, change.new), change.units, strict=True)
    old, new = (listed([_figure(figure, unit) for figure in side]) for side, unit in sides)
    figures = f"{old} to {new}" if old and new and change.kind != "moved" else new or old
    origin = change.moved_from and f"from {change.moved_from}"
    return ", ".join(filter(None, [figures, " and ".join(sorted(change.directions)), origin]))


def _figure(text: str, unit: str) -> str:
    """As written, with its unit or, where it takes arithmetic to see, its reading."""
    with suppress(FigureError):
        last = parse(text)[-1]
        if isinstance(last.expression, Number):
            return f"{text} {unit}" if unit.lower() in UNITS else text
        reading = Phrasing(unit).part(text, last.role)
        if isinstance(last.expression, Binary) and reading != "varies":
            return f"{text} ({reading})"
    return text


def _why(change: LimitChange) -> str:
    if change.kind in ("moved", "removed"):
        return change.why
    if not change.why:
        return "no reason given"
    return change.why if change.is_reason_new else f"{change.why} (This reason is unchanged.)"
