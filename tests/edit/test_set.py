"""`set ADDRESS`: what it writes, what that answers, and what it says."""

import pytest

A = "a.py:MAX_A"
DOUBTED = 'was = "4"\n'
WHY, READING = 'why = "Old."\n', 'reading = "four"\n'


@pytest.fixture
def set_keys(repo):
    """Runs `set` on an entry with these keys, and gives the lines that report on it."""
    repo.write("a.py", "MAX_A = 5\nMAX_B = 5\n")

    def run(keys, *options):
        other = '[limits."a.py:MAX_B"]\nfigure = "5"\nwhy = "Other."\n'
        repo.inventory(f'[limits."{A}"]\nfigure = "5"\n{keys}{other}')
        result = repo.run("set", A, *options)
        assert result.status in (0, 1), result
        return [line.strip() for line in result.out.partition("\n\n")[0].splitlines()]

    return run


@pytest.mark.parametrize(
    ("keys", "options", "is_settled"),
    [
        (WHY, ["--confirm"], True),
        (WHY, ["--why", "New."], True),
        (WHY, ["--same-as", "a.py:MAX_B"], True),
        (WHY, ["--why", "Old."], False),
        (WHY, ["--why", ""], False),
        (WHY, ["--title", "Apples"], False),
        (WHY, ["--reading", "five"], False),
        (READING, ["--reading", "five"], True),
        ("", ["--title", "Apples"], False),
        (WHY + READING, ["--confirm"], True),
        (WHY + READING, ["--why", "New."], False),
        (WHY + READING, ["--why", "New.", "--reading", "five"], True),
    ],
)
def test_only_an_answer_to_all_that_was_written_for_the_old_figure_clears_was(
    repo, set_keys, keys, options, is_settled
):
    set_keys(DOUBTED + keys, *options)
    assert repo.entries[A].get("was") == (None if is_settled else "4")


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        (["--why", "New."], {"why": "New."}),
        (["--same-as", "a.py:MAX_B"], {"same_as": "a.py:MAX_B"}),
        (["--title", "Apples"], {"inherited": True, "title": "Apples"}),
        (["--confirm"], {"inherited": True}),
        (["--no-inherited"], {}),
    ],
)
def test_a_reason_ends_an_inheritance_and_other_keys_do_not(repo, set_keys, options, keys):
    set_keys("inherited = true\n", *options)
    assert repo.entries[A] == {"figure": "5", **keys}


@pytest.mark.parametrize(
    ("options", "keys"),
    [
        (["--no-public"], {"title": "Apples", "unit": "rows"}),
        (["--unit", ""], {"title": "Apples", "public": True}),
        (["--order", "0"], {"title": "Apples", "public": True, "unit": "rows", "order": 0}),
    ],
)
def test_a_blank_or_a_no_removes_its_key_but_zero_is_a_value(repo, set_keys, options, keys):
    set_keys(f'{WHY}title = "Apples"\npublic = true\nunit = "rows"\n', *options)
    assert repo.entries[A] == {"figure": "5", "why": "Old.", **keys}


def test_it_names_what_it_changed_and_quotes_the_words_that_it_replaced(set_keys):
    keys = f'{DOUBTED}{WHY}unit = "rows"\ntitle = "Apples"\n'
    said = set_keys(keys, "--unit", "items", "--why", "New.", "--title", "Apples")
    assert said == [f"changed  {A}: unit, why, was", 'before: why = "Old."']


@pytest.mark.parametrize("options", [["--why", "Old."], ["--confirm"], ["--title", ""]])
def test_saying_what_the_entry_says_changes_no_byte(repo, set_keys, options):
    assert set_keys("why   =  'Old.'  # Mine.\n", *options) == [f"kept     {A}: as it was"]
    assert "why   =  'Old.'  # Mine.\n" in repo.read()


def test_a_same_as_that_is_broken_already_does_not_stop_other_edits(repo, set_keys):
    set_keys('same_as = "a.py:GONE"\n', "--title", "Apples")
    assert repo.entries[A]["title"] == "Apples"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (
            [A, "--public"],
            f"{A}: a public entry needs a title, since the public page shows no symbols",
        ),
        (
            [A, "--same-as", "a.py:GONE"],
            f"{A}: Its `same_as` is a.py:GONE, which has no entry.",
        ),
        (
            ["a.py:MAX_AA", "--why", "New."],
            f"a.py:MAX_AA: has no entry. Did you mean {A}? "
            "For a new figure, run `pytest-limits update` first.",
        ),
    ],
)
def test_a_bad_request_is_named_and_nothing_is_written(repo, arguments, problem):
    repo.adopt("MAX_A = 5\n")
    before = repo.read()
    assert repo.error("set", *arguments) == f"error: {problem}\nerror: Nothing was written.\n"
    assert repo.read() == before


@pytest.mark.parametrize("address", ["src/a.py:MAX_A", "./src/a.py:MAX_A", r"src\a.py:MAX_A"])
def test_an_address_is_found_however_it_is_typed(repo, address):
    repo.adopt("MAX_A = 5\n", "src/a.py")
    assert repo.run("set", address, "--why", "New.").status == 0
    assert repo.entries == {"src/a.py:MAX_A": {"figure": "5", "why": "New."}}


def test_an_entry_whose_figure_is_gone_can_still_be_given_its_link(repo):
    repo.adopt("MAX_A = 5\nMAX_B = 5\n")
    repo.write("a.py", "MAX_B = 5\n")
    assert repo.run("set", A, "--same-as", "a.py:MAX_B").status == 1
    assert repo.entries[A] == {"figure": "5", "same_as": "a.py:MAX_B"}


def test_an_unswept_entry_is_set_by_its_name(repo):
    repo.write("a.py", "")
    repo.inventory('[unswept.queue]\nfigure = "500"\nwhy = "Old."\ntitle = "Queue"\n')
    result = repo.run("set", "unswept.queue", "--why", "New.", "--title", "Queue")
    assert result.out.startswith("changed  unswept.queue: why\n")
    assert repo.data["unswept"] == {"queue": {"figure": "500", "why": "New.", "title": "Queue"}}
