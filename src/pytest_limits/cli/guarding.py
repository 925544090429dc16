"""``init``, ``check``, ``update`` and ``diff``. Each imports what only it needs, to start fast."""

import sys
from argparse import Namespace
from pathlib import Path

from pytest_limits import rerun
from pytest_limits.cli.terminal import project_of, say, say_saved
from pytest_limits.errors import LimitsError
from pytest_limits.render.safety import printable
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.sweep.run import SweepOptions


def run_init(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.commands.init import adopt
    from pytest_limits.render.adoption import adoption_text
    from pytest_limits.render.findings import verdict_text

    project = Project.at(getattr(options, "file", Path(INVENTORY)))
    adoption = adopt(project, how, options.exclude, Path.cwd())
    say(*adoption_text(adoption))
    if adoption.verdict.findings:
        say("", verdict_text(adoption.verdict))
    return bool(adoption.verdict.findings)


def run_check(options: Namespace, how: SweepOptions) -> int:
    found = project_of(options)
    project = Project(found.inventory, found.root, is_staged=options.staged)
    if options.format == "text":
        is_clean, report = rerun.check(project, how)
        say(report)
        return not is_clean

    from pytest_limits.render import ci, findings, github

    verdict = rerun.verdict_of(project, how)
    if options.format == "github":
        print(*github.annotate(verdict), printable(findings.summary(verdict)), sep="\n")
    else:
        formats = {"json": ci.findings_json, "sarif": ci.sarif, "gitlab": ci.gitlab}
        say(formats[options.format](verdict))
    return bool(verdict.findings)


def run_update(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.commands.update.run import update
    from pytest_limits.commands.update.step import UpdateOptions
    from pytest_limits.inventory.fields import as_reason

    if options.why and not as_reason(options.why):
        raise LimitsError("--why needs the reason for which those limits were removed")
    wanted = UpdateOptions(options.prune, options.inherit, options.move, options.why.strip())
    return say_saved(update(project_of(options), how, wanted))


def run_diff(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.commands.diff.run import diff
    from pytest_limits.render import diff as reports

    report = diff(project_of(options), how, options.ref)
    formats = {"text": reports.as_text, "markdown": reports.as_markdown, "json": reports.as_json}
    say(formats[options.format](report))
    failed = [event for event in dict.fromkeys(options.fail_on) if event in report.events]
    if failed:
        print(f"Failing, as --fail-on asks: {', '.join(failed)}.", file=sys.stderr)
    return bool(failed)
