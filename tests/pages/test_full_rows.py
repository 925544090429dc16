"""The rows and cells of the tables on the page for contributors."""

import pytest

from pages.tables import WIDE, column, full_page, rows, take_stock, under
from support import in_function


def explained(figure=5, **keys):
    return {"figure": figure, "why": "Because."} | keys


def module_table(repo, source, entries):
    take_stock(repo, source, entries, page=WIDE)
    return under("Limits by module", full_page(repo))


def test_a_row_has_a_column_for_each_key_but_those_meant_for_end_users(repo):
    keys = {
        "effect": "expire",
        "reader": "worker",
        "kind": "policy",
        "advice": "Raise it.",
        "was": "60",
    }
    entry = explained(
        120, unit="s", title="Wait", description="For users.", control="fixed", **keys
    )
    [row] = rows(module_table(repo, "", {"WAIT": entry}))
    assert list(row.items()) == [
        ("Limit", "**Wait**<br>`WAIT`"), ("Figure", "`120`"), ("Value", "2 minutes"),
        ("Who may move it", "Fixed"), ("On reaching it", "Expires"), ("Read by", "worker"),
        ("Kind", "Policy"), ("Why", "Because."), ("Advice", "Raise it."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("figure", "cells"),
    [
        ("5", {"Figure": "`5`", "Value": "5"}),
        ("2 * n", {"Figure": "`2 * n`", "Value": "`2 * n`"}),
        ("2 * 3", {"Figure": "`2 * 3`", "Value": "6"}),
        (["5", "5"], {"Figure": "`5` (2 times)", "Value": "5"}),
        (["5", "6"], {"Figure": "`5`; `6`", "Value": "5 in one place, 6 in another"}),
        ("connect=2, read=5", {"Figure": "`connect=2, read=5`", "Value": "connect 2, read 5"}),
    ],
)
def test_the_value_is_a_reading_or_else_the_figure(repo, figure, cells):
    table = module_table(repo, "", {"A": explained(figure)})
    assert rows(table) == [{"Limit": "`A`", "Why": "Because."} | cells]


def test_the_figures_of_one_row_keep_their_labels(repo):
    entries = {"A": explained("default=5, le=9", title="Size"), "B": explained(7, title="Size")}
    assert rows(module_table(repo, "", entries)) == [
        {
            "Limit": "**Size**<br>`A`<br>`B`", "Figure": "`A`: `default=5, le=9`<br>`B`: `7`",
            "Default": "`A`: 5<br>`B`: 7", "Range": "`A`: at most 9", "Why": "Because.",
        }
    ]  # fmt: skip


def test_only_entries_have_rows_and_those_with_no_title_share_none(repo):
    table = module_table(repo, "B = 5\nA = 5\nMAX_NEW = 5", {"B": explained(), "A": explained()})
    assert column("Limit", table) == ["`A`", "`B`"]
    assert "MAX_NEW" not in full_page(repo)


def test_an_entry_that_restates_another_lends_the_row_its_words_and_its_order(repo):
    restating = {"figure": 5, "same_as": "a.py:C", "advice": "Merge them.", "order": 1}
    entries = {"A": explained(order=2), "B": restating, "C": explained(order=3)}
    table = module_table(repo, "", entries)
    assert column("Limit", table) == ["`C`<br>also `B`", "`A`"]
    assert column("Advice", table) == ["Merge them.", ""]


@pytest.mark.parametrize("source", ["WAIT = 5\ndef f(): get(timeout=WAIT)", "WAIT = 5"])
def test_a_use_is_named_in_its_constants_row_even_once_it_has_gone(repo, source):
    use = {"figure": "WAIT", "same_as": "a.py:WAIT"}
    [row] = rows(module_table(repo, source, {"WAIT": explained(), "f/get.timeout": use}))
    assert (row["Limit"], row["Applied at"]) == ("`WAIT`", "`f` in `a.py`")


def test_a_use_of_several_constants_has_a_row_only_with_a_reason_of_its_own(repo):
    repo.adopt("MIN_S = 5\nMAX_S = 9\ndef f(): get(timeout=(MIN_S, MAX_S))")
    repo.append('[page]\ncolumns = ["applied_at"]')
    page = full_page(repo)
    assert column("Limit", page) == ["`MAX_S`", "`MIN_S`"]
    assert column("Applied at", page) == ["`f` in `a.py`"] * 2
    repo.run("set", "a.py:f/get.timeout", "--why", "Connect, then read.")
    assert column("Limit", full_page(repo)) == ["`f/get.timeout`", "`MAX_S`", "`MIN_S`"]


@pytest.mark.parametrize(
    ("source", "symbol", "expected"),
    [
        ("MAX_A = 5", "MAX_A", "No use was found"),
        ("MAX_A = int(os.getenv('A', 5))", "MAX_A", "No use was found"),
        ("class Job:\n    max_size = 5", "Job.max_size", ""),
        (in_function("return int(os.getenv('MAX_A', 5))"), "f/MAX_A", ""),
        ("CAPS = {'MAX_A': 5}", "CAPS.MAX_A", ""),
    ],
)
def test_only_a_constant_is_said_to_have_no_use(repo, source, symbol, expected):
    table = module_table(repo, source, {symbol: explained()})
    assert repo.json("list")["figures"][0]["address"] == f"a.py:{symbol}"
    assert column("Applied at", table) == [expected]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"control": "caller", "setting": "size"}, "Caller"),
        ({"control": "caller", "setting": "options"}, "Caller: `options`"),
        ({"control": "user", "setting": "size"}, "User: `size`"),
        ({"setting": "SIZE"}, "`SIZE`"),
        ({"control": "user", "figure": "le=9"}, "User, within a fixed bound"),
    ],
)
def test_who_may_move_it(repo, keys, expected):
    table = module_table(repo, "", {"f/size": explained(**keys)})
    assert column("Who may move it", table) == [expected]


