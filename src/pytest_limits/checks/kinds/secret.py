"""An older inventory holds what may be a secret. None of it is shown."""

from collections.abc import Iterator

from pytest_limits.checks.finding import Comparison, Finding, Kind, Location

KIND = Kind(
    "secret",
    title="The inventory may hold a secret",
    when="An inventory of an earlier release holds a figure or an address that may be a secret",
    advice="Run pytest-limits update, and then change any that are secrets.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    if comparison.holds_secrets:
        name = comparison.loaded.name
        message = "It holds figures or addresses that may be secrets. They are not shown here."
        remedy = f"Run {comparison.update}, which takes them out. Then change any that are secrets."
        yield Finding(KIND, name, Location(name, key=("format",)), message, remedy)
