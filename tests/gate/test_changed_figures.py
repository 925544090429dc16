"""What a `changed` finding says: what differs, which way it went, and what is now owed."""

import pytest

from support import in_function

RUN = "If the change is meant, run `pytest-limits update`"
CONFIRM = f"The reason on record: Because.\n{RUN}, and then confirm or rewrite that reason."
WRITE = f"{RUN} and write its `why` in limits.toml."


def change(repo):
    [finding] = (row for row in repo.json("check")["findings"] if row["kind"] == "changed")
    return finding


def calls(*timeouts):
    return in_function("\n".join(f"get(timeout={timeout})" for timeout in timeouts))


def guards(*comparisons):
    return in_function("\n".join(f"if len(body) {test}: raise E" for test in comparisons))


@pytest.mark.parametrize(
    ("before", "after", "message", "line"),
    [
        (calls(5), calls(9), "5 is now 9, which is looser.", 2),
        (calls(5), calls(None), "5 is now None.", 2),
        (calls(5, 9), calls(7, 9), "5 is now 7, which is looser.", 2),
        (calls(2, 5), calls(2, 7), "5 is now 7, which is looser.", 3),
        (calls(5, 9), calls(5, 7), "9 is now 7, which is tighter.", 3),
        (calls(5), calls(5, 9), "9 is new here, beside 5.", 3),
        (calls(5), calls(5, 5), "5 was in 1 place here, and is now in 2.", 3),
        (calls(5, 9), calls(9), "5 is gone, and 9 remains.", 2),
        (calls(5, 5), calls(5), "5 was in 2 places here, and is now in 1.", 2),
    ],
)
def test_it_names_and_points_at_only_the_figures_that_differ(repo, before, after, message, line):
    repo.adopt(before)
    repo.write("a.py", after)
    finding = change(repo)
    assert (finding["message"], finding["line"]) == (message, line)


def test_its_old_and_new_are_all_the_figures_at_the_address(repo):
    repo.adopt(calls(5, 9))
    repo.write("a.py", calls(5, 7))
    finding = change(repo)
    assert (finding["old"], finding["new"]) == (["5", "9"], ["5", "7"])


@pytest.mark.parametrize(
    ("before", "after", "direction"),
    [
        (calls(5, 9), calls(20, 30), "looser"),
        (calls(5, 9), calls(6, 8), None),
        (calls(5, 9), calls(2, 30), None),
        (guards("> 500"), guards(">= 400"), "tighter"),
        (guards("> 500", "< 20"), guards("> 600", "< 10"), "looser"),
        (guards("> 500", "< 20"), guards("> 400", "< 30"), "tighter"),
        (guards("> 500", "< 20"), guards("> 600", "< 30"), None),
    ],
)
def test_several_changes_have_a_direction_only_if_they_agree(repo, before, after, direction):
    repo.adopt(before)
    repo.write("a.py", after)
    assert change(repo)["direction"] == direction


@pytest.mark.parametrize(("count", "direction"), [(20, "looser"), (21, None)])
def test_too_many_changes_at_one_address_have_no_direction(repo, count, direction):
    repo.adopt(calls(*range(100, 100 + count)))
    repo.write("a.py", calls(*range(200, 200 + count)))
    assert change(repo)["direction"] == direction


@pytest.mark.parametrize(
    ("use", "old", "new", "direction"),
    [
        ("take({})", "MAX_FEW", "MAX_MANY", "looser"),
        ("take({})", "MIN_FEW", "MIN_MANY", "tighter"),
        ("take(limit={})", "MIN_FEW", "MIN_MANY", "looser"),
        ("sleep(2 * {})", "MAX_FEW", "MAX_MANY", None),
    ],
)
def test_a_use_takes_its_direction_from_its_constant_if_its_own_name_has_none(
    repo, use, old, new, direction
):
    constants = "MAX_FEW = 5\nMAX_MANY = 9\nMIN_FEW = 5\nMIN_MANY = 9\n"
    repo.adopt(constants + in_function(use.format(old)))
    repo.write("a.py", constants + in_function(use.format(new)))
    assert change(repo)["direction"] == direction


