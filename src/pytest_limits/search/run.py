"""Answer a query: the best matches, each with all that is known of it."""

from __future__ import annotations

from typing import NamedTuple

from pytest_limits.compare.selection import Selection
from pytest_limits.errors import LimitsError
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project
from pytest_limits.resolve.site import Figure
from pytest_limits.search.history import Commit, last_change
from pytest_limits.search.query import parse
from pytest_limits.search.ranking import Match, Ranking

MAX_MATCHES = 10


class Answer(NamedTuple):
    limits: list[tuple[Match, Commit | None]]
    more: int
    """How many further limits match."""
    unsure: list[Figure]
    """Offered only where no limit matches."""


def find(project: Project, selection: Selection, inventory: Inventory, text: str) -> Answer:
    if not text.strip():
        raise LimitsError("give a value, a name, some words, PATH:LINE or an error message")
    ranking = Ranking(project, selection, inventory, parse(text))
    matches = ranking.of_limits()

    def commit(match: Match) -> Commit | None:
        figures = selection.limits.get(match.address)
        return last_change(project, figures[0]) if figures and project.is_checkout else None

    unsure = [] if matches else ranking.of_unsure_sites()[:MAX_MATCHES]
    return Answer(
        [(each, commit(each)) for each in matches[:MAX_MATCHES]],
        len(matches[MAX_MATCHES:]),
        [figure for each in unsure for figure in selection.unsure[each.address]],
    )
