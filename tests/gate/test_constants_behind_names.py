"""A name is worth what stands behind it: the gate compares that, before and now."""

import pytest

from support import in_function


def messages(repo):
    return {finding["address"]: finding["message"] for finding in repo.json("check")["findings"]}


def importing(module, figure="WAIT", names="WAIT"):
    return f"from {module} import {names}\n" + in_function(f"get(timeout={figure})")


GET = "a.py:f/get.timeout"


@pytest.mark.parametrize(
    ("figure", "other", "message"),
    [
        ("WAIT", 9, "WAIT now reads c.py:WAIT, which is looser."),
        ("WAIT", 2, "WAIT now reads c.py:WAIT, which is tighter."),
        ("WAIT", 5, "WAIT now reads c.py:WAIT, which is the same amount."),
        ("2 * WAIT", 9, "2 * WAIT now reads c.py:WAIT, which is looser."),
    ],
)
def test_another_import_is_judged_by_the_amount_that_it_brings(repo, figure, other, message):
    repo.write("b.py", "WAIT = 5")
    repo.write("c.py", f"WAIT = {other}\nput(timeout=WAIT)")
    repo.adopt(importing("b", figure))
    repo.write("a.py", importing("c", figure))
    assert messages(repo) == {GET: message}


def test_another_import_is_seen_though_the_function_is_renamed_too(repo):
    repo.write("b.py", "WAIT = 5")
    repo.write("c.py", "WAIT = 9\nput(timeout=WAIT)")
    repo.adopt(importing("b"))
    repo.write("a.py", importing("c").replace("def f", "def g"))
    assert repo.run("update").status == 1
    assert repo.entries["a.py:g/get.timeout"]["was"] == "b.py:WAIT"


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (["WAIT", "30"], ["WAIT", "30"], "WAIT now reads c.py:WAIT, which is looser."),
        (["WAIT"], ["2 * WAIT"], "WAIT is now 2 * WAIT, which is looser."),
        (["WAIT"], ["WAIT", "WAIT"], "WAIT was in 1 place here, and is now in 2."),
        (
            ["WAIT", "OWN_WAIT"],
            ["WAIT", "OWN_WAIT"],
            "WAIT now reads c.py:WAIT, a.py:OWN_WAIT, which is looser.",
        ),
    ],
)
def test_another_import_touches_only_the_figures_that_read_it(repo, before, after, message):
    def source(module, figures):
        body = "\n".join(f"get(timeout={figure})" for figure in figures)
        return f"from {module} import WAIT\nOWN_WAIT = 7\n{in_function(body)}"

    repo.write("b.py", "WAIT = 5")
    repo.write("c.py", "WAIT = 9\nput(timeout=WAIT)")
    repo.adopt(source("b", before))
    repo.write("a.py", source("c", after))
    assert messages(repo) == {GET: message}


def test_a_constant_that_moves_to_another_file_is_one_finding(repo):
    repo.write("b.py", "WAIT = 5")
    repo.adopt(importing("b"))
    (repo.root / "b.py").rename("c.py")
    repo.write("a.py", importing("c"))
    assert messages(repo) == {"c.py:WAIT": "5 has moved here from b.py:WAIT."}


def test_a_constant_that_is_renamed_with_its_uses_is_one_finding(repo):
    repo.adopt("WAIT = 5\n" + in_function("get(timeout=WAIT)\nput(timeout=WAIT)"))
    repo.replace("a.py", "WAIT", "PATIENCE")
    assert messages(repo) == {"a.py:PATIENCE": "5 has moved here from a.py:WAIT."}


def test_a_constant_is_not_renamed_to_one_that_had_an_entry(repo):
    repo.adopt("WAIT = 5\nLONG_WAIT = 9\n" + in_function("get(timeout=WAIT)"))
    repo.write("a.py", "LONG_WAIT = 5\n" + in_function("get(timeout=LONG_WAIT)"))
    assert repo.findings() == ["vanished a.py:WAIT", "changed a.py:LONG_WAIT", f"moved {GET}"]


def test_a_constant_that_is_still_there_has_not_been_renamed(repo):
    repo.adopt("WAIT = 5\n" + in_function("get(timeout=WAIT)"))
    repo.write("a.py", "WAIT = 9\nLONG_WAIT = 5\n" + in_function("get(timeout=LONG_WAIT)"))
    assert messages(repo)["a.py:WAIT"] == "5 is now 9."


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "3600",
            "60",
            {GET: "HOUR * MAX_HOURS now reads b.py:HOUR = 60, b.py:MAX_HOURS, which is tighter."},
        ),
        ("= 2", "= 3", {"b.py:MAX_HOURS": "2 is now 3, which is looser."}),
    ],
)
def test_a_constant_changes_its_readers_only_if_it_has_no_entry(repo, old, new, expected):
    repo.write("b.py", "HOUR = 3600\nMAX_HOURS = 2")
    repo.adopt(importing("b", "HOUR * MAX_HOURS", "HOUR, MAX_HOURS"))
    repo.replace("b.py", old, new)
    assert messages(repo) == expected


