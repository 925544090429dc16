"""What ``review`` shows of an entry before it asks."""

import builtins

import pytest

CONFIRM = "Answer y if that still holds, or type a reason to take its place."


@pytest.fixture
def first_question(repo, monkeypatch):
    monkeypatch.setattr(builtins, "input", lambda prompt: "/quit")
    return lambda: repo.run("review").out.split("\n\n")[1].splitlines()


def test_it_shows_the_lines_around_the_figure_but_no_blank_ones(repo, first_question):
    repo.adopt("import os\n\nMAX_A = 5\n\nrun()\n")
    assert first_question() == [
        "[1 of 1] a.py:MAX_A = 5",
        "      1 | import os",
        ">     3 | MAX_A = 5",
        "      5 | run()",
    ]


def test_it_offers_the_comment(repo, first_question):
    repo.adopt("MAX_A = 5  # One screen.")
    assert first_question()[2:] == [
        "Its comment says: One screen.",
        "Answer y to take that as the reason.",
    ]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('why = "One\\nscreen."', ["It was 4, and the reason is: One screen.", CONFIRM]),
        (
            'why = "So."\nreading = "a few"',
            [
                "It was 4, and the reason is: So.",
                "The pages word it as: a few. Change that with `set --reading`.",
                CONFIRM,
            ],
        ),
        ("", ["It was 4, and the reason is: none", CONFIRM]),
    ],
)
def test_after_a_change_it_shows_what_there_is_to_confirm(repo, first_question, keys, expected):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory(f'[limits."a.py:MAX_A"]\nfigure = "5"\nwas = "4"\n{keys}')
    assert first_question()[2:] == expected


def test_it_numbers_the_twins_and_gives_the_reasons_that_they_have(repo, first_question):
    repo.write("b.py", "MAX_BODY = 4096")
    repo.write("c.py", "MAX_BODY = 4096")
    repo.adopt("MAX_BODY = 4096")
    repo.run("set", "b.py:MAX_BODY", "--why", "One page.")
    assert first_question()[2:] == [
        "Likely twins:",
        "  1. b.py:MAX_BODY = 4096",
        "     One page.",
        "  2. c.py:MAX_BODY = 4096",
    ]


def test_it_says_when_a_constant_looks_like_no_limit(repo, first_question):
    repo.write("a.py", "EXIT_USAGE = 2")
    repo.inventory('[limits."a.py:EXIT_USAGE"]\nfigure = "2"\nwhy = ""')
    assert first_question()[2:] == ["It looks like a process exit code."]
