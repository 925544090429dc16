"""One function for each command. Each imports what only it needs, so that ``check`` starts fast."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from pytest_limits import gate
from pytest_limits.errors import LimitsError
from pytest_limits.report import text
from pytest_limits.report.progress import effort_with_progress
from pytest_limits.report.safety import printable
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.sweep.run import Effort


def run(options: Namespace) -> int:
    with effort_with_progress(use_cache="no_cache" not in options) as effort:
        return _COMMANDS[options.command](options, effort)


def say(*lines: str) -> None:
    if lines:
        print(printable("\n".join(lines)))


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

        print(*github.annotations(verdict), printable(text.summary(verdict)), sep="\n")
    else:
        from pytest_limits.report import data

        formats = {"json": data.findings_json, "sarif": data.sarif, "gitlab": data.gitlab}
        say(formats[options.format](verdict))
    return bool(verdict.findings)


def _update(options: Namespace, effort: Effort) -> int:
    from pytest_limits.edit.update import Options, update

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
    "schema": _schema,
}
