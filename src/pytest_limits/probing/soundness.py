"""Run tests with nothing loosened, to learn which can be trusted and how they meet each limit."""

from collections.abc import Sequence

from pytest_limits.phrases import distinct, grouped
from pytest_limits.probing.inside.job import Trial, is_among
from pytest_limits.probing.runner import Runner

# A test counts only if it passes this often with nothing loosened, and fails this often with one.
MIN_REPEATS = 3


class Soundness:
    def __init__(self, runner: Runner, wanted: Sequence[str]) -> None:
        runner.stage = "nothing loosened"
        control = runner.trials([], [Trial(test) for test in wanted for _ in range(MIN_REPEATS)])
        attempts = sorted(control.attempts, key=lambda attempt: attempt.trial)
        self._attempts = grouped((attempt.test, attempt) for attempt in attempts)
        self._kept = set(control.reached_outside)
        """The limits that are not read each time that a test runs."""
        self._steady = set[str]()
        fragile = []  # These pass only once in a process, since they leave something behind.
        for test, attempts in self._attempts.items():
            reached = {limit for attempt in attempts for limit in attempt.reached}
            if all(attempt.outcome == "passed" for attempt in attempts):
                self._steady.add(test)
            elif attempts[0].outcome == "passed":
                fragile.append(test)
            self._kept |= reached - set(attempts[-1].reached)
        for _ in range(1, MIN_REPEATS):
            passing = runner.passing([], fragile)
            fragile = [test for test in fragile if test in passing]
        self.tests = [test for test in self._attempts if test in self._steady or test in fragile]
        """Those that pass each time."""
        self.skipped = distinct(attempt.test for attempt in control.with_outcome("skipped"))
        self.missing = [one for one in wanted if not is_among(one, self._attempts)]
        self.unreliable = [one for one in self._attempts if one not in (*self.tests, *self.skipped)]

    def can_repeat(self, test: str) -> bool:
        return test in self._steady

    def reads_afresh(self, test: str, limit: str) -> bool:
        """Whether the limit can be loosened for this test while the process runs."""
        is_read = self.can_repeat(test) and limit in self._attempts[test][-1].reached
        return is_read and limit not in self._kept

    def needs_a_process(self, test: str, limit: str) -> bool:
        """What was read and kept, as in an import or a cache, may serve any test."""
        is_fragile = not self.can_repeat(test) and limit in self._attempts[test][0].reached
        return is_fragile or limit in self._kept
