"""``page`` and ``schema``."""

from argparse import Namespace

from pytest_limits.cli.terminal import project_of, say
from pytest_limits.commands.saving import Edited, save_edit
from pytest_limits.errors import located
from pytest_limits.gate import Survey
from pytest_limits.inventory.model import json_schema
from pytest_limits.pages.files import standalone
from pytest_limits.render.as_json import dumps
from pytest_limits.repository.writing import locked
from pytest_limits.scan.sweep.run import SweepOptions


def run_page(options: Namespace, how: SweepOptions) -> int:
    project = project_of(options)
    with locked(project):
        survey = Survey.take(project, how)
        if options.stdout or options.public or not survey.limits.inventory.page.has_files:
            say(standalone(survey.limits, is_public=options.public))
            return 0
        pages = save_edit(survey.as_stored, Edited(survey, survey.taken_out)).verdict.pages
    lines = [f"Wrote {page.path}." for page in pages.outdated]
    lines += (located(*problem) for problem in pages.problems)
    say(*lines or ["The page is up to date."])
    return bool(pages.problems)


def run_schema(options: Namespace, how: SweepOptions) -> int:
    say(dumps(json_schema()))
    return 0
