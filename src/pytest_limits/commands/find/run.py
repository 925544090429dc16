"""Answer a query: the best matches, each with the commit that last changed it."""

from typing import NamedTuple

from pytest_limits.commands.find.history import Commit, last_change
from pytest_limits.commands.find.query import parse
from pytest_limits.commands.find.ranking import Match, Ranking
from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey
from pytest_limits.resolve.limit import Limit
from pytest_limits.resolve.site import ResolvedSite

MAX_MATCHES = 10


class Results(NamedTuple):
    matches: list[tuple[Match, Commit | None]]
    more: int
    """How many further limits match."""
    unsure: list[ResolvedSite]
    """Offered only where no limit matches."""


def find(survey: Survey, text: str) -> Results:
    if not text.strip():
        raise LimitsError("give a value, a name, some words, PATH:LINE or an error message")
    project, limits = survey.project, survey.limits
    ranking = Ranking(project, limits, parse(text))
    matches = ranking.ranked(list(filter(_can_match, limits.by_address.values())))
    if not matches:
        unsure = ranking.ranked([Limit(*item) for item in limits.unsure.items()])[:MAX_MATCHES]
        return Results([], 0, [site for match in unsure for site in match.limit.sites])

    def commit(limit: Limit) -> Commit | None:
        return last_change(project, limit.sites[0]) if limit.sites and project.is_checkout else None

    best = [(match, commit(match.limit)) for match in matches[:MAX_MATCHES]]
    return Results(best, len(matches) - len(best), [])


def _can_match(limit: Limit) -> bool:
    """A use is no match of its own. It counts for its constant."""
    return bool(limit.sites or limit.unswept) and not limit.is_use
