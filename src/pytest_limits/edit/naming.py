"""``name``: turn an inline figure into a module constant, and move its entry."""

from __future__ import annotations

import re

from pytest_limits.compare.drift import same_figures, texts_of
from pytest_limits.compare.selection import Selection, select
from pytest_limits.edit import entries
from pytest_limits.edit.lifting import lifted
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.edit.uses import with_uses
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised, split
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.units import units_differ
from pytest_limits.gate import Verdict, judge, survey
from pytest_limits.inventory.change import Change
from pytest_limits.inventory.draft import Draft
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write, locked
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.sites.site import Position
from pytest_limits.scan.sweep.run import SweepOptions, sightings_in, with_file
from pytest_limits.scan.sweep.sources import read_sources


def name(
    project: Project, how: SweepOptions, address: str, new: str
) -> tuple[list[Change], Verdict]:
    address = normalised(address)
    path = split(address)[0]
    target = f"{path}:{new}"
    with locked(project):
        loaded, selection = survey(project, how)
        if address not in selection.limits:
            raise LimitsError(f"there is no figure at {address}. `pytest-limits list` shows them.")
        entry = loaded.inventory.limits.get(address)
        texts = texts_of(selection.limits)[address]
        if target in loaded.inventory.limits or (entry and not same_figures(texts, entry.figure)):
            raise LimitsError(
                f"{loaded.name} is out of date here. Run `pytest-limits update` first."
            )
        before = project.read(path) or b""
        try:
            if language_of(path) is not PYTHON:
                raise LimitsError("only Python source can be rewritten")
            _refuse_other_unit(loaded.inventory.unit_for(selection.limits[address][0]), new)
            _refuse_shadowing(project, selection, path, new)
            after = lifted(before, _positions(project, selection, address), new)
            swept = with_file(selection.sweep, path, after)
            result = select(swept, loaded.inventory)
            _refuse_side_effects(selection, result, address, target)
        except LimitsError as error:
            raise LimitsError(f"cannot name {address}: {error}") from None
        draft = Draft(loaded)
        if entry:
            draft.copy(address, target, with_comments=True)
            draft.set(target, "figure", entries.figure_value(result.limits[target]))
            draft.unset(target, "reads")
            for key, value in entries.links_of(result.limits[target], result).items():
                draft.set(target, key, value)
            draft.remove(address)
            draft.drop_parts(address)
            draft.redirect({address: target})
        named = with_uses(draft.finish(), swept, target) if entry else loaded
        verdict = save_with_pages(
            loaded, judge(project, named, swept, {address: target}), Write(path, before, after)
        )
    return [Change("wrote", path), Change("moved", target, f"from {address}")], verdict


def _positions(project: Project, selection: Selection, address: str) -> set[Position]:
    figures = selection.limits[address]
    shapes = {each.shape for each in figures}
    if "constant" in shapes:
        raise LimitsError("it is a constant already")
    if "implicit" in shapes:
        raise LimitsError("it is a library's default. Give the argument first")
    if "string" in shapes:
        raise LimitsError("it stands inside a string")
    sightings = sightings_in(project, selection.sweep, figures[0].path)
    return {position for each in figures for position in sightings[each.place].positions}


def _refuse_other_unit(unit: str, new: str) -> None:
    stated = unit_of(new)
    if units_differ(unit, stated):
        raise LimitsError(f"its unit is {unit}, and {new} says {stated}")


def _refuse_shadowing(project: Project, selection: Selection, path: str, new: str) -> None:
    module = path.removesuffix("/__init__.py").removesuffix(".py").rpartition("/")[2]
    star = re.compile(rf"from\s+(?:[\w.]*\b{re.escape(module)}|\.+)\s+import\s*\*".encode())
    for other, content in read_sources(project, selection.sweep.files, []):
        if new.encode(errors="replace") in content and star.search(content):
            raise LimitsError(f"{other} uses {new} already, and would now import this one with *")


def _refuse_side_effects(before: Selection, after: Selection, address: str, target: str) -> None:
    if target not in after.limits:
        raise LimitsError(f"{target} would not be swept as a limit. Choose another name")
    old, new = (_other_sites(each, address, target) for each in (before, after))
    if old != new:
        raise LimitsError("the same edit would alter other figures")


def _other_sites(selection: Selection, address: str, target: str) -> list[tuple[str, str]]:
    sites = selection.decisions.figures_in(split(address)[0])
    return [(each.symbol, each.text) for each in sites if each.address not in (address, target)]
