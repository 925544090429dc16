"""What `review` makes of each reply, and how it offers an answer to the twins."""

import os

import pytest

from edit.transcripts import reviewed

A, B, C = (f"{name}.py:MAX_BATCH" for name in "abc")
HELP = "Type the reason for each figure"
OFFER = "Also these? (all, their numbers, or Enter) "
INHERITED = {"figure": "50", "inherited": True}


@pytest.fixture
def triplets(repo):
    repo.write("b.py", "MAX_BATCH = 50")
    repo.write("c.py", "MAX_BATCH = 50")
    repo.adopt("MAX_BATCH = 50  # One screen.")
    return repo


def restating(repo, address):
    return [other for other, entry in repo.entries.items() if entry.get("same_as") == address]


def test_with_nothing_owed_it_only_sums_up(triplets):
    triplets.explain()
    assert reviewed(triplets).splitlines() == [
        "0 answers saved. 0 entries owe a reason.",
        "limits: ok, 3 entries (0 inherited), 0 excluded, 3 files swept",
    ]


def test_it_begins_with_the_help_and_ends_on_a_line_of_its_own(triplets):
    shown = reviewed(triplets)
    assert shown.startswith(HELP)
    assert "why> \n0 answers saved. 3 entries owe a reason.\n" in shown


def test_the_count_passes_over_what_an_earlier_answer_has_settled(triplets):
    shown = reviewed(triplets, "Mine.", "1", "").splitlines()
    assert [line for line in shown if line.startswith("[")] == [
        f"[1 of 3] {A} = 50",
        f"[3 of 3] {C} = 50",
    ]
    assert "2 answers saved. 1 entry owes a reason." in shown


@pytest.mark.parametrize("reply", ["", "  ", "s", "/skip"])
def test_skipping_goes_on_to_the_next_entry(triplets, reply):
    assert f"[2 of 3] {B}" in reviewed(triplets, reply)
    assert triplets.entries[A] == INHERITED


@pytest.mark.parametrize("reply", ["q", "/quit"])
def test_quitting_asks_nothing_more(triplets, reply):
    assert reviewed(triplets, reply).count("why> ") == 1


@pytest.mark.parametrize(
    ("reply", "keys"),
    [
        ("y", {"why": "One screen."}),
        ("Yes", {"why": "One screen."}),
        ("UX", {"why": "UX"}),
        ("  Padded.  ", {"why": "Padded."}),
        ("yes, one screen", {"why": "yes, one screen"}),
        ("50 fit a screen.", {"why": "50 fit a screen."}),
        ("/api/rows pages by it.", {"why": "/api/rows pages by it."}),
        ("/same", {"same_as": B}),
        ("/same 2", {"same_as": C}),
        ("2", {"same_as": C}),
    ],
)
def test_a_reply_becomes_the_entrys_reason(triplets, reply, keys):
    reviewed(triplets, reply)
    assert triplets.entries[A] == {"figure": "50"} | keys


@pytest.mark.parametrize("replies", [["x"], ["/"], ["/help"], ["/not", " "], ["/comment", ""]])
def test_what_is_no_answer_brings_the_help_and_the_same_question(triplets, replies):
    shown = reviewed(triplets, *replies)
    assert (shown.count(HELP), "[2 of 3]" in shown) == (2, False)
    assert triplets.entries[A] == INHERITED


@pytest.mark.parametrize("reply", ["0", "50", "/same 3", "/same 1 2", "/same all", "/same b"])
def test_same_needs_the_number_of_one_twin(triplets, reply):
    assert "That is not the number of one twin." in reviewed(triplets, reply)
    assert triplets.entries[A] == INHERITED


