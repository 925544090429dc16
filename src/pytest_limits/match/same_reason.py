"""Strategy: a person has stated the move already, and the reason went along.

This finds something only when the entries are an earlier revision's, as in ``diff``.
"""

from collections.abc import Sequence

from pytest_limits.figures.figure_lists import same_figures
from pytest_limits.figures.roles import roles_in, values_in
from pytest_limits.inventory.entry import Entry
from pytest_limits.match.ledger import Ledger, unique_pairs


def same_reason(ledger: Ledger) -> None:
    before, now = ledger.entries, ledger.limits.inventory.limits
    olds = {old: _words(before[old]) for old in ledger.lost if old not in ledger.limits.in_source}
    news = {new: _words(now[new]) for new in ledger.gained.keys() & now.keys() - before.keys()}
    for old, new in unique_pairs(olds, news).items():
        figures = ledger.moves[old, new] = ledger.lost.pop(old)
        if _is_unchanged(figures, ledger.gained[new]):
            del ledger.gained[new]
        else:
            ledger.lost[new], ledger.origins[new] = figures, old


def _words(entry: Entry) -> str | None:
    """The ``same_as`` of a use is no person's word that two figures are one."""
    return entry.why or (None if entry.is_use else entry.same_as)


def _is_unchanged(old: Sequence[str], new: Sequence[str]) -> bool:
    """``> 500`` can also have become the constant ``500``."""
    is_bare = not any(role for figure in new for role in roles_in(figure))
    return same_figures(old, new) or (is_bare and values_in(old) == values_in(new))
