"""Credit each limit with the tests that fail when it alone is loosened.

Most limits are read afresh on each call. Those are switched on and off between tests, all in one
process. The others are read once and kept, as at import, so each try of them takes a process.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from math import ceil

from pytest_limits.phrases import distinct, grouped
from pytest_limits.probing.inside.job import Trial, is_one_of
from pytest_limits.probing.runner import Run, Runner
from pytest_limits.probing.soundness import MIN_REPEATS, Soundness
from pytest_limits.probing.suspects import Suspects
from pytest_limits.probing.whole_suite import BREAKS_AN_IMPORT, trouble_in

# One limit may fail half the suite. Once a batch shows that, the other tests need not.
MAX_TESTS_IN_A_BATCH = 60


class Credits:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._noticing: dict[str, list[str]] = defaultdict(list)
        self.set_aside: dict[str, str] = {}
        self.unreliable: list[str] = []
        """The tests that fail with nothing loosened, always or now and then."""
        self.skipped: list[str] = []
        self.missing: list[str] = []

    def of(self, limit: str) -> list[str]:
        """The first few reach different uses of the limit, so that recording them covers each."""
        uses = self._runner.uses_reached
        alike = grouped((frozenset(uses[test, limit]), test) for test in self._noticing[limit])
        return distinct(filter(None, chain.from_iterable(zip_longest(*alike.values()))))

    def search(self, limits: Sequence[str], tests: Sequence[str]) -> None:
        """Which of these tests notice which limits."""
        if len(tests) > MAX_TESTS_IN_A_BATCH:
            self._runner.stage = "nothing loosened"
            passing = self._runner.passing([], tests)
            self.unreliable += (test for test in tests if test not in passing)
            tests = [test for test in tests if test in passing]
        while tests:
            batch = tests[:: ceil(len(tests) / MAX_TESTS_IN_A_BATCH)]
            sound = self._sound(batch)
            self._try_in_one_process(sound, ((test, one) for test in sound.tests for one in limits))
            kept = {
                test: [limit for limit in limits if sound.needs_a_process(test, limit)]
                for test in sound.tests
            }
            self._runner.stage = "telling apart"
            for limit, suspecting in Suspects(kept, self._failing).remaining():
                self._noticing[limit] += self._failing_alone(sound, limit, suspecting)
            limits = [one for one in limits if not (self._noticing[one] or one in self.set_aside)]
            tests = self._failing(limits, [test for test in tests if test not in batch])

    def confirm(self, recorded: Mapping[str, Collection[str]]) -> None:
        """Whether each limit's own tests notice it."""
        sound = self._sound(distinct(test for own in recorded.values() for test in own))
        own = {
            limit: [test for test in sound.tests if is_one_of(test, tests)]
            for limit, tests in recorded.items()
        }
        self._try_in_one_process(sound, ((test, limit) for limit in own for test in own[limit]))
        for limit, tests in own.items():
            # The rest get a process with nothing else in it, before any is said to have lapsed.
            tests = [test for test in tests if test not in self._noticing[limit]]
            failing = [] if limit in self.set_aside else self._failing_alone(sound, limit, tests)
            # One may have failed only for want of some other limit's test.
            passing = failing if tests == sound.tests else self._runner.passing([], failing)
            self._noticing[limit] += (test for test in failing if test in passing)

    def _sound(self, tests: Sequence[str]) -> Soundness:
        sound = Soundness(self._runner, tests)
        self.unreliable += sound.unreliable
        self.skipped += sound.skipped
        self.missing += sound.missing
        return sound

    def _try_in_one_process(self, sound: Soundness, pairs: Iterable[tuple[str, str]]) -> None:
        """Try each test with each limit that it reads afresh. If it fails, try on and off again."""
        self._runner.stage = "one at a time"
        tried = [Trial(test, limit) for test, limit in pairs if sound.reads_afresh(test, limit)]
        run = self._runner.trials([], tried)
        for attempt in run.with_outcome("stuck", "error"):
            self.set_aside[tried[attempt.trial].limit] = trouble_in(attempt)
        failed = sorted(attempt.trial for attempt in run.with_outcome("failed"))
        again = ([*[tried[at]] * (MIN_REPEATS - 1), Trial(tried[at].test)] for at in failed)
        run = self._runner.trials([], list(chain.from_iterable(again)))
        outcomes = grouped((one.trial // MIN_REPEATS, one.outcome) for one in run.attempts)
        for index, at in enumerate(failed):
            if outcomes[index] == [*["failed"] * (MIN_REPEATS - 1), "passed"]:
                self._noticing[tried[at].limit].append(tried[at].test)

    def _failing(self, limits: Sequence[str], tests: Sequence[str]) -> list[str]:
        """Those that do not pass with all of these loosened."""
        passing = self._runner.passing(limits, tests) if limits else tests
        return [test for test in tests if test not in passing]

    def _failing_alone(self, sound: Soundness, limit: str, tests: Sequence[str]) -> list[str]:
        """Those that fail each time, in processes with only this limit loosened."""
        failures = dict.fromkeys(tests, 0)
        while owed := [test for test, count in failures.items() if count < MIN_REPEATS]:
            times = {test: MIN_REPEATS if sound.can_repeat(test) else 1 for test in owed}
            run = self._runner.trials([limit], [Trial(t) for t in owed for _ in range(times[t])])
            for attempt in run.with_outcome("stuck", "error"):
                self.set_aside[limit] = trouble_in(attempt)
            if not run.attempts:
                self.set_aside[limit] = BREAKS_AN_IMPORT
            for test in owed:
                failures[test] += times[test]
                if not _only_fails(test, run):
                    del failures[test]
        if len(failures) < 2:  # NOT_A_LIMIT: a test alone has no neighbour
            return list(failures)
        # A test that fails may leave things so that the next one fails too.
        run = self._runner.trials([limit], list(map(Trial, failures)), in_order=True)
        return [test for test in failures if _only_fails(test, run)]


def _only_fails(test: str, run: Run) -> bool:
    return {attempt.outcome for attempt in run.attempts if attempt.test == test} == {"failed"}
