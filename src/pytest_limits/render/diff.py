"""A branch's report, as text, Markdown or JSON. What weakens the gate comes first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from pytest_limits.compare.finding import listed
from pytest_limits.diff.difference import LimitChange, Report, UnsureChange
from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Binary, Number
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import UNITS
from pytest_limits.pages.markdown import code, prose, table
from pytest_limits.pages.reading import Reader
from pytest_limits.render.data import dumps, stated
from pytest_limits.render.safety import one_line
from pytest_limits.render.text import counted
from pytest_limits.repository.git import abbreviated

_UNSURE = "Unsure: these may be limits, and are not guarded"


def as_text(report: Report) -> str:
    lines = [_headline(report)]
    if report.weakenings:
        lines += ["", "The gate is weaker"]
    for weakening in report.weakenings:
        lines.append(f"  {weakening.kind}: {weakening.subject}: {weakening.message}")
        lines += [f"      {weakening.why}"] if weakening.why else []
    for kind, changes in _by_kind(report):
        lines += ["", kind.capitalize()]
        for change in changes:
            note = f" ({_why(change)})" if _why(change) and not change.why else ""
            lines.append(f"  {change.address}: {_what(change)}{note}")
            lines += [f"      {_why(change)}"] if change.why else []
    if report.unsure:
        lines += ["", _UNSURE, *(f"  {at.address}: {_old_to_new(at)}" for at in report.unsure)]
    return "\n".join(map(one_line, lines))


def as_markdown(report: Report) -> str:
    blocks = ["## Limits", prose(_headline(report), in_table=False)]
    if report.weakenings:
        rows = [
            {
                "How": each.kind,
                "Where": code(each.subject),
                "What": prose(each.message),
                "Why": prose(each.why),
            }
            for each in report.weakenings
        ]
        blocks += ["### The gate is weaker", table(rows)]
    for kind, changes in _by_kind(report):
        rows = [
            {"Limit": code(each.address), "Figure": prose(_what(each)), "Why": prose(_why(each))}
            for each in changes
        ]
        blocks += [f"### {kind.capitalize()}", table(rows)]
    if report.unsure:
        rows = [
            {"Site": code(at.address), "Figure": prose(_old_to_new(at))} for at in report.unsure
        ]
        blocks += [f"### {_UNSURE}", table(rows)]
    return "\n\n".join(blocks)


def as_json(report: Report) -> str:
    changes = [
        {
            "kind": each.kind,
            "address": each.address,
            "old": stated(each.old),
            "new": stated(each.new),
            "unit": each.units[1] or None,
            "directions": sorted(each.directions),
            "moved_from": each.moved_from or None,
            "why": each.why or None,
            "message": _what(each),
        }
        for each in report.changes
    ]
    weakenings = [
        {
            "kind": each.kind,
            "subject": each.subject,
            "message": each.message,
            "why": each.why or None,
        }
        for each in report.weakenings
    ]
    unsure = [
        {"address": at.address, "line": at.line, "old": stated(at.old), "new": stated(at.new)}
        for at in report.unsure
    ]
    return dumps(
        {"base": report.base, "changes": changes, "weakenings": weakenings, "unsure": unsure}
    )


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
    shown = (each for each in report.changes if each.why or not report.is_adoption)
    return ((kind, list(group)) for kind, group in groupby(shown, key=lambda each: each.kind))


def _what(change: LimitChange) -> str:
    old, new = _figures(change.old, change.units[0]), _figures(change.new, change.units[1])
    pieces = [
        f"{old} to {new}" if old and new and change.kind != "moved" else new or old,
        " and ".join(sorted(change.directions)),
        change.moved_from and f"from {change.moved_from}",
    ]
    return ", ".join(filter(None, pieces))


def _figures(texts: Sequence[str], unit: str) -> str:
    return listed([_figure(text, unit) for text in texts])


def _figure(text: str, unit: str) -> str:
    """As written, with its unit or, where it takes arithmetic to see, its reading."""
    with suppress(FigureError):
        last = parse(text)[-1]
        if isinstance(last.expression, Number):
            return f"{text} {unit}" if unit.lower() in UNITS else text
        reading = Reader(unit).part(text, last.role)
        if isinstance(last.expression, Binary) and reading != "varies":
            return f"{text} ({reading})"
    return text


def _why(change: LimitChange) -> str:
    if change.kind in ("moved", "removed"):
        return change.why
    if not change.why:
        return "no reason given"
    return change.why if change.is_reason_new else f"{change.why} (This reason is unchanged.)"
