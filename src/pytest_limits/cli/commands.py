"""One function for each command. Each imports what only it needs, so that ``check`` starts fast."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from pytest_limits import gate
from pytest_limits.cli.terminal import say
from pytest_limits.errors import LimitsError
from pytest_limits.report import text
from pytest_limits.report.progress import effort_with_progress
from pytest_limits.report.safety import printable
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.sweep.run import Effort


def run(options: Namespace) -> int:
    with effort_with_progress(use_cache="no_cache" not in options) as effort:
        return _COMMANDS[options.command](options, effort)


def _project(options: Namespace) -> Project:
    return Project.at(options.file) if "file" in options else Project.find(Path.cwd())


def _init(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.adopt import adopt

    project = Project.at(getattr(options, "file", Path(INVENTORY)))
    adoption = adopt(project, effort, options.exclude)
    say(*text.adoption_text(adoption))
    if adoption.verdict.findings:
        say("", text.verdict_text(adoption.verdict))
    return bool(adoption.verdict.findings)


def _check(options: Namespace, effort: Effort) -> int:
    verdict = gate.check(_project(options), effort)
    if options.format == "text":
        say(text.verdict_text(verdict))
    elif options.format == "github":
        from pytest_limits.report import github

        print(*github.annotate(verdict), printable(text.summary(verdict)), sep="\n")
    else:
        from pytest_limits.report import data

        formats = {"json": data.findings_json, "sarif": data.sarif, "gitlab": data.gitlab}
        say(formats[options.format](verdict))
    return bool(verdict.findings)


def _update(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.steps import Options
    from pytest_limits.edit.update import update

    wanted = Options(options.prune, options.inherit, options.move)
    changes, verdict = update(_project(options), effort, wanted)
    say(
        *(list(text.changes_text(changes)) or ["Nothing to update."]),
        "",
        text.verdict_text(verdict),
    )
    return bool(verdict.findings)


def _list(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.adopt import preview
    from pytest_limits.report.data import figures_json

    try:
        project = _project(options)
    except LimitsError:
        selection = preview(Project.at(Path(INVENTORY)), effort)
    else:
        selection = gate.survey(project, effort)[1]
    figures = sorted(
        (
            (figure, group is selection.excluded)
            for group in (selection.limits, selection.excluded)
            for found in group.values()
            for figure in found
        ),
        key=lambda pair: (pair[0].path, pair[0].line, pair[0].symbol),
    )
    say(*([figures_json(figures)] if options.format == "json" else text.figures_text(figures)))
    return 0


def _review(options: Namespace, effort: Effort) -> int:
    from pytest_limits.cli.review import review

    review(_project(options), effort, options.paths)
    return 0


def _name(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.naming import name

    changes, verdict = name(_project(options), effort, options.address, options.name)
    say(*text.changes_text(changes), "", text.verdict_text(verdict))
    return bool(verdict.findings)


def _page(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.commit import commit
    from pytest_limits.page.files import standalone
    from pytest_limits.repository.writing import locked

    project = _project(options)
    with locked(project):
        verdict = gate.check(project, effort)
        inventory = verdict.loaded.inventory
        if (
            options.stdout
            or options.public
            or not (inventory.page.path or inventory.page.public_path)
        ):
            say(standalone(inventory, verdict.selection, is_public=options.public))
        else:
            commit(verdict.loaded, verdict)
            say(*[f"Wrote {each.path}." for each in verdict.pages] or ["The page is up to date."])
    return 0


def _diff(options: Namespace, effort: Effort) -> int:
    from pytest_limits.diff.run import diff
    from pytest_limits.report import diff as reports

    report = diff(_project(options), effort, options.ref)
    formats = {"text": reports.as_text, "markdown": reports.as_markdown, "json": reports.as_json}
    say(formats[options.format](report))
    failed = [event for event in dict.fromkeys(options.fail_on) if event in report.events]
    if failed:
        print(f"Failing, as --fail-on asks: {', '.join(failed)}.", file=sys.stderr)
    return bool(failed)


def _schema(options: Namespace, effort: Effort) -> int:
    from pytest_limits.inventory.model import json_schema
    from pytest_limits.report.data import dumps

    say(dumps(json_schema()))
    return 0


_COMMANDS: dict[str, Callable[[Namespace, Effort], int]] = {
    "init": _init,
    "check": _check,
    "update": _update,
    "list": _list,
    "review": _review,
    "name": _name,
    "page": _page,
    "diff": _diff,
    "schema": _schema,
}