def test_a_key_that_its_program_treats_as_a_ceiling_has_a_direction(repo):
    repo.adopt("events { worker_connections 512; }", "nginx.conf")
    repo.replace("nginx.conf", "512", "900")
    assert change(repo)["direction"] == "looser"


def test_a_longer_pause_is_neither_looser_nor_tighter(repo):
    repo.adopt(in_function("time.sleep(5)"))
    repo.replace("a.py", "5", "9")
    assert change(repo)["message"] == "5 is now 9."


@pytest.mark.parametrize(
    ("before", "after", "inherited", "explained"),
    [
        (calls(5), calls(9), WRITE, CONFIRM),
        (calls(5), calls(5, 9), WRITE, CONFIRM),
        (calls("WAIT"), calls("LONG_WAIT"), WRITE, CONFIRM),
        (calls("WAIT"), calls("WAIT", "WAIT"), f"{RUN}.", f"{RUN}."),
        (calls("WAIT"), "NEW_WAIT = 7\n" + calls("NEW_WAIT"), f"{RUN}.", f"{RUN}."),
        (calls("WAIT"), "NEW_WAIT = 7\nMAX_B = 8\n" + calls("NEW_WAIT"), f"{RUN}.", f"{RUN}."),
    ],
)
def test_the_remedy_asks_only_for_what_will_be_owed(repo, before, after, inherited, explained):
    constants = "WAIT = 2\nLONG_WAIT = 60\n"
    repo.adopt(constants + before)
    repo.write("a.py", constants + after)
    assert change(repo)["remedy"] == inherited
    repo.explain()
    assert change(repo)["remedy"] == explained


@pytest.mark.parametrize(("why", "remedy"), [("", f"{RUN}."), ("Because.", CONFIRM)])
def test_an_optional_reason_is_asked_about_only_if_it_was_given(repo, why, remedy):
    repo.write("a.py", in_function("time.sleep(9)"))
    repo.inventory(f"""
        sweep.reason_optional = ["pause"]
        limits."a.py:f/time.sleep" = {{ figure = 5, why = "{why}" }}
    """)
    assert change(repo)["remedy"] == remedy


def test_a_reason_of_several_lines_is_quoted_in_one(repo):
    repo.adopt(calls(5))
    repo.explain(r"One,\n  two.")
    repo.write("a.py", calls(9))
    assert change(repo)["remedy"].startswith("The reason on record: One, two.\n")


def from_environment(variable):
    return f'MAX_JOBS = int(os.getenv("{variable}", "4"))'


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (from_environment("A"), from_environment("B"), "It is now set by B, and no longer by A."),
        ("MAX_JOBS = 4", from_environment("B"), "It is now set by B."),
        (from_environment("A"), "MAX_JOBS = 4", "It no longer reads A."),
    ],
)
def test_a_setting_that_comes_goes_or_is_renamed_is_named(repo, before, after, message):
    repo.adopt(before)
    repo.write("a.py", after)
    assert change(repo)["message"] == message


@pytest.mark.parametrize(
    ("keys", "messages"),
    [
        ('reads = ["$JOBS"]', []),
        ('setting = "JOBS"', []),
        ('setting = "JOBS, or --jobs"', []),
        ("", ["It is now set by JOBS."]),
        ('setting = "MAX_JOBS"', ["It is now set by JOBS, and no longer by MAX_JOBS."]),
        ('setting = "app.JOBS"', ["It is now set by JOBS, and no longer by app.JOBS."]),
        ('setting = "NO-JOBS"', ["It is now set by JOBS, and no longer by NO-JOBS."]),
    ],
)
def test_an_entry_must_name_the_setting_in_its_own_words_or_in_reads(repo, keys, messages):
    repo.write("a.py", from_environment("JOBS"))
    repo.inventory(f'[limits."a.py:MAX_JOBS"]\nfigure = 4\nwhy = "A."\n{keys}')
    assert [finding["message"] for finding in repo.json("check")["findings"]] == messages


def test_figures_that_can_be_paired_in_two_ways_have_no_direction(repo):
    repo.adopt("def f(): get(timeout=5), get(timeout=9)")
    repo.write("a.py", "def f(): get(timeout=30), get(timeout=7)")
    [finding] = repo.json("check")["findings"]
    assert finding["direction"] is None
