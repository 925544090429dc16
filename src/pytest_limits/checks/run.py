"""Run every kind of check."""

import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module

from pytest_limits.checks import kinds
from pytest_limits.checks.finding import Comparison, Finding, Kind

_NAMES = [f"{kinds.__name__}.{module.name}" for module in pkgutil.iter_modules(kinds.__path__)]
CHECKS: dict[Kind, Callable[[Comparison], Iterable[Finding]]] = {
    module.KIND: module.findings for module in map(import_module, _NAMES)
}


def all_findings(comparison: Comparison) -> list[Finding]:
    findings = (finding for check in CHECKS.values() for finding in check(comparison))
    return sorted(findings, key=_place_in_report)


def _place_in_report(finding: Finding) -> tuple[bool, str, int, str, str]:
    kind, location = finding.kind, finding.location
    return kind.is_reported_last, location.path, location.line, finding.address, kind.name
