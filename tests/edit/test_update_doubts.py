"""What an entry owes after `update`: its reason, the confirmation of one, or nothing."""

import pytest

CALL = "a.py:f/get.timeout"
SHORT, LONG = "a.py:MAX_SHORT", "a.py:MAX_LONG"
CONSTANTS = "MAX_SHORT = 10\nMAX_LONG = 60\n"


def calls(timeouts):
    return f"{CONSTANTS}def f():\n" + "".join(f"  get(timeout={t})\n" for t in timeouts.split())


def owed(repo, address):
    """The keys of an entry that say where its reason stands."""
    keys = ("why", "was", "inherited", "same_as")
    return {key: value for key, value in repo.entries[address].items() if key in keys}


def make_optional(repo, pattern):
    repo.replace("limits.toml", '"pause",', f'"pause", "{pattern}",')


@pytest.mark.parametrize(
    ("before", "after", "was"),
    [
        ("5", "5 MAX_SHORT", None),
        ("5 MAX_SHORT", "5", ["5", "MAX_SHORT"]),
        ("5", "5 7", "5"),
        ("5 7", "5", ["5", "7"]),
        ("5", "5 7 MAX_SHORT", "5"),
        ("5 7 MAX_SHORT", "5", ["5", "7", "MAX_SHORT"]),
        ("5", "MAX_SHORT", "5"),
        ("5", "MAX_NEW", None),
        ("5", "MAX_NEW MAX_SHORT", "5"),
        ("MAX_SHORT", "5", "MAX_SHORT"),
    ],
)
def test_a_reason_is_doubted_unless_only_a_use_comes(repo, before, after, was):
    repo.adopt(calls(before))
    repo.run("set", CALL, "--why", "Mine.")
    repo.write("a.py", "MAX_NEW = 90\n" + calls(after))
    repo.run("update")
    assert (repo.entries[CALL]["why"], repo.entries[CALL].get("was")) == ("Mine.", was)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("5 7", "5", {"inherited": True}),
        ("5", "5 MAX_SHORT", {"inherited": True}),
        ("5", "5 7", {"why": ""}),
        ("10", "MAX_SHORT", {"same_as": SHORT}),
        ("7 MAX_SHORT", "MAX_SHORT", {"same_as": SHORT}),
        ("5", "MAX_SHORT", {"same_as": SHORT, "was": "5"}),
        ("MAX_SHORT", "MAX_LONG", {"same_as": LONG, "was": "MAX_SHORT"}),
        ("MAX_SHORT", "5", {"why": ""}),
    ],
)
def test_an_inherited_entry_owes_an_answer_only_for_a_new_amount(repo, before, after, expected):
    repo.adopt(calls(before))
    repo.write("a.py", calls(after))
    repo.run("update", "--prune")
    assert owed(repo, CALL) == expected


@pytest.mark.parametrize(("after", "was"), [("5 7", None), ("7", "5")])
def test_inherit_adopts_one_more_figure_but_not_a_changed_one(repo, after, was):
    repo.adopt(calls("5"))
    repo.explain()
    repo.write("a.py", calls(after))
    repo.run("update", "--inherit")
    assert repo.entries[CALL].get("was") == was


def test_an_unwritten_reason_is_let_go_once_the_number_is_a_use(repo):
    repo.adopt(CONSTANTS)
    for timeout in ("10", "MAX_SHORT"):
        repo.write("a.py", calls(timeout))
        repo.run("update")
    assert repo.entries[CALL] == {"figure": "MAX_SHORT", "same_as": SHORT}


def test_an_entry_with_no_reason_is_not_edited_for_that_alone(repo):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory('[limits."a.py:MAX_A"]\nfigure = "5"\n')
    assert repo.run("update").status == 1
    assert repo.entries == {"a.py:MAX_A": {"figure": "5"}}


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("> MAX_SHORT", "> MAX_LONG", {"same_as": LONG}),
        ("> MAX_SHORT", ">= MAX_SHORT", {"same_as": SHORT}),
        ("> MAX_SHORT", "> 500", {}),
        ("> 400", "> 500", {}),
    ],
)
def test_where_a_reason_is_optional_a_change_asks_for_none(repo, before, after, expected):
    repo.adopt(f"{CONSTANTS}def f():\n  if len(rows) {before}: raise Full")
    make_optional(repo, "a.py:f/*")
    repo.replace("a.py", before, after)
    assert repo.run("update").status == 0
    assert owed(repo, "a.py:f/len(rows)") == expected


@pytest.mark.parametrize(("pattern", "was"), [("a.py:f/*", None), ("a.py:g/*", "> MAX_SHORT")])
def test_a_use_that_replaces_another_is_doubted_unless_its_reason_is_optional(repo, pattern, was):
    repo.adopt(f"{CONSTANTS}def f():\n  if len(rows) > MAX_SHORT: raise Full")
    make_optional(repo, pattern)
    repo.replace("a.py", "len(rows) > MAX_SHORT", "len(items) > MAX_LONG")
    repo.run("update")
    assert repo.entries["a.py:f/len(items)"].get("was") == was


