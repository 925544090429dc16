"""`add`: which number it takes, what it writes, and what it refuses."""

import pytest

WHY = ("--why", "Seven seats.")


def said(result):
    return result.out.partition("\n\n")[0].splitlines()


@pytest.mark.parametrize(
    ("line", "address", "figure"),
    [
        ("mix(red=7)", "f/mix.red", "7"),
        ("mix(red=7), mix(red=9)", "f/mix.red", ["7", "9"]),
        ("mix(rows[0], red=7)", "f/mix.red", "7"),
        ("mix(timeout=WAIT_S, red=7)", "f/mix.red", "7"),
        ("return rows[0]", "f/rows.index", "0"),
    ],
)
def test_a_line_means_its_one_telling_number(repo, line, address, figure):
    repo.adopt(f"WAIT_S = 30\ndef f():\n    {line}\n")
    assert repo.run("add", "a.py:3", *WHY).status == 0
    assert repo.entries[f"a.py:{address}"] == {"figure": figure, "why": "Seven seats."}


def test_it_says_which_exclusion_it_lifted_and_what_it_added(repo):
    repo.adopt("MAIL_PORT = 25\n")
    assert said(repo.run("add", "a.py:1", *WHY)) == [
        "removed  a.py:MAIL_PORT: its exclusion",
        "added    a.py:MAIL_PORT: 25",
    ]


def test_the_uses_of_a_constant_are_listed_with_it(repo):
    repo.adopt("MAIL_PORT = 25\ndef f(n):\n    if n > MAIL_PORT: raise E\n")
    assert repo.run("add", "a.py:1", *WHY).status == 0
    assert repo.entries["a.py:f/n"] == {
        "figure": "> MAIL_PORT",
        "same_as": "a.py:MAIL_PORT",
        "stops": "above",
    }


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("inherited = true", {"why": "Seven seats."}),
        ('why = ""', {"why": "Seven seats."}),
        ('why = "Old."\nwas = "4"', {"why": "Old. Seven seats."}),
        ('why = "Seven seats. No more."', {"why": "Seven seats. No more."}),
        ('why = ""\ninherited = true', {"why": "Seven seats."}),
        (
            'reading = "four"\nwas = "4"',
            {"why": "Seven seats.", "reading": "four", "was": "4"},
        ),
    ],
)
def test_an_entry_that_is_there_gets_the_new_figure_and_keeps_its_words(repo, keys, left):
    repo.write("a.py", "MAX_A = 7\n")
    repo.inventory(f'[limits."a.py:MAX_A"]\nfigure = "5"\n{keys}\n')
    repo.run("add", "a.py:1", *WHY)
    assert repo.entries == {"a.py:MAX_A": {"figure": "7", **left}}


def test_the_reason_takes_the_line_of_inherited_with_its_comment(repo):
    repo.write("a.py", "MAX_A = 7\n")
    repo.inventory('[limits."a.py:MAX_A"]\ninherited = true  # Ask Ann.\nfigure = "7"\n')
    repo.run("add", "a.py:1", "--why", "  Seven seats.\n")
    assert repo.read().endswith(']\nwhy = "Seven seats."  # Ask Ann.\nfigure = "7"\n')


@pytest.mark.parametrize("why", ["", "  \n"])
def test_a_blank_is_no_reason(repo, why):
    repo.adopt("def f():\n    mix(red=7)\n")
    assert "--why needs the reason" in repo.error("add", "a.py:2", "--why", why)


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        (
            '[sweep]\nskip_shapes = ["constant"]',
            "a.py:MAIL_PORT has the shape constant, which skip_shapes turns off",
        ),
        ('[NOT_A_LIMIT]\nMAIL_PORT = ""', '"MAIL_PORT" under [NOT_A_LIMIT] excludes it'),
        ('[NOT_A_LIMIT]\n"a.py:MAIL_*" = ""', '"a.py:MAIL_*" under [NOT_A_LIMIT] excludes it'),
        (
            '[NOT_A_LIMIT]\n"a.py:MAIL_PORT" = ""  # Mine.',
            '"a.py:MAIL_PORT" under [NOT_A_LIMIT] excludes it',
        ),
    ],
)
def test_it_does_not_overrule_what_a_person_has_turned_off(repo, settings, problem):
    repo.write("a.py", "MAIL_PORT = 25\n")
    repo.inventory(settings)
    before = repo.read()
    assert problem in repo.error("add", "a.py:1", *WHY)
    assert repo.read() == before


@pytest.mark.parametrize("line", ["mix(red=7 / 0)", "mix(red=9), mix(red=7 / 0)"])
def test_a_number_that_has_no_value_cannot_be_added(repo, line):
    repo.adopt(f"def f():\n    {line}\n")
    error = repo.error("add", "a.py:2", *WHY)
    assert "a.py:2: " in error
    assert "zero" in error


def test_a_new_entry_gets_the_unit_that_the_source_shows(repo):
    repo.adopt("")
    repo.write("a.py", "WAIT_MS = 70\n")
    assert repo.run("add", "a.py:1", *WHY).status == 0
    assert repo.entries == {"a.py:WAIT_MS": {"figure": "70", "unit": "ms", "why": "Seven seats."}}
