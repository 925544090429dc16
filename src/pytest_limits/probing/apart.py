"""Tell apart which limit each failing test notices, in as few runs of pytest as can be.

Most limits are read afresh on each call. Those are switched on and off between tests, all in one
process. The others are *lasting*: they are read once, as at import, so each try of them takes a
process of its own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from pytest_limits.phrases import distinct, grouped
from pytest_limits.probing.inside.job import Trial, without_parameters
from pytest_limits.probing.runner import Run, Runner
from pytest_limits.probing.together import BREAKS_AN_IMPORT, TROUBLES

# A test counts only if it passes this often with nothing loosened, and fails this often with one.
MIN_REPEATS = 3


class Apart:
    def __init__(self, runner: Runner, tests: Sequence[str]) -> None:
        self._runner = runner
        self.noticing: dict[str, list[str]] = defaultdict(list)
        """For each limit, the tests that fail with it alone."""
        self.set_aside: dict[str, str] = {}
        runner.stage = "nothing loosened"
        repeats = [Trial(test) for test in tests for _ in range(1, MIN_REPEATS)]
        control = runner.trials([], [*map(Trial, tests), *repeats])
        self.attempts = grouped((attempt.test, attempt) for attempt in control.attempts)
        self._lasting = set(control.reached_outside)
        self._steady: dict[str, set[str]] = {}
        """The tests that pass however often they run, each with the limits that it comes to."""
        for test, attempts in self.attempts.items():
            reached = {limit for attempt in attempts for limit in attempt.reached}
            if all(attempt.outcome == "passed" for attempt in attempts):
                self._steady[test] = set(attempts[-1].reached)
            self._lasting |= reached - set(attempts[-1].reached)
        self._fragile = self._passing_in_fresh_processes()
        """Those that pass only once in a process, since they leave something behind."""
        self.sound = [
            test for test in self.attempts if test in self._steady or test in self._fragile
        ]

    def _passing_in_fresh_processes(self) -> set[str]:
        tests = [test for test, own in self.attempts.items() if own[0].outcome == "passed"]
        tests = [test for test in tests if test not in self._steady]
        for _ in range(1, MIN_REPEATS):
            run = self._runner.trials([], list(map(Trial, tests)))
            tests = [attempt.test for attempt in run.with_outcome("passed")]
        return set(tests)

    def find_among(self, limits: Sequence[str]) -> None:
        """Which of the tests notice each of these."""
        self._switch([(test, limit) for test in self._steady for limit in limits])
        in_fragile = {limit for test in self._fragile for limit in self.attempts[test][0].reached}
        lasting = [limit for limit in limits if limit in self._lasting or limit in in_fragile]
        self._runner.stage = "telling apart"
        tests = self._failing(lasting, self.sound)
        guesses = self._guess(lasting, tests)
        for limit, likely in guesses.items():
            self._alone(limit, tests, likely)
        self._halve([limit for limit in lasting if limit not in guesses], tests)

    def confirm(self, recorded: Mapping[str, Collection[str]]) -> None:
        """Whether each limit's own tests notice it."""
        pairs = [
            (test, limit)
            for limit, own in recorded.items()
            for test in self.sound
            if test in own or without_parameters(test) in own
        ]
        self._switch(pairs)
        slow = (pair for pair in pairs if pair[1] in self._lasting or pair[0] in self._fragile)
        for limit, tests in grouped((limit, test) for test, limit in slow).items():
            self._alone(limit, tests, likely=())

    def _switch(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Try each test with each limit that it reads afresh. If it fails, try on and off again."""
        self._runner.stage = "one at a time"
        tried = [
            Trial(test, limit)
            for test, limit in pairs
            if limit in self._steady.get(test, ()) and limit not in self._lasting
        ]
        run = self._runner.trials([], tried)
        for attempt in run.with_outcome("stuck", "error"):
            self.set_aside[tried[attempt.trial].limit] = TROUBLES[attempt.outcome]
        failed = [tried[attempt.trial] for attempt in run.with_outcome("failed")]
        again = [[*[trial] * (MIN_REPEATS - 1), Trial(trial.test)] for trial in failed]
        run = self._runner.trials([], [trial for trials in again for trial in trials])
        outcomes = grouped((one.trial // MIN_REPEATS, one.outcome) for one in run.attempts)
        for index, (test, limit) in enumerate(failed):
            if outcomes[index] == [*["failed"] * (MIN_REPEATS - 1), "passed"]:
                self.noticing[limit].append(test)

    def _failing(self, limits: Sequence[str], tests: Sequence[str]) -> list[str]:
        """Those that do not pass with all of these loosened."""
        if not limits:
            return []
        passed = _passed(self._runner.trials(limits, list(map(Trial, tests))))
        return [test for test in tests if test not in passed]

    def _guess(self, limits: Sequence[str], tests: Sequence[str]) -> dict[str, list[str]]:
        """Most tests notice one limit. Run N loosens those whose index has bit N set.

        So the runs in which a test fails spell out the index of its limit, for all tests at once.
        """
        indexes = dict.fromkeys(tests, 0)
        for bit in range((len(limits) - 1).bit_length()):
            group = [limit for index, limit in enumerate(limits) if index >> bit & 1]
            for test in self._failing(group, tests):
                indexes[test] |= 1 << bit
        known = (test for test in tests if indexes[test] < len(limits))
        return grouped((limits[indexes[test]], test) for test in known)

    def _halve(self, limits: Sequence[str], tests: Sequence[str]) -> None:
        """Slower than a guess, but right for a test that notices several limits, or only a pair."""
        if len(limits) == 1:
            self._alone(limits[0], tests, likely=tests)
        elif failing := self._failing(limits, tests):
            self._halve(limits[: len(limits) // 2], failing)
            self._halve(limits[len(limits) // 2 :], failing)

    def _alone(self, limit: str, tests: Sequence[str], likely: Collection[str]) -> None:
        """Credit the tests that fail each time. The ``likely`` ones are repeated straight away."""
        owed = dict.fromkeys(tests, MIN_REPEATS)
        while owed:
            trials = [
                Trial(test)
                for test, count in owed.items()
                for _ in range(count if test in likely and test in self._steady else 1)
            ]
            run = self._runner.trials([limit], trials)
            for attempt in run.with_outcome("stuck", "error"):
                self.set_aside[limit] = TROUBLES[attempt.outcome]
            if not run.attempts:
                self.set_aside[limit] = BREAKS_AN_IMPORT
            outcomes = grouped((attempt.test, attempt.outcome) for attempt in run.attempts)
            failed = (test for test in owed if set(outcomes[test]) == {"failed"})
            left = {test: owed[test] - len(outcomes[test]) for test in failed}
            self.noticing[limit] = distinct(
                [*self.noticing[limit], *(t for t in left if not left[t])]
            )
            owed = {test: count for test, count in left.items() if count}
            likely = owed


def _passed(run: Run) -> set[str]:
    return {attempt.test for attempt in run.with_outcome("passed")}
