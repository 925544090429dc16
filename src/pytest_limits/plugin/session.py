"""The gate in one pytest run. It is no test item, because items can be deselected."""

# Before 8.4, pytest has no TerminalReporter to name.
from __future__ import annotations

import os
import sys
from collections.abc import Generator
from functools import cached_property
from typing import NamedTuple

import pytest

from pytest_limits.errors import LimitsError, crash_message
from pytest_limits.render.safety import error_text, printable
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.sweep.run import SweepOptions

_PASSING = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
_REPORTERS = ("_pytest.junitxml", "pytest_html", "pytest_jsonreport", "pytest_reportlog")


class Outcome(NamedTuple):
    failed: bool
    text: str
    annotations: tuple[str, ...] = ()


class GateSession:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.is_shown = False

    @cached_property
    def outcome(self) -> Outcome:
        try:
            return _check(self.config)
        except LimitsError as error:
            return _error(str(error))
        except Exception as error:
            return _error(crash_message(error))

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self) -> Generator[None, None, None]:
        # Not a collection hook: under xdist, only the workers run those.
        yield
        if self.outcome.failed:
            for plugin in self.config.pluginmanager.get_plugins():
                # Through the hook, the report would also reach the --lf cache.
                log = getattr(plugin, "pytest_runtest_logreport", None)
                if log and type(plugin).__module__.startswith(_REPORTERS):
                    log(_report(self.outcome.text))
                    log(_report(None))

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, None, None]:
        # A wrapper, to come before the plugins that write the status into a report.
        if self.outcome.failed and session.exitstatus in _PASSING:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        yield

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        self.is_shown = True
        if self.outcome.failed:
            terminalreporter.section("limits", red=True, bold=True)
            # After the failures have been printed, and in time to turn the last line red.
            terminalreporter.stats.setdefault("failed", []).append(_report("see above"))
        # Given one character that it cannot encode, pytest would escape all, line ends too.
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        text = "\n".join([self.outcome.text, *self.outcome.annotations])
        terminalreporter.write_line(text.encode(encoding, "backslashreplace").decode(encoding))

    def final_status(self, status: int) -> int:
        if any(self.config.getoption(name, None) for name in ("help", "version", "markers")):
            return status
        if not self.is_shown:
            print(self.outcome.text, *self.outcome.annotations, sep="\n", file=sys.stderr)
        would_pass = self.outcome.failed and status in _PASSING
        return pytest.ExitCode.TESTS_FAILED if would_pass else status


def _report(failure: str | None) -> pytest.TestReport:
    """A failed call or, with no failure, the teardown that closes it."""
    return pytest.TestReport(
        nodeid=f"{INVENTORY}::limits",
        location=(INVENTORY, None, "limits"),
        keywords={},
        outcome="failed" if failure else "passed",
        longrepr=failure,
        when="call" if failure else "teardown",
    )


def _check(config: pytest.Config) -> Outcome:
    from pytest_limits import rerun
    from pytest_limits.render.progress import options_with_progress

    with options_with_progress(use_cache=True) as how:
        if _is_on_github():
            return _check_on_github(_project(config), how)
        is_clean, report = rerun.check(_project(config), how)
    return Outcome(not is_clean, printable(report))


def _check_on_github(project: Project, how: SweepOptions) -> Outcome:
    from pytest_limits import rerun
    from pytest_limits.render import github
    from pytest_limits.render.findings import verdict_text

    verdict = rerun.verdict_of(project, how)
    github.append_to_step_summary(github.step_summary(verdict))
    annotations = tuple(github.annotate(verdict))
    return Outcome(bool(verdict.findings), printable(verdict_text(verdict)), annotations)


def _error(message: str) -> Outcome:
    text = error_text(message)
    if not _is_on_github():
        return Outcome(True, text)
    from pytest_limits.pages.markdown import prose
    from pytest_limits.render import github

    github.append_to_step_summary(f"### Limits: the check could not run\n\n{prose(message)}\n\n")
    return Outcome(True, text, (github.annotation(message, title="Limits not checked"),))


def _project(config: pytest.Config) -> Project:
    if named := config.getini("limits_file"):
        return Project.at((config.inipath.parent if config.inipath else config.rootpath) / named)
    # The root directory comes second, since it moves with the tests that are selected.
    return Project.find(config.invocation_params.dir, config.rootpath)


def _is_on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"
