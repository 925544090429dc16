"""What a reason was not written for stays red after `update`, until a person has answered."""

import pytest

SHARED = """\
import os
MAX_ROWS = 500
def page(rows):
    if len(rows) > 500: raise TooMany
MAX_PAGE = int(os.getenv("APP_PAGE", "500"))
"""
GUARD = "a.py:page/len(rows)"


@pytest.fixture
def shared(repo):
    """Two entries that share the reason of MAX_ROWS."""
    repo.adopt(SHARED)
    repo.run("set", "a.py:MAX_ROWS", "--why", "The grid freezes above 500.")
    for address in (GUARD, "a.py:MAX_PAGE"):
        assert repo.run("set", address, "--same-as", "a.py:MAX_ROWS").status == 0
    return repo


@pytest.mark.parametrize(
    ("old", "new", "address"),
    [("> 500", "< 500", GUARD), ("> 500", ">= 500", GUARD), ("APP_PAGE", "PAGE", "a.py:MAX_PAGE")],
)
def test_a_same_as_does_not_answer_for_another_operator_or_setting(shared, old, new, address):
    shared.replace("a.py", old, new)
    assert shared.run("update").status == 1
    assert shared.findings() == [f"unexplained {address}"]


def test_figures_that_share_a_reason_and_change_together_need_one_answer(shared):
    shared.replace("a.py", "500", "9000")
    shared.run("update")
    assert shared.findings() == ["unexplained a.py:MAX_ROWS"]


def test_a_doubt_goes_with_the_reason_to_the_entry_that_inherits_it(shared):
    shared.replace("a.py", "500", "9000")
    shared.run("update")
    shared.replace("a.py", "MAX_ROWS = 9000\n", "")
    assert shared.run("update", "--prune").status == 1
    assert shared.entries["a.py:MAX_PAGE"]["was"] == "500"


def test_a_figure_that_comes_back_does_not_clear_the_doubt_about_its_unit(repo):
    repo.adopt("TIMEOUT_MS = 500\ndef f(s): s.get(timeout=TIMEOUT_MS)\n")
    repo.explain("Half a second.")
    for old, new in (("500", "600"), ("_MS", "_S"), ("600", "500")):
        repo.replace("a.py", old, new)
        assert repo.run("update").status == 1
    assert repo.entries["a.py:TIMEOUT_S"]["was"] == ["500", "600 ms"]


USES = """\
MAX_ROWS = 500
MAX_ITEMS = 90000
SHORT_WAIT = 2
LONG_WAIT = 600
def page(s, rows, items):
    if len(rows) > MAX_ROWS: raise TooMany
    s.get(timeout=SHORT_WAIT)
"""


@pytest.mark.parametrize(
    ("old", "new", "was"),
    [
        ("len(rows) > MAX_ROWS", "len(items) > MAX_ITEMS", "> MAX_ROWS"),
        ("s.get(timeout=SHORT_WAIT)", "t.fetch(timeout=LONG_WAIT)", "SHORT_WAIT"),
    ],
)
def test_a_rename_does_not_hide_that_a_use_applies_another_constant(repo, old, new, was):
    repo.adopt(USES)
    repo.replace("a.py", old, new)
    assert "It replaces a.py:page/" in repo.run("check").out
    assert repo.run("update").status == 1
    assert [entry["was"] for entry in repo.entries.values() if "was" in entry] == [was]


@pytest.mark.parametrize(
    "new",
    ["pass\ndef other(items):\n    if len(items) > MAX_ITEMS: raise E", "s.put(items[:MAX_ITEMS])"],
)
def test_a_use_elsewhere_or_of_another_sort_replaces_nothing(repo, new):
    repo.adopt(USES.replace("    s.get(timeout=SHORT_WAIT)\n", ""))
    repo.replace("a.py", "if len(rows) > MAX_ROWS: raise TooMany", new)
    repo.run("update")
    assert repo.findings() == ["vanished a.py:page/len(rows)"]


