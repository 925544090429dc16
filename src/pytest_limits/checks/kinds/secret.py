"""An older inventory holds what may be a secret. None of it is shown."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location

KIND = Kind(
    "secret",
    title="The inventory may hold a secret",
    when="An inventory that an earlier release wrote may contain a secret",
    advice="Run pytest-limits update, and then replace any real secret.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    if comparison.holds_secrets:
        name = comparison.loaded.name
        message = "It holds figures or addresses that may be secrets. They are not shown here."
        remedy = f"Run {comparison.update}, which removes them. Then replace any real secret."
        yield Finding(KIND, name, Location(name, key=("format",)), message, remedy)
