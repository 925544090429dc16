"""One function for each command. Each imports what only it needs, so that ``check`` starts fast."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from pytest_limits import gate
from pytest_limits.cli.arguments import FLAG_KEYS, TEXT_KEYS
from pytest_limits.cli.terminal import say
from pytest_limits.compare.selection import Selection
from pytest_limits.edit.change import Change
from pytest_limits.errors import LimitsError
from pytest_limits.inventory.model import Inventory
from pytest_limits.report import text
from pytest_limits.report.progress import options_with_progress
from pytest_limits.report.safety import printable
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.sweep.run import SweepOptions


def run(options: Namespace) -> int:
    with options_with_progress(use_cache="no_cache" not in options) as how:
        return _COMMANDS[options.command](options, how)


def _project(options: Namespace) -> Project:
    return Project.at(options.file) if "file" in options else Project.find(Path.cwd())


def _init(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.adopt import adopt

    project = Project.at(getattr(options, "file", Path(INVENTORY)))
    adoption = adopt(project, how, options.exclude)
    say(*text.adoption_text(adoption))
    if adoption.verdict.findings:
        say("", text.verdict_text(adoption.verdict))
    return bool(adoption.verdict.findings)


def _check(options: Namespace, how: SweepOptions) -> int:
    verdict = gate.check(_project(options), how)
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


def _update(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.steps import Options
    from pytest_limits.edit.update import update

    wanted = Options(options.prune, options.inherit, options.move)
    return _edited(*update(_project(options), how, wanted))


def _survey(options: Namespace, how: SweepOptions) -> tuple[Project, Inventory, Selection]:
    """Before ``init``, what it would find."""
    from pytest_limits.edit.adopt import preview

    try:
        project = _project(options)
    except LimitsError:
        project = Project.at(Path(INVENTORY))
        loaded, selection = preview(project, how)
    else:
        loaded, selection = gate.survey(project, how)
    return project, loaded.inventory, selection


def _list(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.report import sites

    rows = sites.rows_of(_survey(options, how)[2], unsure=options.unsure)
    say(*([sites.figures_json(rows)] if options.format == "json" else sites.figures_text(rows)))
    return 0


def _explain(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.compare.explanation import explain
    from pytest_limits.report import sites

    project, inventory, selection = _survey(options, how)
    found = explain(project, selection, inventory, options.place)
    if options.format == "json":
        say(sites.explanation_json(found))
    else:
        say(*sites.explanation_text(found, options.place))
    return 0


def _add(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.adding import add

    return _edited(*add(_project(options), how, options.place, options.why))


def _set(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.setting import rows_in, set_keys

    keys = {
        key: getattr(options, key) or None for key in (*TEXT_KEYS, *FLAG_KEYS) if key in options
    }
    if bool(options.address) == bool(options.rows) or bool(options.rows) == bool(
        keys or options.confirm
    ):
        raise LimitsError("give either an ADDRESS with keys or --confirm, or else --from FILE")
    row = {"address": options.address, "confirm": options.confirm, **keys}
    return _edited(
        *set_keys(_project(options), how, rows_in(options.rows) if options.rows else [row])
    )


def _edited(changes: list[Change], verdict: gate.Verdict) -> int:
    lines = list(text.changes_text(changes)) or ["Nothing to update."]
    say(*lines, "", text.verdict_text(verdict))
    return bool(verdict.findings)


def _review(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.cli.review import review

    review(_project(options), how, options.paths)
    return 0


def _name(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.naming import name

    return _edited(*name(_project(options), how, options.address, options.name))


def _page(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.saving import save_with_pages
    from pytest_limits.page.files import standalone
    from pytest_limits.repository.writing import locked

    project = _project(options)
    with locked(project):
        verdict = gate.check(project, how)
        inventory = verdict.loaded.inventory
        if (
            options.stdout
            or options.public
            or not (inventory.page.path or inventory.page.public_path)
        ):
            say(standalone(inventory, verdict.selection, is_public=options.public))
        else:
            save_with_pages(verdict.loaded, verdict)
            say(*[f"Wrote {each.path}." for each in verdict.pages] or ["The page is up to date."])
    return 0


def _diff(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.diff.run import diff
    from pytest_limits.report import diff as reports

    report = diff(_project(options), how, options.ref)
    formats = {"text": reports.as_text, "markdown": reports.as_markdown, "json": reports.as_json}
    say(formats[options.format](report))
    failed = [event for event in dict.fromkeys(options.fail_on) if event in report.events]
    if failed:
        print(f"Failing, as --fail-on asks: {', '.join(failed)}.", file=sys.stderr)
    return bool(failed)


def _schema(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.inventory.model import json_schema
    from pytest_limits.report.data import dumps

    say(dumps(json_schema()))
    return 0


_COMMANDS: dict[str, Callable[[Namespace, SweepOptions], int]] = {
    "init": _init,
    "check": _check,
    "update": _update,
    "list": _list,
    "explain": _explain,
    "add": _add,
    "set": _set,
    "review": _review,
    "name": _name,
    "page": _page,
    "diff": _diff,
    "schema": _schema,
}
