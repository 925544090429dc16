"""Which sites are weighed, and how a sum becomes a decision."""

import pytest

from pytest_limits.scan.signs import weights
from support import resolved
from tables import every_site, sightings


@pytest.mark.parametrize(
    ("threshold", "below", "at"),
    [(weights.LIMIT_FROM, "unsure", "limit"), (weights.UNSURE_FROM, "harmless", "unsure")],
)
def test_a_decision_begins_at_its_threshold(threshold, below, at):
    total = weights.weight_of(threshold)
    assert (weights.decision_for(total - 1), weights.decision_for(total)) == (below, at)


@pytest.mark.parametrize(
    "source",
    [
        "go(cats=700)",
        "HOUR = 3600\ngo(HOUR)",
        "HOUR = 3600\nCATS = 7\ngo(CATS * HOUR)",
        "def deque(ant, bee): ...\ndeque(a, 700)",
    ],
    ids=["number", "unit", "unit and constant", "own function named like a library's"],
)
def test_a_site_that_no_rule_decides_weighs_what_its_evidence_does(source):
    limits, seen = resolved({"a.py": source}), sightings(source)
    pieces = [*seen[-1].evidence(), *limits.decisions.linked_evidence("a.py", len(seen) - 1)]
    assert limits.sites_in("a.py")[-1].ruling.score == weights.score(pieces) != 0


@pytest.mark.parametrize(
    ("suffix", "source", "ruling"),
    [
        (".py", "CATS = 7\ngo(CATS)", ("harmless", "It has no number of its own")),
        (".py", "go(7 / 0)", ("harmless", "It has no number of its own")),
        (".yaml", "cats: 7", ("unsure", "Its key does not say")),
    ],
)
def test_a_read_a_broken_value_and_a_key_are_not_weighed(suffix, source, ruling):
    decision, because, _ = every_site(source, suffix)[-1].ruling
    assert (decision, because[: len(ruling[1])]) == ruling


def test_an_argument_with_a_name_of_its_own_gains_none_by_linking():
    decisions = resolved({"a.py": "def go(cat): ...\ngo(cat=7)\nother(7)"}).decisions
    assert [decisions.linked_evidence("a.py", ordinal) for ordinal in (0, 1)] == [[], []]
