"""Which entries `review` shows as likely twins, and in what order."""

import re

import pytest

from edit.transcripts import reviewed


def twins(repo):
    """Those of the first entry in a.py."""
    return re.findall(r"(?m)^  \d+\. (\S+) = ", reviewed(repo, paths=["a.py"]))


@pytest.mark.parametrize(
    ("own", "other", "is_twin"),
    [
        ("MAX_BATCH = 50", "BATCH_LIMIT = 50", True),
        ("MAX_ROWS = 5000", "MAX_FILES = 5000", False),
        ("MAX_BATCH = 50", "MAX_BATCH = 51", False),
        ("MAX_BATCH = 50", "MAX_QUEUE = 50", False),
        ("MAX_BATCH = 999", "MAX_QUEUE = 999", False),
        ("MAX_BATCH = 1000", "MAX_QUEUE = 1000", True),
        ("MAX_BATCH = 1024", "MAX_QUEUE = 1 << 10", True),
        ("MAX_BATCH = None", "MAX_QUEUE = None", False),
        ("MAX_BATCH = None", "MAX_BATCH = None", True),
        ("WAIT_MS = 5000", "WAIT_S = 5000", False),
    ],
)
def test_twins_are_equal_and_share_a_word_or_a_large_value(repo, own, other, is_twin):
    repo.write("b.py", other)
    repo.adopt(own)
    assert len(repo.entries) == 2
    assert twins(repo) == [f"b.py:{other.split()[0]}"] * is_twin


@pytest.mark.parametrize("word", ["LEN", "MAX", "MIN", "DEFAULT", "LIMIT", "VALUE", "GET"])
def test_a_word_that_many_names_have_makes_no_twins(repo, word):
    repo.adopt(f"{word}_TIMEOUT = 50\n{word}_DEADLINE = 50")
    assert len(repo.entries) == 2
    assert twins(repo) == []


def test_one_large_value_among_several_is_enough(repo):
    repo.adopt("def f(): get(timeout=3), get(timeout=5000), put(deadline=3), put(deadline=5000)")
    assert twins(repo) == ["a.py:f/put.deadline"]


def test_those_with_a_reason_come_first_then_the_likeliest_then_the_nearest(repo):
    repo.write("0.py", "MAX_BACKLOG = 5000\nMAX_BATCH = 5000")
    repo.write("b.py", "MAX_EXPORT_BATCH = 5000\nMAX_POOL = 5000")
    repo.adopt("MAX_EXPORT_BATCH = 5000\nMAX_QUEUE = 5000")
    repo.run("set", "b.py:MAX_POOL", "--why", "Mine.")
    assert twins(repo) == [
        "b.py:MAX_POOL",
        "b.py:MAX_EXPORT_BATCH",
        "0.py:MAX_BATCH",
        "a.py:MAX_QUEUE",
        "0.py:MAX_BACKLOG",
    ]


def test_only_an_entry_that_stands_for_itself_is_a_twin(repo):
    repo.write("b.py", "MAX_BATCH = 50")
    repo.write("c.py", "MAX_BATCH = 50")
    repo.adopt("MAX_BATCH = 50")
    repo.run("set", "c.py:MAX_BATCH", "--same-as", "b.py:MAX_BATCH")
    repo.write("unlisted.py", "MAX_BATCH = 50")
    assert twins(repo) == ["b.py:MAX_BATCH"]


def test_an_entry_that_begins_with_a_use_is_no_twin(repo):
    repo.write("b.py", "MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT), get(timeout=30)")
    repo.adopt("def f(): get(timeout=30)")
    assert twins(repo) == []


def test_nine_are_shown_at_most(repo):
    repo.adopt("".join(f"MAX_{letter} = 5000\n" for letter in "ABCDEFGHIJK"))
    assert twins(repo) == [f"a.py:MAX_{letter}" for letter in "BCDEFGHIJ"]
