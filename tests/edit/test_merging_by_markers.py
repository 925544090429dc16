"""`update` on conflict markers alone, with no git: what it says, and where comments go."""

import pytest

A = "a.py:MAX_A"
ENTRY = f'[limits."{A}"]\nfigure = "1"\nwhy = "First."\n'
RATE = '[unswept.rate]\nfigure = "9"\nwhy = "Rate."\n'
KEPT = "merged   limits.toml: the changes of both sides are kept"
PRIVATE = "# It is private until someone has read what the merge made of it."


@pytest.fixture
def merge(repo):
    """Merges two texts that follow `format`, and gives the lines that report on it."""
    repo.write("a.py", "MAX_A = 1\nMAX_ROWS = 4  # NOT_A_LIMIT: a test\n")

    def run(base, ours, theirs):
        middle = "" if base is None else f"||||||| base\n{base}"
        repo.inventory(f"<<<<<<< ours\n{ours}{middle}=======\n{theirs}>>>>>>> theirs\n")
        result = repo.run("update")
        assert result.status in (0, 1), result
        return result.out.partition("\n\n")[0].splitlines()

    return run


def text(repo):
    return repo.read().removeprefix("format = 3\n")


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        (ENTRY + RATE, ENTRY, []),
        (
            ENTRY.replace("First", "One") + RATE,
            ENTRY.replace("First", "Two") + RATE,
            [f"changed  {A}: the two sides differ on its why"],
        ),
        (
            RATE,
            ENTRY.replace("First", "Two") + RATE,
            [f"changed  {A}: the two sides differ on whether to keep it"],
        ),
        (
            ENTRY + RATE.replace("9", "7"),
            ENTRY + RATE.replace("9", "8"),
            ["changed  unswept.rate.figure: the two sides differ. See [[disputed]]"],
        ),
    ],
)
def test_it_says_that_it_merged_and_names_each_dispute(merge, ours, theirs, said):
    assert merge(ENTRY + RATE, ours, theirs) == [KEPT, *said]


def test_only_the_lines_that_the_other_side_changed_are_rewritten(repo, merge):
    base = f"[sweep]\nexclude=[ 'b/' ]\n[limits.'{A}']\nfigure=1\nwhy='First.'\ntitle='Old'\n"
    merge(base, base, base.replace("'Old'", "'New'"))
    assert text(repo) == base.replace("'Old'", '"New"')


@pytest.mark.parametrize(
    ("base", "theirs"),
    [
        (f"[page]\n{ENTRY}", f"# New.\n[page]\n{ENTRY}"),
        (f"# Old.\n[page]\n{ENTRY}", f"# New.\n[page]\n{ENTRY}"),
        (f"[page]  # Old.\n{ENTRY}", f"[page]\n{ENTRY}"),
        (f"# One.\n# Two.\n{ENTRY}", f"# Two.\n{ENTRY}"),
        (f"{ENTRY}# Old.\n\n{RATE}", f"{ENTRY}\n{RATE}"),
        (ENTRY.replace('"1"', '"1"  # Old.'), ENTRY),
        (
            f"[page]\n# Same.\nbacklog = true\n{ENTRY}",
            f"[page]\n# Same.\n# New.\nbacklog = true\n{ENTRY}",
        ),
        (
            f"[page]\nbacklog = true\n{ENTRY}",
            f"[page]\n# New.\nbacklog = true\n{ENTRY}",
        ),
    ],
)
def test_the_other_sides_edit_of_a_comment_is_made_in_its_place(repo, merge, base, theirs):
    merge(base, base, theirs)
    assert text(repo) == theirs


def test_a_comment_that_both_sides_added_stands_once(repo, merge):
    merge(ENTRY, f"# New.\n{ENTRY}", f"# New.\n{ENTRY}")
    assert text(repo) == f"# New.\n{ENTRY}"


def test_a_comment_that_we_deleted_does_not_come_back(repo, merge):
    old = f"# Banner.\n\n# Old.\n{ENTRY}"
    merge(old, ENTRY, old)
    assert text(repo) == ENTRY


def test_a_banner_that_has_no_place_goes_to_the_end_after_a_blank_line(repo, merge):
    merge(ENTRY, ENTRY, f"# One.\n# Two.\n\n{ENTRY}")
    assert text(repo) == f"{ENTRY}\n# One.\n# Two.\n"


