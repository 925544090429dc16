"""``probe``: which tests would notice if a limit stopped being enforced."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from pytest_limits.commands.saving import Edited
from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.phrases import distinct
from pytest_limits.probing.crediting import Credits
from pytest_limits.probing.expressions import CannotLoosen
from pytest_limits.probing.inside.job import Patch, is_among, without_parameters
from pytest_limits.probing.plan import Planner
from pytest_limits.probing.runner import Progress, Runner
from pytest_limits.probing.suite import Suite
from pytest_limits.probing.whole_suite import WholeSuite
from pytest_limits.resolve.limit import Limit, Limits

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
    if only_recorded and not limits:
        raise LimitsError("no limit here has a recorded test. `probe --write` records them.")
    if not any(map(is_wanted, survey.limits.sweep.files)):
        raise LimitsError(f"{survey.loaded.name} in {survey.project.folder} sweeps no such file.")
    patches, causes = _plan(survey, limits)
    to_confirm = {limit.address: limit.tested_by for limit in limits if limit.address not in causes}
    with TemporaryDirectory(prefix="limits-probe-", ignore_cleanup_errors=True) as scratch:
        runner = Runner(survey.project.folder, Path(scratch), patches, arguments, progress)
        credits = Credits(runner)
        if to_confirm and not only_recorded:
            ran = _search(WholeSuite(runner, list(to_confirm)), credits)
            # The search can pass a test by, as when loosening a second limit hides the first.
            to_confirm = {
                limit: [
                    test
                    for test in tests
                    if is_among(test, ran) and not is_among(test, credits.of(limit))
                ]
                for limit, tests in to_confirm.items()
            }
        credits.confirm(to_confirm)
    causes = runner.never_loosened() | credits.set_aside | causes
    results = []
    for limit in limits:
        address = limit.address
        result = Probed(limit, credits.of(address), causes.get(address, ""))
        lapsed = dict(_lapsed(result, to_confirm.get(address, ()), credits))
        results.append(result._replace(is_reached=address in runner.reached, lapsed=lapsed))
    return Probe(results, distinct(credits.unreliable))


def _search(suite: WholeSuite, credits: Credits) -> set[str]:
    """Gives the tests that the user's arguments select."""
    suite.run()
    credits.set_aside |= suite.set_aside
    credits.search(suite.limits, suite.failed)
    credits.unreliable += suite.broken
    suite.insist_that_one_passes(credits.unreliable)
    return suite.ran


def _plan(survey: Survey, limits: Sequence[Limit]) -> tuple[list[Patch], dict[str, str]]:
    """The patches, and why each limit that has none cannot be loosened."""
    planner, patches, causes = Planner(survey.project, survey.limits), list[Patch](), {}
    for limit in limits:
        try:
            patches += planner.patches_for(limit)
        except CannotLoosen as cause:
            causes[limit.address] = str(cause)
    return patches, causes


def _lapsed(result: Probed, tried: Collection[str], credits: Credits) -> Iterator[tuple[str, str]]:
    """A recorded test that the user's arguments left out has not lapsed."""
    for test in result.limit.tested_by:
        if is_among(test, credits.unreliable):
            yield test, "no longer passes"
        elif is_among(test, result.tests):
            continue
        elif test in credits.missing:
            yield test, "is gone, or cannot be collected"
        elif result.verdict == "skipped":
            yield test, f"cannot be confirmed, since {result.cause}"
        elif test in tried:
            yield test, "is skipped" if is_among(test, credits.skipped) else "no longer notices"


def record(survey: Survey, results: Sequence[Probed]) -> Edited:
    """Those that are recorded and still notice stay. The last one is for a person to drop."""
    draft, changes = Draft(survey.loaded), []
    suite = Suite(survey.project, survey.limits.sweep.listing.tree)
    for result in results:
        address, old = result.limit.address, survey.limits.at(result.limit.address).tested_by
        kept = [test for test in old if test not in result.lapsed]
        tests = list(filter(suite.has, distinct([*kept, *map(without_parameters, result.tests)])))
        tests = tests[: max(MAX_TESTS_RECORDED, len(kept))]
        if tests and tests != old and draft.has(address):
            draft.set(address, "tested_by", tests)
            changes.append(Change("changed", address, f"tested by {', '.join(tests)}"))
    return Edited(survey.with_inventory(draft.finish()), changes)


def after_recording(found: Probe, limits: Limits) -> Probe:
    """A test that has given way to another has not lapsed."""
    results = []
    for result in found.results:
        tests = limits.at(result.limit.address).tested_by
        lapsed = {test: how for test, how in result.lapsed.items() if test in tests}
        results.append(result._replace(lapsed=lapsed))
    return found._replace(results=results)
