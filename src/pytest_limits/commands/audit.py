"""``audit``: every defect, whether or not the gate would ask about it."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pytest_limits.commands import init
from pytest_limits.commands.accounting import Account
from pytest_limits.defects.acceptance import Judged, judged
from pytest_limits.defects.documented import documents
from pytest_limits.defects.run import in_order, unread_constants
from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.language import language_of
from pytest_limits.scan.sweep.run import SweepOptions


def defects_in(
    paths: Sequence[Path], inventory: Path | None, how: SweepOptions
) -> tuple[list[Judged], Inventory]:
    """With no paths, all of the project's. "No defects" is never said of what was not read."""
    for path in paths:
        if not path.exists():
            raise LimitsError(f"{path}: no such file or folder")
    places = [Path(os.path.realpath(path)) for path in paths or [Path()]]
    folder = Path(os.path.commonpath([one if one.is_dir() else one.parent for one in places]))
    project = Project.at(inventory) if inventory else _project_around(folder)
    has_inventory = inventory or os.path.lexists(project.inventory)
    survey = Survey.take(project, how) if has_inventory else init.preview(project, how)
    results = _with_a_place_in(places if paths else [], survey)
    is_one_folder = places == [folder] and not inventory
    if is_one_folder and not (paths and results) and _is_left_out(folder, survey):
        # Such as an example, which is a program of its own.
        survey = init.preview(Project.at(folder / INVENTORY), how)
        results = _with_a_place_in([], survey)
    read = [*survey.limits.sweep.files, *documents(survey.limits)]
    for path, place in zip(paths, places, strict=False):
        if not _any_in(place, read, survey.project):
            own = Path(os.path.relpath(place, survey.project.folder)).as_posix()
            cause = Account(survey).of(own) if place.is_file() else "nothing in it is swept"
            raise LimitsError(f"{path}: {cause}")
    return results, survey.limits.inventory


def _with_a_place_in(places: Sequence[Path], survey: Survey) -> list[Judged]:
    unread = unread_constants(survey.project, survey.limits)
    results = judged(in_order([*survey.defects, *unread]), survey.limits)

    def is_wanted(result: Judged) -> bool:
        paths = [place.path for place in result.defect.places]
        return not places or any(_any_in(place, paths, survey.project) for place in places)

    return list(filter(is_wanted, results))


def _is_left_out(folder: Path, survey: Survey) -> bool:
    """It has no swept file, and is no folder of documents alone."""
    project, sweep = survey.project, survey.limits.sweep
    has_source = _any_in(folder, filter(language_of, sweep.listing.tree), project)
    is_documents = not has_source and _any_in(folder, documents(survey.limits), project)
    return not (is_documents or _any_in(folder, sweep.files, project))


def _project_around(folder: Path) -> Project:
    """With no inventory: the working folder's, unless ``folder`` is outside it or its checkout."""
    try:
        return Project.find(folder)
    except LimitsError:
        here, there = Project.at(Path(INVENTORY)), Project.at(folder / INVENTORY)
        is_another = there.is_checkout and there.root != here.root
        return here if folder.is_relative_to(here.folder) and not is_another else there


def _any_in(place: Path, paths: Iterable[str], project: Project) -> bool:
    return any((project.root / project.from_root(path)).is_relative_to(place) for path in paths)