def test_a_comment_that_both_sides_keep_outlasts_the_entry_that_it_stood_on(repo, merge):
    base = f"{ENTRY}# Shared.\n{RATE}"
    merge(base, base, f"# Shared.\n\n{ENTRY}")
    assert (repo.comments(), "unswept" in repo.data) == (["# Shared."], False)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "is_kept"),
    [
        ("[page]\n", "[page]\n", "", False),
        ("[page]\n", "[page]\n", "[page]\n", True),
        ("", "[page]\n", "", True),
        ("[page]\n", "[page]\nbacklog = false\n", "", True),
    ],
)
def test_a_header_goes_only_if_one_side_deleted_it_and_it_is_empty(
    repo, merge, base, ours, theirs, is_kept
):
    merge(ENTRY + base, ENTRY + ours, ENTRY + theirs)
    assert ("page" in repo.data) == is_kept


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "notes"),
    [
        ('title = "A"', 'title = "B"', 'title = "C"', ['# The other side had: title = "C"']),
        ('advice = "A."', 'advice = "B."', 'advice = "C."', []),
        ('advice = "A."', "", 'advice = "C."', ["# The other side had no advice."]),
        ('advice = "A."', 'advice = "B."', "", ["# The other side had no advice."]),
        ('advice = "A."', 'advice = ""', 'advice = "C."', ['# The other side had: advice = ""']),
        (
            'title = "A"',
            'title = "A"\npublic = true',
            'title = "A"\npublic = false',
            ["# The other side had: public = true", PRIVATE],
        ),
    ],
)
def test_a_comment_says_what_a_disputed_entry_does_not_show(repo, merge, base, ours, theirs, notes):
    merge(*(f"{ENTRY}{keys}\n" for keys in (base, ours, theirs)))
    assert repo.comments() == notes


def test_a_section_named_public_publishes_nothing(repo, merge):
    merge(*(f'{ENTRY}[page.sections]\npublic = "{intro}"\n' for intro in ("A.", "B.", "C.")))
    assert repo.data["page"]["sections"] == {"public": "B. (The other side:) C."}
    assert repo.comments() == []


def test_a_section_is_prose_whatever_it_is_named(repo, merge):
    merge(*(f'{ENTRY}[page.sections]\ntitle = "{intro}"\n' for intro in ("A.", "B.", "C.")))
    assert repo.data["page"]["sections"] == {"title": "B. (The other side:) C."}


def test_a_dispute_does_not_repeat_the_comment_of_what_is_still_there(repo, merge):
    page = ENTRY + '[page]\n# Mine.\npath = "{}.md"\n'
    merge(*map(page.format, "abc"))
    assert repo.comments() == ["# Mine."]


def test_a_disputed_switch_is_off(repo, merge):
    merge(None, f"{ENTRY}[page]\nbacklog = true\n", f"{ENTRY}[page]\nbacklog = false\n")
    assert repo.data["page"] == {"backlog": False}
    assert repo.data["disputed"] == [{"at": "page.backlog", "ours": "true", "theirs": "false"}]


def test_an_item_that_both_sides_added_to_a_list_stands_once(repo, merge):
    words = ENTRY + "[vocabulary]\nlimit = {}\n"
    merge(*map(words.format, (["seats"], ["seats", "fuel"], ["gas", "fuel"])))
    assert repo.data["vocabulary"]["limit"] == ["fuel", "gas"]


@pytest.mark.parametrize("deleter", [0, 1])
def test_a_list_that_one_side_deleted_and_the_other_changed_is_disputed(repo, merge, deleter):
    sides = [f'{ENTRY}[vocabulary]\nharmless = ["gas"]\n'] * 2
    sides[deleter] = ENTRY
    merge(f'{ENTRY}[vocabulary]\nharmless = ["fuel"]\n', *sides)
    assert [dispute["at"] for dispute in repo.data["disputed"]] == ["vocabulary.harmless"]


def test_two_doubts_are_no_dispute(repo, merge):
    assert merge(ENTRY, f'{ENTRY}was = "2"\n', f'{ENTRY}was = "3"\n') == [KEPT]
    assert repo.entries[A]["was"] == "2"