def test_another_operator_leaves_an_inherited_entry_nothing_to_confirm(repo):
    repo.adopt("def f():\n  if len(rows) > 500: raise Full")
    repo.replace("a.py", ">", ">=")
    repo.run("update")
    assert owed(repo, "a.py:f/len(rows)") == {"why": ""}


@pytest.mark.parametrize(("old", "new", "was"), [("5", "6", "5"), ("OLD", "NEW", "5, set by OLD")])
def test_a_reading_is_doubted_even_where_there_is_no_reason(repo, old, new, was):
    repo.adopt('MAX_A = int(os.getenv("OLD", 5))')
    repo.run("set", "a.py:MAX_A", "--reading", "a handful")
    repo.replace("a.py", old, new)
    repo.run("update")
    assert owed(repo, "a.py:MAX_A") == {"why": "", "was": was}


@pytest.mark.parametrize(("key", "was"), [("--reading", f"{SHORT} = 10"), ("--why", None)])
def test_a_change_to_a_constant_doubts_only_the_wording_of_what_is_derived(repo, key, was):
    repo.adopt(f"{CONSTANTS}MAX_TOTAL = 2 * MAX_SHORT")
    repo.run("set", "a.py:MAX_TOTAL", key, "A score.")
    repo.replace("a.py", "= 10", "= 11")
    repo.run("update")
    assert repo.entries["a.py:MAX_TOTAL"].get("was") == was


def test_a_use_that_is_imported_from_elsewhere_names_the_constant_that_it_read(repo):
    repo.write("long.py", "MAX_WAIT = 60")
    repo.write("short.py", "MAX_WAIT = 5")
    repo.adopt("from long import MAX_WAIT\ndef f(): get(timeout=MAX_WAIT)")
    repo.replace("a.py", "long", "short")
    repo.run("update")
    assert owed(repo, CALL) == {"same_as": "short.py:MAX_WAIT", "was": "long.py:MAX_WAIT"}


def test_a_figure_whose_excluded_constant_changes_names_the_old_value(repo):
    repo.adopt("HOUR = 3600\nMAX_AGE = 2 * HOUR")
    repo.explain()
    repo.replace("a.py", "3600", "360")
    repo.run("update")
    entry = repo.entries["a.py:MAX_AGE"]
    assert (entry["reads"], entry["was"]) == (["a.py:HOUR = 360"], "a.py:HOUR = 3600")


@pytest.mark.parametrize("reason", [{"inherited": True}, {"why": "Because."}])
def test_a_first_setting_is_recorded_and_asks_nothing(repo, reason):
    repo.adopt("MAX_A = 5")
    if "why" in reason:
        repo.explain()
    repo.write("a.py", 'MAX_A = int(os.getenv("ROWS", 5))')
    assert repo.run("update").status == 0
    setting = {"control": "operator", "setting": "ROWS", "reads": ["$ROWS"]}
    assert repo.entries["a.py:MAX_A"] == {"figure": "5"} | setting | reason


def test_a_use_of_two_constants_is_doubted_when_its_setting_is_renamed(repo):
    repo.adopt(f'{CONSTANTS}MAX_TOTAL = int(os.getenv("OLD", MAX_SHORT + MAX_LONG))')
    repo.replace("a.py", "OLD", "NEW")
    repo.run("update")
    assert owed(repo, "a.py:MAX_TOTAL") == {"was": "MAX_SHORT + MAX_LONG, set by OLD"}


def test_a_persons_same_as_outlasts_a_use_that_stood_beside_the_number(repo):
    repo.write("a.py", calls("60"))
    repo.inventory(f"""
        limits."{SHORT}" = {{ figure = "10", why = "Short." }}
        limits."{LONG}" = {{ figure = "60", why = "Long." }}
        [limits."{CALL}"]
        figure = ["60", "MAX_LONG"]
        reads = ["{LONG}"]
        same_as = "{LONG}"
    """)
    assert repo.run("update", "--prune").status == 0
    assert repo.entries[CALL] == {"figure": "60", "same_as": LONG}


def test_a_same_as_is_dropped_when_another_amount_takes_the_place_of_its_use(repo):
    repo.adopt(calls("60 MAX_LONG"))
    repo.run("set", CALL, "--same-as", LONG)
    repo.write("a.py", calls("5"))
    repo.run("update")
    assert owed(repo, CALL) == {"why": ""}


def test_a_persons_same_as_on_a_name_from_outside_is_not_taken_for_a_link(repo):
    repo.adopt("from vendor import BASE\nMAX_A = 2 * BASE\nMAX_B = 2 * BASE")
    repo.run("set", "a.py:MAX_B", "--same-as", "a.py:MAX_A")
    assert repo.run("update").status == 0
    assert owed(repo, "a.py:MAX_B") == {"same_as": "a.py:MAX_A"}
