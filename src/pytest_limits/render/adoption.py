"""What ``init`` prints."""

import shlex
from collections.abc import Iterable, Iterator

from pytest_limits.commands.init import Adoption
from pytest_limits.phrases import counted

MAX_NAMES_POINTED_OUT = 10


def adoption_text(adoption: Adoption) -> Iterator[str]:
    name, limits = adoption.verdict.loaded.name, adoption.verdict.limits
    entries = counted(len(limits.in_source), "entry", "entries")
    excluded = counted(len(limits.excluded), "exclusion")
    files = counted(len(limits.sweep.files), "file")
    yield f"Wrote {name}: {entries} and {excluded}, from {files}."
    yield "No entry needs a reason until it changes."
    yield "Check the [sweep] patterns and [NOT_A_LIMIT]: what they leave out is not guarded."
    if accepted := limits.inventory.accepted:
        found = counted(len(accepted), "defect")
        yield f"It found {found}, now under [[accepted]]. `pytest-limits audit` shows each."
    if excludes := limits.inventory.sweep.exclude:
        yield f"Under [sweep] exclude: {' '.join(excludes)}"
    if adoption.left_out:
        yield f"Files left out, by kind: {_counts(adoption.left_out)}."
    if adoption.unreadable:
        yield f"Files of source that it cannot read: {_counts(adoption.unreadable)}."
        yield "Record the limits in those under [unswept]."
    if repeated := adoption.repeated[:MAX_NAMES_POINTED_OUT]:
        yield "These names repeat. If one is no limit, a single line under [NOT_A_LIMIT] covers it:"
        yield from (f"  {symbol}, in {count:,} files" for symbol, count in repeated)
    for extra in adoption.missing_extras:
        yield (
            f"There is {extra} here that is not swept. To add it, install the extra, "
            f"pytest-limits[{extra}], take its suffixes out of [sweep] exclude, and run "
            "`pytest-limits update --inherit`."
        )
    path = shlex.quote(adoption.elsewhere)
    option, ini = (f" --file {path}", f" -o limits_file={path}") if adoption.elsewhere else ("", "")
    # With no test to collect, pytest would exit 5.
    gate = f"pytest -p limits{ini}" if adoption.has_tests else f"pytest-limits check{option}"
    yield f"Next: commit it, add `{gate}` to CI, and run `pytest-limits review{option}`."


def _counts(counts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts)
