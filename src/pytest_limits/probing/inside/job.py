"""What the probe asks of one run of pytest, and what that run reports back."""

import json
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

VARIABLE = "PYTEST_LIMITS_JOB"
PLUGIN = f"{__package__}.plugin"
STARTUP = str(Path(__file__).with_name("startup"))

# An error is outside the test's own code, as in a fixture. A stuck test hung, or killed pytest.
TestOutcome = Literal["passed", "failed", "skipped", "error", "stuck"]


class Stretch(NamedTuple):
    """How a value is made looser."""

    factor: int
    """Zero takes a floor away."""
    zero_becomes: int = 0
    short_wait: float = 0
    """For a wait, in its own unit: one that is this short grows by no more than this."""


class Patch(NamedTuple):
    """One expression, whose value is stretched while its limit is loosened."""

    limit: str
    path: str
    position: tuple[int, int, int, int]
    """Its lines and columns, as ``ast`` gives them."""
    stretch: Stretch


class Trial(NamedTuple):
    test: str
    """Without its parameters, it stands for each of its cases."""
    limit: str = ""
    """One that is loosened while this test runs, and at no other time."""


class Job(NamedTuple):
    folder: str
    """Where paths and the names of tests start."""
    events: str
    """The file to report to, with a line of JSON for each event."""
    patches: list[Patch]
    loosened: list[str]
    """The limits that are loosened from start to end."""
    trials: list[Trial] | None
    """None runs the suite as the user's arguments select it. No trials only collects that."""
    finished: list[str]
    """The tests to leave out of the suite."""
    in_order: bool = False
    """Otherwise the trials of a module or a class run from its last test to its first. So one
    that needs what an earlier test leaves behind fails from the start, and is not credited."""

    @classmethod
    def load(cls, file: str) -> Self:
        job = cls(*json.loads(Path(file).read_bytes()))
        patches = [
            Patch(limit, path, tuple(position), Stretch(*stretch))  # type: ignore[arg-type]
            for limit, path, position, stretch in job.patches
        ]
        return job._replace(
            patches=patches, trials=job.trials and [Trial(*row) for row in job.trials]
        )

    def reporter(self) -> "Reporter":
        return Reporter(os.open(self.events, os.O_WRONLY | os.O_APPEND))


class Reporter:
    """It holds on to what it needs, since tests mock files, JSON and the process's id."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._process = descriptor, os.getpid()
        self._write, self._encode = os.write, json.JSONEncoder().encode

    def __call__(self, *event: Any) -> None:
        self._write(self._descriptor, self._encode([self._process, *event]).encode() + b"\n")


def without_parameters(test: str) -> str:
    path, _, name = test.partition("::")
    return f"{path}::{name.partition('[')[0]}"


def is_one_of(test: str, names: Collection[str]) -> bool:
    """A name without parameters stands for each of its cases."""
    return test in names or without_parameters(test) in names


def is_among(name: str, tests: Iterable[str]) -> bool:
    """Whether one of the tests is this one, or a case of it."""
    return any(is_one_of(test, [name]) for test in tests)
