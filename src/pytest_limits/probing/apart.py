"""Tell apart which limit each failing test notices, in as few runs of pytest as can be.

Most limits are read afresh on each call. Those are switched on and off between tests, all in one
process. The others are *lasting*: they are read once, as at import, so each try of them takes a
process of its own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import ceil

from pytest_limits.phrases import distinct, grouped
from pytest_limits.probing.inside.job import Trial, is_one_of
from pytest_limits.probing.runner import Runner
from pytest_limits.probing.soundness import MIN_REPEATS, Soundness
from pytest_limits.probing.together import BREAKS_AN_IMPORT, TROUBLES

# One limit may fail half the suite. Once a batch shows that, the other tests need not.
MAX_TESTS_IN_A_BATCH = 60


class Apart:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.noticing: dict[str, list[str]] = defaultdict(list)
        """For each limit, the tests that fail with it alone."""
        self.set_aside: dict[str, str] = {}
        self.unreliable: list[str] = []
        """The tests that fail with nothing loosened, always or now and then."""

    def search(self, limits: Sequence[str], tests: Sequence[str]) -> None:
        """Which of these tests notice which limits."""
        if len(tests) > MAX_TESTS_IN_A_BATCH:
            self._runner.stage = "nothing loosened"
            passing = self._runner.passing([], tests)
            self.unreliable += (test for test in tests if test not in passing)
            tests = [test for test in tests if test in passing]
        while tests:
            batch = tests[:: ceil(len(tests) / MAX_TESTS_IN_A_BATCH)]
            self._search_batch(limits, self._sound(batch))
            limits = [one for one in limits if not (self.noticing[one] or one in self.set_aside)]
            tests = self._failing(limits, [test for test in tests if test not in batch])

    def confirm(self, recorded: Mapping[str, Collection[str]]) -> None:
        """Whether each limit's own tests notice it."""
        sound = self._sound(distinct(test for own in recorded.values() for test in own))
        own = {
            limit: [test for test in sound.tests if is_one_of(test, tests)]
            for limit, tests in recorded.items()
        }
        self._switch(sound, ((test, limit) for limit in own for test in own[limit]))
        for limit, tests in own.items():
            slow = [test for test in tests if sound.needs_a_process(test, limit)]
            self._alone(sound, limit, slow)

    def _sound(self, tests: Sequence[str]) -> Soundness:
        sound = Soundness(self._runner, tests)
        self.unreliable += sound.unreliable
        return sound

    def _search_batch(self, limits: Sequence[str], sound: Soundness) -> None:
        self._switch(sound, ((test, limit) for test in sound.tests for limit in limits))
        self._runner.stage = "telling apart"
        suspects = {
            test: {limit for limit in limits if sound.needs_a_process(test, limit)}
            for test in sound.tests
        }

        def left_of(group: Sequence[str]) -> list[str]:
            return [limit for limit in group if any(limit in own for own in suspects.values())]

        def clear(group: Sequence[str]) -> None:
            """A test that passes with these loosened notices none of them."""
            tests = [test for test, own in suspects.items() if not own.isdisjoint(group)]
            for test in set(tests) - set(self._failing(group, tests)):
                suspects[test] -= set(group)

        def try_alone(limit: str) -> None:
            self._alone(sound, limit, [test for test, own in suspects.items() if limit in own])
            for own in suspects.values():
                own.discard(limit)

        def halve(group: Sequence[str]) -> None:
            if len(group) > 1:
                clear(group)
            if len(group := left_of(group)) == 1:
                try_alone(group[0])
            elif group:
                halve(group[: len(group) // 2])
                halve(left_of(group[len(group) // 2 :]))

        clear(left_of(limits))
        lasting = left_of(limits)
        # Most tests notice one limit. Run N loosens those whose index has bit N set, so that the
        # runs in which a test fails spell out its limit: the last one that it still suspects.
        for bit in range((len(lasting) - 1).bit_length() if lasting else 0):
            clear([limit for index, limit in enumerate(lasting) if index >> bit & 1])
        for limit in distinct(max(own, key=lasting.index) for own in suspects.values() if own):
            try_alone(limit)
        halve(left_of(lasting))  # For a test that notices several.

    def _switch(self, sound: Soundness, pairs: Iterable[tuple[str, str]]) -> None:
        """Try each test with each limit that it reads afresh. If it fails, try on and off again."""
        self._runner.stage = "one at a time"
        tried = [Trial(test, limit) for test, limit in pairs if sound.reads_afresh(test, limit)]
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
        passing = self._runner.passing(limits, tests) if limits else tests
        return [test for test in tests if test not in passing]

    def _alone(self, sound: Soundness, limit: str, tests: Sequence[str]) -> None:
        """Credit the tests that fail each time, in processes with only this limit loosened."""
        owed = dict.fromkeys(tests, MIN_REPEATS)
        while owed:
            counts = {test: owed[test] if sound.can_repeat(test) else 1 for test in owed}
            trials = [Trial(test) for test in owed for _ in range(counts[test])]
            run = self._runner.trials([limit], trials)
            for attempt in run.with_outcome("stuck", "error"):
                self.set_aside[limit] = TROUBLES[attempt.outcome]
            if not run.attempts:
                self.set_aside[limit] = BREAKS_AN_IMPORT
            outcomes = grouped((attempt.test, attempt.outcome) for attempt in run.attempts)
            failed = [test for test in owed if set(outcomes[test]) == {"failed"}]
            left = {test: owed[test] - len(outcomes[test]) for test in failed}
            self.noticing[limit] += (test for test in failed if not left[test])
            owed = {test: count for test, count in left.items() if count}
