"""The gate's report for people, and what a command that writes has done."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import indent
from unicodedata import east_asian_width

from pytest_limits.gate import Verdict
from pytest_limits.inventory.draft import Change
from pytest_limits.migrations import run as migrations
from pytest_limits.phrases import counted
from pytest_limits.render.diagnostics import Diagnostic, diagnostics
from pytest_limits.render.excerpts import MAX_EXCERPT_CHARS, is_withheld, shortened
from pytest_limits.render.safety import one_line, printable


def verdict_text(verdict: Verdict) -> str:
    blocks = ("\n".join(_lines(diagnostic)) for diagnostic in diagnostics(verdict))
    return "\n\n".join([*blocks, summary(verdict)])


def _lines(diagnostic: Diagnostic) -> Iterator[str]:
    finding, path, line, *_ = diagnostic
    excerpt, carets = _excerpt(diagnostic)
    yield f"{path}:{line}: {finding.kind.name}: {one_line(finding.address)}"
    yield f"    {line} | {excerpt}"
    if carets:
        yield f"    {' ' * len(str(line))} | {carets}"
    yield f"  {one_line(finding.message)}"
    yield indent(finding.remedy, "  ")


def _excerpt(diagnostic: Diagnostic) -> tuple[str, str]:
    """Its line, and carets under the figure. Of a long line, the stretch that holds the figure."""
    text, span = diagnostic.text, diagnostic.span
    if not span or is_withheld(diagnostic.path):
        return shortened(text.strip()), ""
    end = span.end_column - 1 if span.end_line == span.line else len(text.rstrip())
    before, figure = text[: span.column - 1].lstrip(), text[span.column - 1 : end]
    if len(before + figure) > MAX_EXCERPT_CHARS:
        before = f"...{before[-MAX_EXCERPT_CHARS // 2 :]}"
    excerpt = shortened(before + figure + text[end:]).replace("\t", " ")
    return excerpt, " " * _width(before) + "^" * _width(figure[: MAX_EXCERPT_CHARS - len(before)])


def _width(text: str) -> int:
    """On a terminal, where a Chinese character takes two columns."""
    shown = printable(text)
    return len(shown) + sum(east_asian_width(character) in "WF" for character in shown)


def summary(verdict: Verdict) -> str:
    limits, (entries, inherited, excluded) = verdict.limits, verdict.tally
    if not verdict.findings:
        listed = f"{counted(entries, 'entry', 'entries')} ({inherited:,} inherited)"
        files = counted(len(limits.sweep.files), "file")
        return f"limits: ok, {listed}, {excluded:,} excluded, {files} swept"
    kinds = Counter(finding.kind.name for finding in verdict.findings)
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    rule = f"{verdict.loaded.name} records each limit with its reason, and must match the source."
    total, advice = counted(kinds.total(), "finding"), migrations.advice(limits.inventory)
    return f"limits: {total} ({counts}). {rule}\n{advice}".rstrip()


def changes_text(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        detail = f": {change.detail}" if change.detail else ""
        yield one_line(f"{change.action:<8} {change.address}{detail}")
        yield from (f"           {one_line(line)}" for line in change.quoted)
