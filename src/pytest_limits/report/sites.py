"""What ``list`` and ``explain`` print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from pytest_limits.compare.explanation import Explained
from pytest_limits.compare.selection import Selection
from pytest_limits.figures.figure import Figure
from pytest_limits.report.data import dumps
from pytest_limits.report.safety import one_line

Row = tuple[Figure, bool]
"""A figure, and whether it is excluded."""


def rows_of(selection: Selection, *, unsure: bool) -> list[Row]:
    groups = [selection.unsure] if unsure else [selection.limits, selection.excluded]
    figures = [each for group in groups for found in group.values() for each in found]
    figures.sort(key=lambda each: (each.path, each.line, each.symbol))
    return [(each, each in selection.excluded.get(each.address, ())) for each in figures]


def figures_text(rows: Sequence[Row]) -> Iterator[str]:
    for figure, is_excluded in rows:
        yield f"{_described(figure)}{'  (excluded)' if is_excluded else ''}"


def figures_json(rows: Sequence[Row]) -> str:
    return dumps({"figures": [_fields(each) | {"excluded": is_out} for each, is_out in rows]})


def explanation_text(sites: Sequence[Explained], place: str) -> Iterator[str]:
    if not sites:
        yield f"There is no number or constant at {one_line(place)}."
    for at, (figure, decision, reasons) in enumerate(sites):
        yield from [""] * bool(at)
        yield _described(figure)
        yield f"  {decision}, at {figure.address}"
        yield from (f"    {'  ' * (each[0] in '+-')}{one_line(each)}" for each in reasons)


def explanation_json(sites: Sequence[Explained]) -> str:
    rows = [_fields(at.figure) | {"decision": at.decision, "because": at.because} for at in sites]
    return dumps({"sites": rows})


def _described(figure: Figure) -> str:
    return f"{figure.path}:{figure.line}: {figure.shape}: {figure.symbol} = {figure.text}"


def _fields(figure: Figure) -> dict[str, Any]:
    return {
        "address": figure.address,
        "path": figure.path,
        "line": figure.line,
        "shape": figure.shape,
        "figure": figure.text,
        "decision": figure.decision,
    }
