"""``find``, ``doctor``, ``explain`` and ``list``."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from pytest_limits import gate
from pytest_limits.cli.terminal import project_of, say, under
from pytest_limits.compare.doctor import diagnose
from pytest_limits.compare.explanation import explain
from pytest_limits.compare.selection import Selection
from pytest_limits.edit.adopt import preview
from pytest_limits.errors import LimitsError, SourceError, located
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.render import doctor, found, sites
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.config.env_format import variables_in
from pytest_limits.scan.readers.texts import text_of
from pytest_limits.scan.sweep.run import SweepOptions
from pytest_limits.search.run import find


def run_find(options: Namespace, how: SweepOptions) -> int:
    project, inventory, selection = _survey(options, how)
    query = sys.stdin.read() if options.query == ["-"] else " ".join(options.query)
    answer = find(project, selection, inventory, query)
    if options.format == "json":
        say(found.as_json(answer, selection, inventory))
    else:
        say("\n".join(found.as_text(answer, selection, inventory)).rstrip())
    return not (answer.limits or answer.unsure)


def run_doctor(options: Namespace, how: SweepOptions) -> int:
    variables = _variables_in(options.env_file) if options.env_file else os.environ
    _, inventory, selection = _survey(options, how)
    diagnosis, readings = diagnose(selection, inventory, variables), Readings(inventory, selection)
    if options.format == "json":
        say(doctor.as_json(diagnosis, readings))
    else:
        say(*doctor.as_text(diagnosis, readings))
    return not diagnosis.is_healthy


def run_explain(options: Namespace, how: SweepOptions) -> int:
    project, inventory, selection = _survey(options, how)
    explained = explain(project, selection, inventory, options.place)
    if options.format == "json":
        say(sites.explanation_json(explained))
    else:
        say(*sites.explanation_text(explained, options.place))
    return 0


def run_list(options: Namespace, how: SweepOptions) -> int:
    project, inventory, selection = _survey(options, how)
    is_wanted = under(project, options.paths)
    listing = sites.Listing(project, selection, inventory)
    figures = (
        listing.unsure() if options.unsure else listing.owing() if options.owing else listing.all()
    )
    figures = [each for each in figures if is_wanted(each.path)]
    say(*([listing.as_json(figures)] if options.format == "json" else listing.as_text(figures)))
    return 0


def _survey(options: Namespace, how: SweepOptions) -> tuple[Project, Inventory, Selection]:
    """Before ``init``, what it would find."""
    try:
        project = project_of(options)
    except LimitsError:
        project = Project.at(Path(INVENTORY))
        loaded, selection = preview(project, how)
    else:
        loaded, selection = gate.survey(project, how)
    return project, loaded.inventory, selection


def _variables_in(file: Path) -> dict[str, str]:
    try:
        return {name: value.text for name, value in variables_in(text_of(file.read_bytes()))}
    except OSError as error:
        raise LimitsError(f"{file}: cannot be read: {error.strerror}") from None
    except SourceError as error:
        raise LimitsError(located(str(file), error.line, str(error))) from None
