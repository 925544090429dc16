"""Run every kind of check."""

import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module

from pytest_limits.checks import kinds
from pytest_limits.checks.comparison import Comparison
from pytest_limits.checks.finding import Finding, Kind

_MODULES = [
    import_module(f"{kinds.__name__}.{module.name}")
    for module in pkgutil.iter_modules(kinds.__path__)
]
CHECKS: dict[Kind, Callable[[Comparison], Iterable[Finding]]] = {
    module.KIND: module.findings for module in _MODULES
}


def all_findings(comparison: Comparison) -> list[Finding]:
    """In the order of the files."""
    return sorted(
        (finding for check in CHECKS.values() for finding in check(comparison)),
        key=lambda finding: (
            finding.kind.is_reported_last,
            finding.location.path,
            finding.location.line,
            finding.address,
            finding.kind.name,
        ),
    )