@pytest.mark.parametrize(
    ("hour", "second", "message"),
    [
        (60, "30", "HOUR now reads b.py:HOUR = 60, which is tighter."),
        (3600, "WAIT", "30 is now WAIT, which is tighter."),
    ],
)
def test_a_unit_changes_only_its_readers_and_only_with_its_value(repo, hour, second, message):
    source = "from b import HOUR, WAIT\n" + in_function("get(timeout=HOUR), get(timeout={})")
    repo.write("b.py", "HOUR = 3600\nWAIT = 5")
    repo.adopt(source.format(30))
    repo.write("b.py", f"HOUR = {hour}\nWAIT = 5")
    repo.write("a.py", source.format(second))
    assert messages(repo) == {GET: message}


def test_a_constant_that_an_entry_has_yet_to_record_is_no_change(repo):
    repo.write("a.py", "WAIT = 5\nMAX_TRIES = 3\n" + in_function("get(timeout=WAIT * MAX_TRIES)"))
    repo.inventory(f"""
        [limits]
        "a.py:WAIT" = {{ figure = 5, why = "A." }}
        "a.py:MAX_TRIES" = {{ figure = 3, why = "B." }}
        "{GET}" = {{ figure = "WAIT * MAX_TRIES", reads = ["a.py:WAIT"], why = "C." }}
    """)
    assert repo.findings() == []


def test_a_constant_that_comes_to_be_a_limit_leaves_its_readers_alone(repo):
    repo.write("b.py", "WAIT = 5  # NOT_A_LIMIT: a unit")
    repo.adopt(importing("b", "2 * WAIT"))
    repo.write("b.py", "WAIT = 5")
    assert repo.findings() == ["appeared b.py:WAIT"]


def test_a_constant_that_comes_to_be_excluded_leaves_its_readers_alone(repo):
    repo.write("b.py", "WAIT = 5")
    repo.adopt(importing("b", "2 * WAIT"))
    repo.write("b.py", "WAIT = 5  # NOT_A_LIMIT: a unit")
    assert repo.findings() == ["stale-exclusion b.py:WAIT"]


def test_a_persons_same_as_is_no_record_of_what_a_figure_read(repo):
    repo.write("a.py", "WAIT = 5\nLONG_WAIT = 10\n" + in_function("get(timeout=2 * WAIT)"))
    repo.inventory(f"""
        [limits]
        "a.py:WAIT" = {{ figure = 5, why = "A." }}
        "a.py:LONG_WAIT" = {{ figure = 10, why = "B." }}
        "{GET}" = {{ figure = "2 * WAIT", same_as = "a.py:LONG_WAIT" }}
    """)
    assert repo.findings() == []


def test_an_entry_that_records_no_constant_takes_the_name_as_it_stands_now(repo):
    repo.write("a.py", "WAIT = 5\n" + in_function("get(timeout=2 * WAIT)"))
    repo.inventory(f"""
        [limits]
        "a.py:WAIT" = {{ figure = 5, why = "A." }}
        "{GET}" = {{ figure = "2 * WAIT", why = "B." }}
    """)
    assert repo.findings() == []
    repo.replace("a.py", "2 * WAIT", "11")
    assert messages(repo) == {GET: "2 * WAIT is now 11, which is looser."}
    (repo.root / "a.py").rename("b.py")
    assert f"vanished {GET}" in repo.findings()


@pytest.mark.parametrize(
    ("names", "figure"),
    [
        ("WAIT as PATIENCE", "PATIENCE * 3"),
        ("WAIT as PATIENCE, MAX_TRIES", "PATIENCE * MAX_TRIES"),
        ("WAIT, MAX_TRIES as TRIES", "WAIT * TRIES"),
        ("LONG_WAIT", "LONG_WAIT"),
    ],
)
def test_the_old_amount_is_that_of_the_inventory_under_any_alias(repo, names, figure):
    repo.write("b.py", "WAIT = 5\nMAX_TRIES = 3\nLONG_WAIT = 3 * WAIT")
    repo.adopt(importing("b", figure, names))
    repo.replace("b.py", "5", "50")
    repo.write("a.py", in_function("get(timeout=16)"))
    assert f"{figure} is now 16, which is looser." in repo.run("check").out


def test_a_name_that_was_never_resolved_gives_no_direction(repo):
    repo.write("b.py", "WAIT = 5")
    repo.adopt(importing("b", "PATIENCE * UNKNOWN", "WAIT as PATIENCE"))
    repo.write("a.py", in_function("get(timeout=16)"))
    assert messages(repo) == {GET: "PATIENCE * UNKNOWN is now 16."}


def test_a_constant_whose_entry_was_deleted_is_taken_from_the_source(repo):
    repo.write("a.py", "WAIT = 5\n" + in_function("get(timeout=11)"))
    repo.inventory(f'[limits."{GET}"]\nfigure = "2 * WAIT"\nreads = ["a.py:WAIT"]\nwhy = "A."')
    assert messages(repo)[GET] == "2 * WAIT is now 11, which is looser."


def test_entries_that_read_each_other_are_still_compared(repo):
    repo.write("a.py", "MAX_A = 5\nMAX_B = 9")
    repo.inventory("""
        [limits]
        "a.py:MAX_A" = { figure = "2 * MAX_B", reads = ["a.py:MAX_B"], why = "A." }
        "a.py:MAX_B" = { figure = "2 * MAX_A", reads = ["a.py:MAX_A"], why = "B." }
    """)
    assert repo.findings() == ["changed a.py:MAX_A", "changed a.py:MAX_B"]
