"""What ``review`` shows of an entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_limits.compare.finding import listed
from pytest_limits.gate import Verdict
from pytest_limits.report.diagnostics import excerpt, shown_lines
from pytest_limits.report.safety import one_line

CONTEXT_LINES = 3

HELP = """\
Type the reason for each figure, or one of these. Each answer is saved at once.
  /same N          it restates twin N, and shares its reason
  /not REASON      it is no limit: exclude it in the inventory
  /comment REASON  it is no limit: say so in a comment in the source
  Enter            skip it
  /quit            stop, as Ctrl-C does"""


def question(verdict: Verdict, address: str, left: int, twins: Sequence[str]) -> str:
    figures = verdict.selection.limits[address]
    source = shown_lines(verdict.project, verdict.selection, figures[0].path)
    marked = {figure.line for figure in figures}
    around = (range(line - CONTEXT_LINES, line + CONTEXT_LINES + 1) for line in marked)
    shown = sorted({line for span in around for line in span if 0 < line <= len(source)})
    lines = [f"[{left:,} to go] {address} = {listed([figure.text for figure in figures])}"]
    lines += [f"{'>' if n in marked else ' '} {n:5} | {excerpt(source[n - 1])}" for n in shown]
    if was := verdict.loaded.inventory.limits[address].was:
        why = verdict.loaded.inventory.reason_for(address)
        lines.append(f"It was {listed(was)}, and the reason is: {one_line(why) or 'none'}")
        lines.append("Answer y if that still holds, or type a reason to take its place.")
    if figures[0].harmless:
        lines.append(f"It looks like {figures[0].harmless}.")
    if twins:
        lines += ["Likely twins:", *twin_lines(verdict, twins)]
    return "\n".join(lines)


def twin_lines(verdict: Verdict, twins: Sequence[str]) -> Iterator[str]:
    for number, twin in enumerate(twins, 1):
        entry = verdict.loaded.inventory.limits[twin]
        yield f"  {number}. {twin} = {listed(entry.figure)}"
        if entry.why:
            yield f"     {one_line(entry.why)}"
