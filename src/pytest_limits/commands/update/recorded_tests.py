"""Keep ``tested_by`` in line: a test is followed to another file, and dropped once it is gone."""

from collections.abc import Iterator

from pytest_limits.commands.update.step import Step
from pytest_limits.inventory.draft import Change
from pytest_limits.phrases import distinct


def update_recorded_tests(step: Step) -> Iterator[Change]:
    """The last test of a limit waits for a person, as any loss of protection does."""
    for address, tests in step.tests_now.items():
        old = step.inventory.limits[address].tested_by
        if tests == old:
            continue
        if tests or step.options.prune or step.options.why:
            step.draft.set(address, "tested_by", distinct(tests) or None)
            yield Change("changed", address, f"tested by {', '.join(tests) or 'no test'}")
        else:
            yield Change("kept", address, "its last test is gone")
