"""``page`` and ``schema``."""

from __future__ import annotations

from argparse import Namespace

from pytest_limits import gate
from pytest_limits.cli.terminal import project_of, say
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.errors import located
from pytest_limits.inventory.model import json_schema
from pytest_limits.pages.files import standalone
from pytest_limits.render.data import dumps
from pytest_limits.repository.writing import locked
from pytest_limits.scan.sweep.run import SweepOptions


def run_page(options: Namespace, how: SweepOptions) -> int:
    project = project_of(options)
    with locked(project):
        verdict = gate.check(project, how)
        inventory = verdict.loaded.inventory
        if options.stdout or options.public or not inventory.page.has_files:
            say(standalone(inventory, verdict.selection, is_public=options.public))
            return 0
        save_with_pages(verdict.loaded, verdict)
    broken = [each for each in verdict.findings if each.subject == "marker"]
    lines = [f"Wrote {each.path}." for each in verdict.pages]
    lines += (located(each.path, each.line, each.message) for each in broken)
    say(*lines or ["The page is up to date."])
    return bool(broken)


def run_schema(options: Namespace, how: SweepOptions) -> int:
    say(dumps(json_schema()))
    return 0
