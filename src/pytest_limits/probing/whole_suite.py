"""Run the whole suite once, with every limit loosened. Set aside each that gets in its way."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from pytest_limits.phrases import distinct
from pytest_limits.probing.inside.job import Trial
from pytest_limits.probing.runner import Attempt, Run, Runner

BREAKS_AN_IMPORT = "loosening it breaks an import"


def trouble_in(attempt: Attempt) -> str:
    if attempt.outcome == "stuck":
        return f"loosening it makes {attempt.test} hang or crash"
    return f"loosening it breaks a fixture, an import or some arithmetic in {attempt.test}"


class WholeSuite:
    def __init__(self, runner: Runner, limits: Sequence[str]) -> None:
        self._runner, self.limits = runner, list(limits)
        self.set_aside: dict[str, str] = {}
        """Each with its cause."""
        self.failed: list[str] = []
        self.broken: list[str] = []
        """The tests that hang or cannot be set up, even with nothing loosened."""
        self.ran: set[str] = set()
        self._last = Run()
        self._skipped: set[str] = set()

    def run(self) -> None:
        is_complete = False
        while not is_complete:
            self._runner.stage = "all loosened"
            run = self._last = self._runner.suite(self.limits, self.ran)
            self._runner.stage = "setting aside"
            if run.total is None or (run.uncollected and run.uncollected - self._uncollected):
                self._settle_imports(run)
                continue
            has_more = run.was_stopped or len(run.attempts) < run.total
            if has_more and not run.attempts:
                raise run.error("The tests could not be run.")
            self.failed += (attempt.test for attempt in run.with_outcome("failed"))
            self.ran |= {one.test for one in run.with_outcome("passed", "failed", "skipped")}
            self._skipped |= {one.test for one in run.with_outcome("skipped")}
            is_complete = self._settle(run.with_outcome("stuck", "error")) and not has_more

    def insist_that_one_passes(self, unreliable: Collection[str]) -> None:
        """Or every limit would be called unnoticed, when it is the database that is down."""
        if not self.ran - self._skipped - set(unreliable):
            raise self._last.error("No test passes." if self.ran else "No test was run.")

    def _settle_imports(self, run: Run) -> None:
        """With no limit to blame, collecting may only be slower than the runner knew."""
        patience = self._runner.patience
        is_blamed = self._blame([], self._breaks_an_import, BREAKS_AN_IMPORT)
        if not is_blamed and not (run.was_stopped and self._runner.patience > patience):
            raise run.error("The tests could not be collected.")

    @cached_property
    def _uncollected(self) -> set[str]:
        """What pytest cannot collect even with nothing loosened."""
        if (run := self._runner.collect([])).total is None:
            raise run.error("The tests cannot be collected, even with nothing loosened.")
        return run.uncollected

    def _breaks_an_import(self, limits: Sequence[str]) -> bool:
        uncollected = self._uncollected
        run = self._runner.collect(limits)
        return run.total is None or bool(run.uncollected - uncollected)

    def _settle(self, troubled: list[Attempt]) -> bool:
        """False if a limit was to blame, so that these tests have to be run again without it."""
        unloosened = self._runner.trials([], [Trial(attempt.test) for attempt in troubled])
        sound = [troubled[attempt.trial] for attempt in unloosened.with_outcome("passed")]
        self.broken += (attempt.test for attempt in troubled if attempt not in sound)
        self.ran |= set(self.broken)
        if not sound:
            return True
        first = sound[0]

        def troubles(limits: Sequence[str]) -> bool:
            run = self._runner.trials(limits, [Trial(first.test)])
            return not run.attempts or bool(run.with_outcome("stuck", "error"))

        # The last limit that a test came to is the likeliest.
        if self._blame(distinct(first.reached[::-1]), troubles, trouble_in(first)):
            return False
        self.failed += (attempt.test for attempt in sound)
        self.ran |= set(self.failed)
        return True

    def _blame(
        self, likeliest: list[str], is_bad: Callable[[Sequence[str]], bool], cause: str
    ) -> bool:
        """Set aside the first limit with which those before it are bad. False if there is none."""
        suspects = [limit for limit in likeliest if limit in self.limits]
        for group in filter(None, [suspects[:1], suspects if suspects[1:] else [], self.limits]):
            if is_bad(group):
                sizes = range(1, len(group))
                culprit = group[bisect_left(sizes, True, key=lambda size: is_bad(group[:size]))]
                self.limits.remove(culprit)
                self.set_aside[culprit] = cause
                return True
        return False
