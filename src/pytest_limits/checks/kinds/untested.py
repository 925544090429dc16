"""A test that an entry records, and that is gone."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind
from pytest_limits.probing.suite import Suite

KIND = Kind(
    "untested",
    title="A limit's test is gone",
    when="A test that `tested_by` names no longer exists",
    advice="Put the test back, or record another with `pytest-limits probe --write`.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    suite = Suite(comparison.project, comparison.limits.sweep.listing.tree)
    for address, entry in comparison.limits.inventory.limits.items():
        gone = [test for test in entry.tested_by if not suite.has(test)]
        for test in gone:
            if moved := suite.moved(test):
                remedy = f"It is now {moved}. Run {comparison.update}."
            elif len(gone) < len(entry.tested_by):
                remedy = f"Another of its tests remains. Run {comparison.update} to drop this one."
            else:
                remedy = (
                    f"If another test covers it, run `{comparison.command('probe', '--write')}`.\n"
                    "If you mean to leave it untested, say why: "
                    + comparison.command("update", "--why", "REASON")
                )
            place = comparison.in_inventory("limits", address, "tested_by")
            yield Finding(KIND, address, place, f"Its test {test} is gone.", remedy)
