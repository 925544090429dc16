"""Reports for people."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent
from typing import TYPE_CHECKING

from pytest_limits.gate import Verdict
from pytest_limits.inventory.change import Change
from pytest_limits.render.safety import one_line

if TYPE_CHECKING:
    from pytest_limits.edit.adopt import Adoption

MAX_NAMES_POINTED_OUT = 10

_UPGRADE = (
    "\nIt was written by an earlier release, which saw less. To adopt what this one finds without "
    "giving reasons, run `pytest-limits update --inherit` once, in a change of its own."
)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def verdict_text(verdict: Verdict) -> str:
    if not verdict.findings:
        return summary(verdict)
    from pytest_limits.render.diagnostics import diagnostics

    blocks = [
        f"{each.path}:{each.line}: {each.finding.kind}: {one_line(each.finding.address)}\n"
        f"    {each.line} | {each.excerpt}\n"
        f"  {one_line(each.finding.message)}\n{indent(each.remedy, '  ')}"
        for each in diagnostics(verdict)
    ]
    return "\n\n".join([*blocks, summary(verdict)])


def summary(verdict: Verdict) -> str:
    if verdict.findings:
        kinds = Counter(finding.kind for finding in verdict.findings)
        return (
            f"limits: {counted(len(verdict.findings), 'finding')} "
            f"({', '.join(f'{count:,} {kind}' for kind, count in kinds.items())}). "
            f"{verdict.loaded.name} records each limit with its reason, and must match the source."
            f"{_UPGRADE * verdict.loaded.inventory.is_outdated}"
        )
    inventory, selection = verdict.loaded.inventory, verdict.selection
    inherited = sum(entry.inherited and not entry.why for entry in inventory.limits.values())
    return (
        f"limits: ok, {counted(len(inventory.limits), 'entry', 'entries')} "
        f"({inherited:,} inherited), {len(selection.excluded):,} excluded, "
        f"{counted(len(selection.sweep.files), 'file')} swept"
    )


def changes_text(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        detail = f": {change.detail}" if change.detail else ""
        yield one_line(f"{change.action:<8} {change.address}{detail}")
        yield from (f"           {one_line(line)}" for line in change.quoted)


def adoption_text(adoption: Adoption) -> Iterator[str]:
    loaded, selection = adoption.verdict.loaded, adoption.verdict.selection
    yield (
        f"Wrote {loaded.name}: {counted(len(selection.limits), 'entry', 'entries')}, "
        f"all inherited, and {counted(len(selection.excluded), 'exclusion')}, "
        f"from {counted(len(selection.sweep.files), 'file')}."
    )
    yield "Read its [sweep] patterns and its [NOT_A_LIMIT] table: nothing there is guarded."
    if repeated := adoption.repeated[:MAX_NAMES_POINTED_OUT]:
        yield "These names repeat. If one is no limit, a single line under [NOT_A_LIMIT] covers it:"
        yield from (f"  {name}, in {count:,} files" for name, count in repeated)
    for extra in adoption.missing_extras:
        yield (
            f"There is {extra} here that is not swept. To add it, install the extra, "
            f"pytest-limits[{extra}], take its suffixes out of [sweep] exclude, and run "
            "`pytest-limits update --inherit`."
        )
    option = f" --file {shlex.quote(adoption.elsewhere)}" * bool(adoption.elsewhere)
    ini = f" -o limits_file={shlex.quote(adoption.elsewhere)}" * bool(adoption.elsewhere)
    # With no test to collect, pytest would exit 5.
    gate = f"pytest -p limits{ini}" if adoption.has_tests else f"pytest-limits check{option}"
    yield f"Next: commit it, add `{gate}` to CI, and run `pytest-limits review{option}`."
