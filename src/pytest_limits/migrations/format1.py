"""Format 1's settings and pages."""

from collections.abc import Collection, Iterator

from pytest_limits.checks.finding import Finding
from pytest_limits.checks.kinds import changed, stale_exclusion
from pytest_limits.figures.address import split
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.editing import extend_sweep
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.repository.kinds import FileKind
from pytest_limits.scan.sweep.ignoring import excluder

# What `init` wrote under `exclude_if` in format 2.
_BY_KIND: dict[FileKind, list[str]] = {
    "test": [
        "tests/", "/test/", "conftest.py", "test_*.py", "*_test.py", "tests.py", "__tests__/",
        "__mocks__/", "/e2e/", "cypress/", "*.test.*", "*.spec.*", "*.cy.*", "*.stories.*",
    ],
    "migration": ["migrations/", "**/alembic/versions/"],
    "vendored": ["vendor/", "_vendor/", "vendored/", "_vendored/", "third_party/"],
    "documentation": ["/docs/", "/doc/", "/examples/"],
    "generated": ["/build/", "dist/", "*.js", "*.mjs", "*.cjs", "*.d.ts", "*.d.mts", "*.d.cts"],
}  # fmt: skip
# An `exclude` that has all of these is the one that `init` wrote.
_SIGNS_OF_INIT = {"conftest.py", "**/alembic/versions/", "_vendored/"}
# What else `init` wrote there, which `exclude_if` now covers.
_FORMER_DEFAULTS = {"/dist/", "**/dist/**/*js", "*.min.js", "*.min.mjs", "*.bundle.js"}
# It wrote every folder of format 2's but these. If another is missing, a person took it out.
_NOT_ALWAYS_WRITTEN = {"__tests__/", "__mocks__/", "/e2e/", "cypress/", "dist/"}


def is_excused(finding: Finding) -> bool:
    """Its exclusions stated no figures, and its excludes named folders that might never exist."""
    key = finding.location.key
    if finding.kind == changed.KIND:
        return key[:1] == (EXCLUSIONS,)
    return finding.kind == stale_exclusion.KIND and key == ("sweep", "exclude")


def publish_reasons(draft: Draft) -> None:
    """Its public page printed ``why``. That now prints ``description``, which gets a copy."""
    for address, entry in draft.before.limits.items():
        if entry.public and not entry.description and (why := draft.before.reason_for(address)):
            draft.set(address, "description", why)
    for name, unswept in draft.before.unswept.items():
        if unswept.public and unswept.why and not unswept.description:
            draft.configure(("unswept", name), "description", unswept.why)


def upgrade_settings(draft: Draft) -> Iterator[Change]:
    publish_reasons(draft)
    if _SIGNS_OF_INIT.issubset(draft.before.sweep.exclude) and not draft.before.sweep.exclude_if:
        _exclude_by_kind(draft)
        yield Change("changed", "sweep.exclude", "init's patterns now go by what a file is")
    if "implicit" not in draft.before.sweep.reason_optional:
        extend_sweep(draft, "reason_optional", ["implicit"])
        yield Change("added", "sweep.reason_optional", "implicit, for libraries' own defaults")


def _exclude_by_kind(draft: Draft) -> None:
    """The patterns that ``init`` wrote went by name alone, and so could hide shipped code."""
    written = draft.value_at("sweep", "exclude")
    guarded = {split(address)[0] for address in draft.before.limits}
    replaced = set(_FORMER_DEFAULTS)
    for kind, patterns in _BY_KIND.items():
        replaced.update(pattern for pattern in patterns if not pattern.endswith("js"))
        kept = [pattern for pattern in patterns if pattern in written or _is_safe(pattern, guarded)]
        draft.configure(("sweep", "exclude_if"), kind, kept)
    draft.configure(("sweep",), "exclude", [line for line in written if line not in replaced])


def _is_safe(pattern: str, guarded: Collection[str]) -> bool:
    """Adding it must not undo a person's edit, nor hide a file that has entries."""
    if pattern.endswith("/") and pattern not in _NOT_ALWAYS_WRITTEN:
        return False
    return pattern.endswith("js") or not any(map(excluder([pattern]), guarded))