def test_a_use_of_a_new_constant_leaves_the_answer_to_that_constant(repo):
    repo.adopt(USES)
    repo.replace("a.py", "len(rows) > MAX_ROWS", "len(items) > MAX_NEW")
    repo.replace("a.py", "SHORT_WAIT)", "NEW_WAIT)\nMAX_NEW = 7\nNEW_WAIT = 9")
    repo.explain()
    assert "confirm" not in repo.run("check").out
    repo.run("update", "--prune")
    assert repo.findings() == ["unexplained a.py:MAX_NEW", "unexplained a.py:NEW_WAIT"]


MIXED = "WAIT_S = 5\ndef f(s):\n    s.get(timeout=WAIT_S)\n    s.get(timeout={})\n"


@pytest.mark.parametrize("target", ["a.py:WAIT_S", "nowhere.py:NOPE"])
def test_a_use_at_an_address_does_not_excuse_a_number_beside_it(repo, target):
    repo.adopt(MIXED.format(9999))
    repo.error("set", "a.py:f/s.get.timeout", "--same-as", target)
    repo.replace("limits.toml", '"9999"]', f'"9999"]\nsame_as = "{target}"')
    assert repo.findings() == ["uncoupled a.py:f/s.get.timeout"]


def test_update_keeps_a_true_same_as_beside_a_use(repo):
    repo.adopt(MIXED.format(5))
    assert repo.run("set", "a.py:f/s.get.timeout", "--same-as", "a.py:WAIT_S").status == 0
    assert repo.run("update").status == 0
    assert repo.entries["a.py:f/s.get.timeout"]["same_as"] == "a.py:WAIT_S"


def test_a_number_that_joins_a_use_owes_its_own_reason(repo):
    repo.adopt("WAIT_S = 5\ndef f(s):\n    s.get(timeout=WAIT_S)\n")
    repo.write("a.py", MIXED.format(5))
    assert repo.findings() == ["changed a.py:f/s.get.timeout"]
    assert repo.run("update").status == 1
    assert "same_as" not in repo.entries["a.py:f/s.get.timeout"]


@pytest.mark.parametrize("comment", ["", "# The upload.\n"])
def test_inlining_a_constant_does_not_drop_its_setting_in_silence(repo, comment):
    constant = 'import os\nMAX_B = int(os.getenv("MAXB", 4096))\n'
    repo.adopt(constant + "def f(b):\n    if len(b) > MAX_B: raise E\n")
    repo.explain()
    repo.replace("limits.toml", '[limits."a.py:f/', comment + '[limits."a.py:f/')
    repo.write("a.py", "def f(b):\n    if len(b) > 4096: raise E\n")
    assert repo.run("update").status == 1
    entry = repo.entries["a.py:f/len(b)"]
    assert "set by MAXB" in entry["was"]
    assert not entry.keys() & {"control", "setting"}


def test_update_says_what_a_repointed_name_now_reads(repo):
    repo.write("caps.py", "MAX_ROWS = 500\n")
    repo.write("other.py", "MAX_ROWS = 800\n")
    repo.adopt("from caps import MAX_ROWS\ndef f(rows):\n    if len(rows) > MAX_ROWS: raise E\n")
    repo.replace("a.py", "caps", "other")
    for command in ("check", "update"):
        assert "> MAX_ROWS now reads other.py:MAX_ROWS" in repo.run(command).out


@pytest.mark.parametrize("command", ["add", "set"])
def test_a_new_reason_does_not_answer_for_a_reading_of_the_old_figure(repo, command):
    repo.adopt("MAX_ROWS = 500\n")
    repo.run("set", "a.py:MAX_ROWS", "--why", "Old.", "--reading", "five hundred")
    repo.replace("a.py", "500", "600")
    repo.run("update")
    repo.run(command, "a.py:MAX_ROWS", "--why", "New.")
    assert repo.entries["a.py:MAX_ROWS"]["was"] == "500"
    assert (
        repo.run("set", "a.py:MAX_ROWS", "--reading", "six hundred", "--why", "Newer.").status == 0
    )
