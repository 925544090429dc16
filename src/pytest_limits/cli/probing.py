"""``probe``."""

from argparse import Namespace

from pytest_limits.cli.answering import survey_of
from pytest_limits.cli.terminal import project_of, say, under
from pytest_limits.commands.probe import after_recording, probe, record
from pytest_limits.commands.saving import edit_and_save
from pytest_limits.gate import Survey
from pytest_limits.render import probe as report
from pytest_limits.render.findings import changes_text
from pytest_limits.render.progress import progress_of_tests
from pytest_limits.scan.sweep.run import SweepOptions


def run_probe(options: Namespace, how: SweepOptions) -> int:
    how = how._replace(use_cache=False)  # It leaves nothing behind, not even that.
    needs_inventory = options.write or options.recorded
    survey = Survey.take(project_of(options), how) if needs_inventory else survey_of(options, how)
    is_wanted = under(survey.project, options.paths)
    with progress_of_tests() as progress:
        found = probe(survey, is_wanted, options.pytest, progress, only_recorded=options.recorded)
    if options.write:
        saved = edit_and_save(survey.project, how, lambda now: record(now, found.results))
        found = after_recording(found, saved.verdict.limits)
        if saved.changes and options.format == "text":
            say(*changes_text(saved.changes), "")
    say(report.as_json(found)) if options.format == "json" else say(*report.as_text(found))
    return any(result.lapsed for result in found.results)