@pytest.mark.parametrize(
    ("replies", "chosen"),
    [
        *((reply, [B, C]) for reply in ["a", "all", "y", "YES", "1 2", "2,1"]),
        *((reply, []) for reply in ["", "n", "No", "none"]),
        ("2", [C]),
        ("1, 1", [B]),
    ],
)
def test_the_twins_that_are_chosen_share_the_reason(triplets, replies, chosen):
    shown = reviewed(triplets, "Mine.", replies)
    assert f"why> Mine.\n  1. {B} = 50\n  2. {C} = 50\n{OFFER}" in shown
    assert shown.count(OFFER) == 1
    assert restating(triplets, A) == chosen
    assert f"\n{1 + len(chosen)} answer" in shown


@pytest.mark.parametrize("reply", ["3", "1 3", "all 1", "maybe"])
def test_what_is_no_choice_of_twins_is_asked_again(triplets, reply):
    shown = reviewed(triplets, "Mine.", reply, "2")
    assert "Answer all, or numbers from 1 to 2, or press Enter for none." in shown
    assert restating(triplets, A) == [C]


def test_a_twin_that_has_a_reason_is_not_offered_another(triplets):
    triplets.run("set", B, "--why", "Its own.")
    reviewed(triplets, "Mine.", "all")
    assert restating(triplets, A) == [C]


def test_after_same_the_other_twins_are_offered_that_original(triplets):
    assert "2 answers saved" in reviewed(triplets, "/same 1", "all")
    assert restating(triplets, B) == [A, C]


def test_a_twin_is_not_offered_a_reason_for_a_figure_that_it_does_not_restate(repo):
    repo.write("b.py", "def f():\n  if not 8 <= len(rows) <= 5000: raise Full")
    repo.adopt("MAX_BATCH = 5000")
    shown = reviewed(repo, "Mine.", paths=["a.py"])
    assert "1. b.py:f/len(rows)" in shown
    assert OFFER not in shown


def test_an_exclusion_can_serve_the_twins(triplets):
    reviewed(triplets, "/not a sample", "all")
    assert triplets.data["NOT_A_LIMIT"] == dict.fromkeys([A, B, C], "a sample")


def test_a_confirmation_is_for_one_entry_alone(triplets):
    triplets.replace("limits.toml", "inherited = true", 'why = "Old."\nwas = "40"')
    assert OFFER not in reviewed(triplets, "y")
    assert triplets.entries[A] == {"figure": "50", "why": "Old."}
    assert triplets.findings() == [f"unexplained {B}", f"unexplained {C}"]


def test_an_answer_that_is_refused_is_shown_and_the_question_stays(triplets):
    triplets.run("set", A, "--advice", "Raise it.")
    shown = reviewed(triplets, "/comment a sample", "Mine.", "")
    assert "/not keeps them.\nYour answer was: a sample\nwhy> Mine." in shown
    assert triplets.entries[A]["why"] == "Mine."
    assert "1 answer saved" in shown


def test_ctrl_c_while_saving_shows_the_answer_that_may_be_lost(triplets, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    def answer():
        monkeypatch.setattr(os, "fsync", interrupt)
        return "Mine."

    shown = reviewed(triplets, answer)
    assert "This answer may not be saved: Mine.\n\n0 answers saved." in shown
    assert triplets.entries[A] == INHERITED


@pytest.fixture
def doubted(repo):
    repo.write("b.py", "MAX_BATCH = 60")
    repo.adopt("MAX_BATCH = 50")
    repo.explain("One screen.")
    repo.write("a.py", "MAX_BATCH = 60")
    repo.run("update")
    return repo


@pytest.mark.parametrize("reply", ["n", "no", "No", "none"])
def test_no_is_not_a_reason(doubted, reply):
    before = doubted.read()
    assert reviewed(doubted, reply).count(HELP) == 2
    assert doubted.read() == before


def test_sharing_a_twins_reason_leaves_the_outdated_one_as_a_comment(doubted):
    reviewed(doubted, "/same 1")
    assert doubted.entries[A] == {"figure": "60", "same_as": B}
    assert f'# why = "One screen."\n[limits."{A}"]' in doubted.read()