def test_a_fixed_figure_in_a_users_row_is_its_bound(repo):
    controls = {"A": "user", "B": "fixed", "C": "delegated"}
    entries = {name: explained(title="Size", control=who) for name, who in controls.items()}
    table = module_table(repo, "", entries)
    assert column("Who may move it", table) == ["User, within a fixed bound<br>Delegated"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "Not checked"),
        ({"path": "queue.rb"}, "Not checked. See `queue.rb`"),
        ({"path": "queue.rb", "contains": "depth = 5"}, "`queue.rb` holds `depth = 5`"),
    ],
)
def test_an_unswept_row_says_how_it_is_checked(repo, keys, expected):
    repo.write("queue.rb", "depth = 5")
    take_stock(repo, "", unswept={"queue": explained(**keys)}, page=WIDE)
    assert column("Checked", under("Limits outside the swept source", full_page(repo))) == [
        expected
    ]


def test_a_title_replaces_an_unswept_name_unless_the_row_has_several(repo):
    titles = {"cdn": "Upload", "proxy": "Upload", "queue": "Depth"}
    take_stock(repo, "", unswept={name: explained(title=title) for name, title in titles.items()})
    assert column("Limit", full_page(repo)) == ["**Upload**<br>cdn<br>proxy", "**Depth**"]


def test_in_a_section_entries_come_before_what_is_unswept(repo):
    repo.adopt("MAX_A = 5", "worker.py")
    repo.run("set", "worker.py:MAX_A", "--section", "Jobs")
    repo.append('[unswept.queue]\nfigure = "5"\nsection = "Jobs"')
    assert column("Limit", full_page(repo)) == ["`worker.py:MAX_A`", "queue"]


def test_a_file_named_unswept_is_still_linked(repo):
    repo.adopt("MAX_A = 5", "unswept.py")
    assert "[`MAX_A`](unswept.py)" in full_page(repo)


def test_a_table_is_narrow_unless_asked(repo):
    entry = explained("default=5, le=9", control="user", effect="reject", advice="Raise it.")
    take_stock(repo, "", {"A": entry})
    assert rows(under("Limits by module", full_page(repo))) == [
        {"Limit": "`A`", "Value": "5, at most 9", "Why": "Because."}
    ]
