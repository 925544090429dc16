"""The words that a project lists under ``[vocabulary]``."""

import pytest


def ruling(repo, line, vocabulary):
    repo.write("a.py", f"ROWS = 50\ndef f():\n    {line}\n")
    repo.inventory(f"[vocabulary]\n{vocabulary}")
    [site] = repo.json("explain", "a.py:3")["sites"]
    return site["decision"], site["because"][-1]


@pytest.mark.parametrize(
    "line",
    [
        "free_seats = 3",
        "book(freeSeats=3)",
        "book(SEAT=3)",
        "if len(seats) > 3: wave()",
        "add_seats(3)",
        "free = plan.get('seats', 3)",
        "seats = plan.get('free', 3)",
    ],
)
def test_a_word_matches_any_word_of_any_name_in_any_case_and_number(repo, line):
    assert ruling(repo, line, 'limit = ["seats"]') == (
        "limit",
        'The vocabulary lists "seats" under limit.',
    )


@pytest.mark.parametrize(
    "line",
    [
        "book(seattle=3)",
        "book(loveseat=3)",
        "add_seats(port=3)",
        "use(seats[0])",
        "if len(seats) > 0: wave()",
        "book(max_seats=None)",
        "log.info('full', seats=ROWS)",
    ],
)
def test_it_leaves_other_words_indexes_signs_and_messages_alone(repo, line):
    assert "vocabulary" not in ruling(repo, line, 'limit = ["seats"]')[1]


@pytest.mark.parametrize(("name", "is_taught"), [("a_free_seat", True), ("seats_free", False)])
def test_several_words_match_only_in_their_order(repo, name, is_taught):
    because = ruling(repo, f"book({name}=3)", 'limit = ["free seats"]')[1]
    assert ("vocabulary" in because) == is_taught


@pytest.mark.parametrize("limit", ["[]", '["seats"]'])
def test_harmless_wins_over_a_plain_rule_and_over_limit(repo, limit):
    assert ruling(repo, "book(max_spare_seats=3)", f'limit = {limit}\nharmless = ["spare"]') == (
        "harmless",
        'The vocabulary lists "spare" under harmless.',
    )


def test_a_name_from_outside_the_project_is_harmless_whatever_is_taught(repo):
    assert ruling(repo, "book(seats=sdk.SEATS)", 'limit = ["seats"]') == (
        "harmless",
        "It reads a name that is not a numeric constant of this project.",
    )
