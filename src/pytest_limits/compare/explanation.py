"""``explain``: the sites on one line, each with its decision and the reasons for it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pytest_limits.compare.excluded import Exclusions
from pytest_limits.compare.selection import Selection
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised, split
from pytest_limits.figures.shapes import Decision
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.resolve.decide.wording import because
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sweep.run import sightings_in


class Explained(NamedTuple):
    figure: Figure
    decision: Decision
    because: list[str]


def sites_at(project: Project, selection: Selection, place: str) -> list[Figure]:
    """``place`` is ``PATH:LINE`` or an address."""
    written, where = split(normalised(place))
    if not written:
        raise LimitsError(f"{place}: write PATH:LINE, as in src/app.py:12, or an address")
    path = swept_path(project, selection, written)
    chosen = (selection.skipped, selection.excluded, selection.limits)
    figures = {each.place: each for each in selection.decisions.figures_in(path)}
    for group in chosen:
        figures |= {at.place: at for found in group.values() for at in found if at.path == path}
    if not where.isdecimal():
        return [each for each in figures.values() if each.symbol == where]
    sightings = sightings_in(project, selection.sweep, path)
    return [
        each
        for each in figures.values()
        if int(where) in (line for line, _ in sightings[each.place].positions)
    ]


def swept_path(project: Project, selection: Selection, written: str) -> str:
    """A path from the working directory, as a shell completes it, or else from the inventory."""
    from_here = Path(os.path.relpath(os.path.realpath(written), project.folder)).as_posix()
    for path in (from_here, written):
        if path in selection.sweep.files:
            return path
    if os.path.isfile(written) or os.path.isfile(project.folder / written):
        raise LimitsError(f"{written} is not swept. See [sweep] in {project.inventory.name}.")
    raise LimitsError(f"{written}: no such file")


def explain(
    project: Project, selection: Selection, inventory: Inventory, place: str
) -> list[Explained]:
    figures = sites_at(project, selection, place)
    sightings = sightings_in(project, selection.sweep, figures[0].path) if figures else []
    found = []
    for figure in figures:
        decision, overruling = _by_inventory(figure, selection, inventory)
        decisions, at = selection.decisions, figure.site
        ruling = decisions.ruling(*at)
        own = sightings[figure.place].evidence() if ruling.score is not None else []
        reasons = [
            *_links(figure, selection),
            *because(ruling, own + decisions.linked_evidence(*at)),
        ]
        if figure.has(Trait.READ) and figure.reads:
            reasons = reasons[:1] + reasons[1:] * (ruling.rule is not None)
        if overruling and reasons and decision != figure.decision and not figure.is_use:
            overruling += f" By itself it would be {_CALLED[figure.decision]}:"
        found.append(Explained(figure, decision, [*filter(None, [overruling]), *reasons]))
    return found


_CALLED = {"limit": "a limit", "unsure": "unsure", "harmless": "harmless"}


def _by_inventory(
    figure: Figure, selection: Selection, inventory: Inventory
) -> tuple[Decision, str]:
    address = figure.address
    if figure.comment:
        return "harmless", f"The NOT_A_LIMIT comment on line {figure.comment} excludes it."
    if patterns := Exclusions(inventory.exclusions).covering(figure):
        is_unsure = figure in selection.unsure.get(address, ())
        said = f"The inventory excludes {patterns[0]}: {inventory.exclusions[patterns[0]].why}."
        return "unsure" if is_unsure else "harmless", said
    if figure.shape in inventory.sweep.skip_shapes:
        return "harmless", f"The inventory skips the shape {figure.shape}."
    if figure not in selection.limits.get(address, ()):
        return "harmless" if figure.has(Trait.READ) else figure.decision, ""
    if figure.is_use:
        return "limit", "It is a use of a constant that is guarded."
    if address in inventory.limits:
        return "limit", "It has an entry, so it is guarded at any value."
    if figure.harmless_as:
        return figure.decision, "An upper-case constant needs an exclusion, which `update` writes."
    return "limit", ""


def _links(figure: Figure, selection: Selection) -> Iterator[str]:
    if figure.reads:
        yield f"It reads {' and '.join(figure.reads)}."
    elif figure.shape == "environment":
        yield f"It is the default of the environment variable {figure.setting}."
    own = selection.sweep.records[figure.path].sites[figure.place]
    linked = selection.decisions.site_of(figure)
    if linked.shape == "argument" and own.call and isinstance(own.call.slot, int) and linked.names:
        yield f"It fills the parameter {linked.names[0]} of {own.call.callee.lstrip('?.')}."
