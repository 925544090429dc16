"""What ``review`` shows of an entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pytest_limits.compare.finding import listed
from pytest_limits.gate import Verdict
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.safety import one_line

HELP = """\
Type the reason for each figure, or one of these. Each answer is saved at once.
  y                accept what is offered: its comment, or the reason that it had
  /same N          it restates twin N, and shares its reason
  /not REASON      it is no limit: exclude it in the inventory
  /comment REASON  it is no limit: say so in a comment in the source
  Enter            skip it
  /quit            stop, as Ctrl-C does"""


def question(
    verdict: Verdict, address: str, progress: str, twins: Sequence[str], comment: str
) -> str:
    figures = verdict.selection.limits[address]
    marked = {figure.line for figure in figures}
    around = Excerpts(verdict.project, verdict.selection).around(figures)
    lines = [f"[{progress}] {address} = {listed([figure.text for figure in figures])}"]
    lines += [
        f"{'>' if n in marked else ' '} {n:5} | {text}"
        for n, text in around.items()
        if text or n in marked
    ]
    if comment:
        lines += [f"Its comment says: {comment}", "Answer y to take that as the reason."]
    if was := verdict.loaded.inventory.limits[address].was:
        why = verdict.loaded.inventory.reason_for(address)
        lines.append(f"It was {listed(was)}, and the reason is: {one_line(why) or 'none'}")
        if reading := verdict.loaded.inventory.limits[address].reading:
            lines.append(
                f"The pages word it as: {one_line(reading)}. Change that with `set --reading`."
            )
        lines.append("Answer y if that still holds, or type a reason to take its place.")
    if figures[0].harmless_as:
        lines.append(f"It looks like {figures[0].harmless_as}.")
    if twins:
        lines += ["Likely twins:", *twin_lines(verdict, twins)]
    return "\n".join(lines)


def twin_lines(verdict: Verdict, twins: Sequence[str]) -> Iterator[str]:
    for number, twin in enumerate(twins, 1):
        entry = verdict.loaded.inventory.limits[twin]
        yield f"  {number}. {twin} = {listed(entry.figure)}"
        if entry.why:
            yield f"     {one_line(entry.why)}"
