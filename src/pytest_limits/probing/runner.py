"""Run pytest in a process of its own, listen to what it reports, and stop it if it hangs."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from pytest_limits.errors import LimitsError
from pytest_limits.probing.inside.job import (
    PLUGIN,
    STARTUP,
    VARIABLE,
    Job,
    Patch,
    TestOutcome,
    Trial,
)

HANG_AFTER_S = 15
# Beyond that, a step may take this many times as long as the slowest did with nothing loosened.
MAX_SLOWDOWN = 3
# With nothing loosened, nothing shows how long a step should take.
UNLOOSENED_HANG_AFTER_S = 300
MAX_LINES_OF_PYTEST = 25
_POLL_S = 0.02

Progress = Callable[[str, int, int], None]
"""What is being done, how many tests of it are done, and how many there are."""


@dataclass
class Attempt:
    """One test, run once."""

    test: str
    trial: int
    outcome: TestOutcome = "stuck"
    reached: list[str] = field(default_factory=list)
    """The limits that it came to, in that order."""


@dataclass
class Run:
    attempts: list[Attempt] = field(default_factory=list)
    reached_outside: set[str] = field(default_factory=set)
    """The limits that were come to while no test ran, as they are in an import."""
    uncollected: set[str] = field(default_factory=set)
    total: int | None = None
    """How many tests it was to run. None if it ended before it knew."""
    was_stopped: bool = False
    output: str = ""

    def with_outcome(self, *outcomes: TestOutcome) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.outcome in outcomes]

    def error(self, problem: str) -> LimitsError:
        ending = self.output.strip().splitlines()[-MAX_LINES_OF_PYTEST:]
        return LimitsError("\n".join([f"{problem} pytest said:", *ending]))


class Runner:
    def __init__(
        self,
        folder: Path,
        scratch: Path,
        patches: list[Patch],
        arguments: Sequence[str],
        progress: Progress,
    ) -> None:
        """All that pytest would keep between runs goes to ``scratch``."""
        self._scratch, self._arguments, self._progress = scratch, arguments, progress
        self._job = Job(str(folder), str(scratch / "events"), patches, [], None, [])
        self._slowest = 0.0
        self.stage = ""
        self.reached: set[str] = set()
        self.uses_reached: dict[tuple[str, str], set[int]] = defaultdict(set)
        """For a test and a limit, the indexes of the patches."""
        self._amounts, self._inert = set[str](), set[str]()
        """The limits that were met as an amount, and those met as something else, such as None."""
        self._untouched: dict[str, str] = {}
        """The files that could not be rewritten, each with the cause."""

    @property
    def patience(self) -> float:
        """How long a step may take before it counts as a hang. Unloosened runs teach it."""
        return HANG_AFTER_S + MAX_SLOWDOWN * self._slowest

    def never_loosened(self) -> dict[str, str]:
        """The limits that turned out to be beyond reach, each with the cause."""
        causes = dict.fromkeys(self._inert - self._amounts, "its value is no amount in the tests")
        for patch in self._job.patches:
            if patch.limit not in self.reached and patch.path in self._untouched:
                causes[patch.limit] = self._untouched[patch.path]
        return causes

    def suite(self, loosened: Collection[str], finished: Collection[str]) -> Run:
        return self._run(self._job._replace(loosened=[*loosened], finished=[*finished]))

    def collect(self, loosened: Collection[str]) -> Run:
        return self._run(self._job._replace(loosened=[*loosened], trials=[]))

    def trials(
        self, loosened: Collection[str], trials: Sequence[Trial], *, in_order: bool = False
    ) -> Run:
        """After a trial that gets stuck, the others go on in a new process, without its repeats."""
        whole, waiting = Run(), list(range(len(trials)))
        job = self._job._replace(loosened=[*loosened], in_order=in_order)
        while waiting:
            run = self._run(job._replace(trials=[trials[at] for at in waiting]))
            for attempt in run.attempts:
                attempt.trial = waiting[attempt.trial]
            whole.attempts += run.attempts
            whole.reached_outside |= run.reached_outside
            stuck = {trials[attempt.trial] for attempt in run.with_outcome("stuck")}
            begun = {attempt.trial for attempt in run.attempts}
            waiting = [at for at in waiting if stuck and not (at in begun or trials[at] in stuck)]
        return whole

    def passing(self, loosened: Collection[str], tests: Sequence[str]) -> set[str]:
        run = self.trials(loosened, list(map(Trial, tests)))
        return {attempt.test for attempt in run.with_outcome("passed")}

    def _run(self, job: Job) -> Run:
        events, output = Path(job.events), self._scratch / "output"
        events.write_bytes(b"")
        (self._scratch / "job").write_text(json.dumps(job))
        is_loosened = bool(job.loosened) or any(trial.limit for trial in job.trials or ())
        with events.open("rb") as reader, output.open("wb") as log, self._start(log) as process:
            try:
                run = self._listen(process, reader, len(job.trials or ()), is_loosened=is_loosened)
            finally:
                _kill(process)
        run.output = output.read_text(errors="replace")
        return run

    def _start(self, log: BinaryIO) -> subprocess.Popen[bytes]:
        # pytest's rewriting of asserts would load a plugin's own modules past our loader.
        own = ["-p", PLUGIN, "--assert=plain", "--tb=line"]
        own += ["-o", f"cache_dir={self._scratch}/cache", f"--basetemp={self._scratch}/tests"]
        variables = {
            VARIABLE: str(self._scratch / "job"),
            "PYTHONPATH": os.pathsep.join(filter(None, [STARTUP, os.environ.get("PYTHONPATH")])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "HYPOTHESIS_STORAGE_DIRECTORY": str(self._scratch / "hypothesis"),
        }
        return subprocess.Popen(
            [sys.executable, "-m", "pytest", *own, *self._arguments],
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def _listen(
        self, process: subprocess.Popen[bytes], reader: BinaryIO, trials: int, *, is_loosened: bool
    ) -> Run:
        """Under xdist several processes report, each of the test that it is in."""
        run, running, started = Run(), dict[int, Attempt](), dict[int, float]()
        last_step, longest, is_over = time.monotonic(), 0.0, False
        while not is_over:
            time.sleep(_POLL_S)
            is_over, now = process.poll() is not None, time.monotonic()
            for worker, kind, *details in _events(reader):
                self._note(run, running.get(worker), kind, details)
                if kind == "started":
                    running[worker], started[worker] = run.attempts[-1], now
                elif kind == "ended":
                    del running[worker], started[worker]
                last_step = last_step if kind in ("reached", "stretched") else now
            self._progress(self.stage, len(run.attempts), trials or run.total or 0)
            waited = now - min(started.values(), default=last_step)
            longest = max(longest, waited)
            if waited > (self.patience if is_loosened else UNLOOSENED_HANG_AFTER_S):
                # What the other workers were in the middle of is as if it had not begun.
                slowest = min(started, key=started.__getitem__, default=None)
                for worker in running.keys() - {slowest}:
                    run.attempts.remove(running[worker])
                is_over = run.was_stopped = True
        if not (is_loosened or run.was_stopped):
            self._slowest = max(self._slowest, longest)
        return run

    def _note(self, run: Run, current: Attempt | None, kind: str, details: list[Any]) -> None:
        match kind, details:
            case "started", [test, trial]:
                run.attempts.append(Attempt(test, trial))
            case "ended", [outcome] if current:
                current.outcome = outcome
            case "reached", [limit, patch]:
                self.reached.add(limit)
                self.uses_reached[current.test if current else "", limit].add(patch)
                (current.reached.append if current else run.reached_outside.add)(limit)
            case "stretched", [limit, is_amount]:
                (self._amounts if is_amount else self._inert).add(limit)
            case "untouched", [path, cause]:
                self._untouched[path] = cause
            case "uncollected", [node]:
                run.uncollected.add(node)
            case "collected", [total]:
                run.total = total


def _events(reader: BinaryIO) -> Iterator[list[Any]]:
    """A line that is only half written is left for the next time."""
    while (line := reader.readline()).endswith(b"\n"):
        yield json.loads(line)
    reader.seek(-len(line), os.SEEK_CUR)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With xdist's workers, and whatever else the tests have started."""
    with suppress(AttributeError, OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
