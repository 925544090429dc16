"""Rewrite the source, and move the figure's entry to the new constant."""

import re

from pytest_limits.commands.name.lifting import lifted
from pytest_limits.commands.saving import Edited
from pytest_limits.commands.uses import with_uses, write_links
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised, split
from pytest_limits.figures.figure_lists import same_figures, stored
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.units import units_differ
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.repository.writing import Write
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.scan.readers.language import PYTHON, language_of
from pytest_limits.scan.sweep.run import read_again
from pytest_limits.scan.sweep.sources import read_sources

_UNFIT_SHAPES = {
    "constant": "it is a constant already",
    "implicit": "it is a library's default. Give the argument first",
    "string": "it stands inside a string",
}


def name(survey: Survey, address: str, new: str) -> Edited:
    limit = survey.limits.at(address := normalised(address))
    target = f"{split(address)[0]}:{new}"
    if not limit.sites:
        raise LimitsError(f"there is no figure at {address}. `pytest-limits list` shows them.")
    is_behind = limit.entry and not same_figures(limit.figures, limit.stated)
    if is_behind or target in survey.limits.inventory.limits.keys() - survey.limits.in_source:
        raise LimitsError(f"{survey.loaded.name} is out of date. Run `pytest-limits update` first.")
    try:
        source = _rewritten(survey, limit, new)
        after = survey.with_source(source.path, source.after)
        _refuse_side_effects(survey.limits, after.limits, address, target)
    except LimitsError as error:
        raise LimitsError(f"cannot name {address}: {error}") from None
    if limit.entry:
        after = _with_entry_moved(after, address, target)
    moved = Change("moved", target, f"from {address}", origin=address)
    return Edited(after, [Change("wrote", source.path), moved], [source])


def _rewritten(survey: Survey, limit: Limit, new: str) -> Write:
    path, unit = limit.sites[0].path, survey.limits.unit_of(limit.sites[0])
    if language_of(path) is not PYTHON:
        raise LimitsError("only Python source can be rewritten")
    if units_differ(unit, unit_of(new)):
        raise LimitsError(f"its unit is {unit}, and {new} says {unit_of(new)}")
    _refuse_shadowing(survey, path, new)
    for site in limit.sites:
        if site.shape in _UNFIT_SHAPES:
            raise LimitsError(_UNFIT_SHAPES[site.shape])
    sightings = read_again(survey.project, survey.limits.sweep, path).sightings
    positions = {position for site in limit.sites for position in sightings[site.ordinal].positions}
    content = survey.project.read(path) or b""
    return Write(path, content, lifted(content, positions, new))


def _with_entry_moved(survey: Survey, address: str, target: str) -> Survey:
    draft, constant = Draft(survey.loaded), survey.limits.at(target)
    draft.copy(address, target, with_comments=True)
    draft.set(target, "figure", stored(constant.figures))
    write_links(draft, constant, ["reads"])
    draft.remove(address)
    draft.drop_parts(address)
    draft.redirect({address: target})
    return with_uses(survey.with_inventory(draft.finish()), target)


def _refuse_shadowing(survey: Survey, path: str, new: str) -> None:
    module = path.removesuffix("/__init__.py").removesuffix(".py").rpartition("/")[2]
    star = re.compile(rf"from\s+(?:[\w.]*\b{re.escape(module)}|\.+)\s+import\s*\*".encode())
    for other, content in read_sources(survey.project, survey.limits.sweep.files, []):
        if new.encode(errors="replace") in content and star.search(content):
            raise LimitsError(f"{other} uses {new} already, and would now import this one with *")


def _refuse_side_effects(before: Limits, after: Limits, address: str, target: str) -> None:
    def others(limits: Limits) -> list[tuple[str, str]]:
        sites, own = limits.decisions.sites_in(split(address)[0]), (address, target)
        return [(site.address, site.figure) for site in sites if site.address not in own]

    if target not in after.in_source:
        raise LimitsError(f"{target} would not be swept as a limit. Choose another name")
    if others(before) != others(after):
        raise LimitsError("the same edit would alter other figures")
