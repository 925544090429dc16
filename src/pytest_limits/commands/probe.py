"""``probe``: which tests would notice if a limit stopped being enforced."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from pytest_limits.commands.saving import Edited
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.phrases import distinct
from pytest_limits.probing.apart import Apart
from pytest_limits.probing.expressions import CannotLoosen
from pytest_limits.probing.inside.job import Patch, is_one_of, without_parameters
from pytest_limits.probing.plan import Planner
from pytest_limits.probing.runner import Progress, Runner
from pytest_limits.probing.suite import Suite
from pytest_limits.probing.together import Together
from pytest_limits.resolve.limit import Limit

MAX_TESTS_RECORDED = 3


class Probed(NamedTuple):
    limit: Limit
    tests: Sequence[str] = ()
    """Those that notice it."""
    cause: str = ""
    """Why it was skipped."""
    is_reached: bool = False
    lapsed: Mapping[str, str] = {}
    """Each recorded test that has let it down, with how."""

    @property
    def verdict(self) -> Literal["noticed", "unnoticed", "skipped"]:
        return "noticed" if self.tests else "skipped" if self.cause else "unnoticed"


class Probe(NamedTuple):
    results: Sequence[Probed]
    unreliable: Sequence[str] = ()
    """The tests that fail with nothing loosened, always or now and then."""


def probe(
    survey: Survey,
    is_wanted: Callable[[str], bool],
    arguments: Sequence[str],
    progress: Progress,
    *,
    only_recorded: bool,
) -> Probe:
    limits = [
        limit
        for limit in survey.limits.by_address.values()
        if limit.tested_by or (limit.sites and not (only_recorded or limit.is_use))
        if is_wanted(limit.address.partition(":")[0])
    ]
    patches, causes = _plan(survey, limits)
    recorded = {limit.address: limit.tested_by for limit in limits if limit.address not in causes}
    ran = distinct(test for own in recorded.values() for test in own)
    with _runner(survey, patches, arguments, progress) as runner:
        apart = Apart(runner)
        if recorded and not only_recorded:
            together = Together(runner, list(recorded))
            together.run()
            apart.search(together.limits, together.failed)
            apart.unreliable += together.broken
            together.insist_that_one_passes(apart.unreliable)
            ran = [test for test in ran if _is_in(test, together.ran)]
            causes |= together.set_aside
        # The search can pass a test by, as when loosening a second limit hides the first.
        apart.confirm(
            {
                limit: [one for one in own if one in ran and not _is_in(one, apart.noticing[limit])]
                for limit, own in recorded.items()
            }
        )
    causes |= apart.set_aside
    for patch in patches:
        is_inert = patch.limit in runner.reached - runner.moved and not only_recorded
        inert = "its value is no amount when the tests run" if is_inert else ""
        untouched = "" if patch.limit in runner.reached else runner.untouched.get(patch.path)
        if cause := untouched or inert:
            causes.setdefault(patch.limit, cause)
    unreliable = distinct(apart.unreliable)
    results = []
    for limit in limits:
        address = limit.address
        result = Probed(limit, apart.noticing[address], causes.get(address, ""))
        result = result._replace(is_reached=address in runner.reached)
        results.append(result._replace(lapsed=dict(_lapsed(result, ran, unreliable))))
    return Probe(results, unreliable)


def _plan(survey: Survey, limits: Sequence[Limit]) -> tuple[list[Patch], dict[str, str]]:
    """The patches, and why each limit that has none cannot be loosened."""
    planner, patches, causes = Planner(survey.project, survey.limits), list[Patch](), {}
    for limit in limits:
        try:
            patches += planner.patches_for(limit)
        except CannotLoosen as cause:
            causes[limit.address] = str(cause)
    return patches, causes


@contextmanager
def _runner(
    survey: Survey, patches: list[Patch], arguments: Sequence[str], progress: Progress
) -> Iterator[Runner]:
    with TemporaryDirectory(prefix="limits-probe-", ignore_cleanup_errors=True) as scratch:
        yield Runner(survey.project.folder, Path(scratch), patches, arguments, progress)


def _is_in(recorded: str, tests: Collection[str]) -> bool:
    """A recorded test stands for each of its cases."""
    return any(is_one_of(test, [recorded]) for test in tests)


def _lapsed(
    result: Probed, ran: Sequence[str], unreliable: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """A recorded test that the user's arguments left out has not lapsed."""
    for test in result.limit.tested_by:
        if _is_in(test, unreliable) and not _is_in(test, result.tests):
            yield test, "no longer passes"
        elif result.verdict == "skipped":
            yield test, f"cannot be confirmed, since {result.cause}"
        elif _is_in(test, ran) and not _is_in(test, result.tests):
            yield test, "no longer notices"


def record(survey: Survey, results: Sequence[Probed]) -> Edited:
    """Those that are recorded and still notice stay. The last one is for a person to drop."""
    draft, changes = Draft(survey.loaded), []
    suite = Suite(survey.project, survey.limits.sweep.listing.tree)
    for result in results:
        address, old = result.limit.address, survey.limits.at(result.limit.address).tested_by
        kept = [test for test in old if test not in result.lapsed]
        # A test of one limit fails with few others, so it says more than one that checks all.
        found = sorted(result.tests, key=lambda test: sum(test in one.tests for one in results))
        tests = [
            test for test in distinct([*kept, *map(without_parameters, found)]) if suite.has(test)
        ]
        tests = tests[: max(MAX_TESTS_RECORDED, len(kept))]
        if tests and tests != old and draft.has(address):
            draft.set(address, "tested_by", tests)
            changes.append(Change("changed", address, f"tested by {', '.join(tests)}"))
    return Edited(survey.with_inventory(draft.finish()), changes)
