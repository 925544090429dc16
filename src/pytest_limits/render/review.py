"""What ``review`` shows of an entry."""

from collections.abc import Iterator, Sequence

from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.entry import Entry
from pytest_limits.render.excerpts import Excerpts
from pytest_limits.render.safety import one_line
from pytest_limits.resolve.limit import Limit

HELP = """\
Type the reason for each figure, or one of these. Each answer is saved at once.
  y                accept what is offered: its comment, or the reason that it had
  /same N          it is the same limit as number N in the list, and shares its reason
  /not REASON      it is not a limit: exclude it in the inventory
  /comment REASON  it is not a limit: say so in a comment in the source
  Enter            skip it
  /quit            stop, as Ctrl-C does"""


def question(
    limit: Limit, excerpts: Excerpts, progress: str, twins: Sequence[Limit], comment: str
) -> Iterator[str]:
    yield f"[{progress}] {limit.address} = {listed(limit.figures)}"
    own = {site.line for site in limit.sites}
    for number, text in excerpts.around(limit.sites).items():
        if text or number in own:
            yield f"{'>' if number in own else ' '} {number:5} | {text}"
    if comment:
        yield from (f"Its comment says: {comment}", "Answer y to take that as the reason.")
    if limit.entry and limit.entry.was:
        yield from _what_to_confirm(limit.entry, limit.reason)
    if limit.harmless_as:
        yield f"It looks like {limit.harmless_as}."
    if twins:
        yield from ("Likely twins:", *twin_lines(twins))


def _what_to_confirm(entry: Entry, reason: str) -> Iterator[str]:
    yield f"It was {listed(entry.was)}, and the reason is: {one_line(reason) or 'none'}"
    if entry.reading:
        yield f"The pages word it as: {one_line(entry.reading)}. Change that with `set --reading`."
    yield "Answer y if that still holds, or type a reason to take its place."


def twin_lines(twins: Sequence[Limit]) -> Iterator[str]:
    for number, twin in enumerate(twins, 1):
        yield f"  {number}. {twin.address} = {listed(twin.stated)}"
        if twin.reason:
            yield f"     {one_line(twin.reason)}"