def test_a_blank_that_nobody_answered_stays(repo, merge):
    blank = ENTRY.replace("First.", "")
    merge(blank, f'{blank}title = "A"\n', f'{blank}unit = "rows"\n')
    assert repo.entries[A] == {"figure": "1", "why": "", "title": "A", "unit": "rows"}


def test_a_reason_outranks_the_other_sides_inheritance(repo, merge):
    merge("", ENTRY.replace('why = "First."', "inherited = true"), ENTRY)
    assert repo.entries[A] == {"figure": "1", "why": "First."}


def test_a_key_that_one_side_added_as_true_is_no_dispute_where_there_is_a_base(repo, merge):
    base = ENTRY + RATE
    assert merge(base, f"{base}inherited = true\n", f'{base}title = "Rates"\n') == [KEPT]


@pytest.mark.parametrize(
    "record",
    [
        'rate = { figure = "9", why = "Rate." }',
        'rate.figure = "9"\nrate.why = "Rate."',
    ],
)
def test_the_other_sides_record_with_no_header_gets_one(repo, merge, record):
    merge(ENTRY, ENTRY, f"{ENTRY}[unswept]\n# Theirs.\n{record}\n")
    assert text(repo) == f"{ENTRY}\n# Theirs.\n{RATE}"


def test_the_other_sides_exclusion_with_dotted_keys_is_taken_whole(repo, merge):
    repo.write("b.py", "MAX_B = 2\n")
    merge(ENTRY, ENTRY, f'{ENTRY}[NOT_A_LIMIT]\n# Theirs.\nMAX_B.why = "No."\nMAX_B.figure = "2"\n')
    assert text(repo).endswith('# Theirs.\nMAX_B = { why = "No.", figure = "2" }\n')


def test_a_new_rule_is_not_taken_for_one_that_is_still_there(repo, merge):
    rule = f'[[coupled]]\nleft = "{A}"\nis = "{{}}"\nright = "unswept.rate"\nwhy = "{{}}"\n'
    base = ENTRY + RATE + rule.format("<", "Old.")
    ours = ENTRY + RATE + rule.format("<=", "New.") + rule.format("<", "Old.")
    merge(base, ours, base.replace("Old.", "Better."))
    rules = [(rule["is"], rule["why"]) for rule in repo.data["coupled"]]
    assert rules == [("<=", "New."), ("<", "Better.")]


def test_with_no_base_the_later_format_holds_and_nothing_is_upgraded_again(repo):
    repo.write("a.py", "MAX_A = 1\n")
    repo.write("limits.toml", f"<<<<<<<\nformat = 2\n=======\nformat = 3\n>>>>>>>\n{ENTRY}")
    assert repo.run("update").out.startswith(f"{KEPT}\n\n")
    assert repo.read() == f"format = 3\n{ENTRY}"


def test_the_other_sides_new_setting_goes_last_in_its_table(repo, merge):
    base = f'{ENTRY}[page]\npath = "limits.md"\n'
    merge(base, base, f"{base}backlog = false\n")
    assert text(repo) == f"{base}backlog = false\n"


def test_a_blank_introduction_does_not_oppose_the_other_sides(repo, merge):
    section = ENTRY + '[page.sections]\nUploads = "{}"\n'
    assert merge(ENTRY, section.format(""), section.format("Intro.")) == [KEPT]
    assert repo.data["page"]["sections"] == {"Uploads": "Intro."}


def test_an_exclusion_that_is_left_with_only_its_reason_is_written_as_text(repo, merge):
    repo.write("b.py", "MAX_B = 2\n")
    values = '{ why = "Old.", figure = "2" }', '{ why = "New.", figure = "2" }', '"Old."'
    merge(*(f"{ENTRY}[NOT_A_LIMIT]\nMAX_B = {value}\n" for value in values))
    assert repo.data["NOT_A_LIMIT"] == {"MAX_B": "New."}


def test_nothing_is_merged_into_entries_that_are_one_inline_table(repo):
    repo.inventory(f"<<<<<<<\nlimits = {{}}\n=======\n{ENTRY}>>>>>>>\n")
    assert "limits is one inline table, which cannot be edited" in repo.error("update")
