"""`diff` names each number that a branch lets go without a reason, and no other."""

import pytest

NO_REASON = "is marked as inherited, so it has no reason"


def weakenings(repo):
    rows = repo.json("diff", "HEAD")["weakenings"]
    return [(row["kind"], row["subject"], row["message"], row["why"]) for row in rows]


def begin(repo, source, inventory=""):
    repo.write("a.py", source)
    repo.inventory(inventory)
    repo.commit()


@pytest.mark.parametrize(
    ("pattern", "what"),
    [("a.py:MAX_A", "50"), ("MAX_*", "what it matches (2)"), ("MAX_Z", "what it matches (0)")],
)
def test_a_new_exclusion_says_what_it_covers(repo, pattern, what):
    begin(repo, "MAX_A = 50\nMAX_B = 60\n")
    repo.inventory(f'[NOT_A_LIMIT]\n"{pattern}" = "a test value"\n')
    message = f"{what} is excluded in the inventory"
    assert weakenings(repo) == [("excluded", pattern, message, "a test value")]


EXCLUDED = '[NOT_A_LIMIT]\n"a.py:MAX_A" = "a test value"\n'
ALSO_EXCLUDED = '"b.py:MAX_A" = "a test value"\n'
LISTED = '[limits."b.py:MAX_A"]\nfigure = 50\nwhy = "Fits a page."\n'


def test_an_exclusion_that_follows_its_figure_weakens_nothing(repo):
    begin(repo, "MAX_A = 50\n", EXCLUDED)
    repo.git("mv", "a.py", "b.py")
    repo.replace("limits.toml", "a.py", "b.py")
    assert weakenings(repo) == []


def test_a_copy_of_an_exclusion_is_new(repo):
    begin(repo, "MAX_A = 50\n", EXCLUDED)
    repo.write("b.py", "MAX_A = 50\n")
    repo.inventory(EXCLUDED + ALSO_EXCLUDED)
    assert [row[:2] for row in weakenings(repo)] == [("excluded", "b.py:MAX_A")]


def test_an_exclusion_cannot_be_handed_on_to_a_listed_limit(repo):
    repo.write("b.py", "MAX_A = 50\n")
    begin(repo, "MAX_A = 50\n", EXCLUDED + LISTED)
    repo.write("a.py", "")
    repo.inventory(f"[NOT_A_LIMIT]\n{ALSO_EXCLUDED}")
    assert [row[:2] for row in weakenings(repo)] == [("excluded", "b.py:MAX_A")]


def test_an_exclusion_follows_its_figure_though_another_has_the_same_name(repo):
    repo.write("b.py", "MAX_A = 50\n")
    begin(repo, "MAX_A = 50\n", EXCLUDED + ALSO_EXCLUDED)
    repo.git("mv", "a.py", "c.py")
    repo.replace("limits.toml", "a.py", "c.py")
    assert weakenings(repo) == []


def test_a_rule_follows_an_exclusion_that_moves(repo):
    rule = '[[coupled]]\nleft = "a.py:MAX_A"\nis = "<"\nright = "c.py:MAX_C"\nwhy = "So."\n'
    repo.write("c.py", "MAX_C = 90\n")
    begin(repo, "MAX_A = 50\n", EXCLUDED + rule)
    repo.git("mv", "a.py", "b.py")
    repo.replace("limits.toml", "a.py", "b.py")
    assert weakenings(repo) == []


PROBE = "def f(s):\n    s.get(timeout=5)\n"
PROBE_EXCLUDED = '[NOT_A_LIMIT]\n"a.py:f/s.get.timeout" = "a probe"\n'


def test_an_exclusion_that_comes_to_cover_more_says_all_that_it_covers(repo):
    begin(repo, PROBE, PROBE_EXCLUDED)
    repo.write("a.py", PROBE + "    s.get(timeout=600)\n")
    message = "this exclusion now covers: 5; 600"
    assert weakenings(repo) == [("excluded", "a.py:f/s.get.timeout", message, "a probe")]


def test_an_exclusion_that_moves_cannot_take_on_another_figure(repo):
    begin(repo, PROBE, PROBE_EXCLUDED)
    repo.write("a.py", PROBE.replace("def f", "def g") + "    s.get(timeout=600)\n")
    repo.replace("limits.toml", "a.py:f/", "a.py:g/")
    assert [row[:2] for row in weakenings(repo)] == [("excluded", "a.py:g/s.get.timeout")]


def test_an_exclusion_whose_figure_is_gone_weakens_nothing(repo):
    begin(repo, PROBE, PROBE_EXCLUDED)
    repo.write("a.py", "")
    assert weakenings(repo) == []


def test_an_exclusion_that_gives_way_to_a_wider_one_is_listed_as_that_one(repo):
    begin(repo, PROBE, PROBE_EXCLUDED)
    repo.write("a.py", PROBE + "    s.get(timeout=600)\n")
    repo.replace("limits.toml", "a.py:f/s.get.timeout", "a.py:f/*")
    assert [row[:2] for row in weakenings(repo)] == [("excluded", "a.py:f/*")]


def test_a_new_comment_is_shown_with_its_own_line_and_reason(repo):
    commented = PROBE.replace("5)", "5)  # NOT_A_LIMIT: a probe")
    begin(repo, commented)
    repo.write("a.py", commented + "    s.get(timeout=600)  # NOT_A_LIMIT: a drill\n")
    message = "600 is excluded by a comment on line 3"
    assert weakenings(repo) == [("excluded", "a.py:f/s.get.timeout", message, "a drill")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("MAX_A = 50", "MAX_A = 80", ("a.py:MAX_A", f"80 {NO_REASON}")),
        ("MAX_A = 50", "MAX_A = 50\nMAX_B = 70", ("a.py:MAX_B", f"70 {NO_REASON}")),
        ("=5)", "=5), s.get(timeout=600)", ("a.py:f/s.get.timeout", f"600 {NO_REASON}")),
    ],
)
def test_only_the_figure_that_is_newly_inherited_is_named(repo, old, new, expected):
    repo.adopt(f"MAX_A = 50\n{PROBE}")
    repo.commit()
    repo.replace("a.py", old, new)
    (repo.root / "limits.toml").unlink()
    repo.run("init")
    assert weakenings(repo) == [("inherited", *expected, None)]


def test_an_entry_that_comes_to_restate_an_inherited_one_has_no_reason(repo):
    repo.adopt("MAX_A = 50\nMAX_B = 50\n")
    repo.run("set", "a.py:MAX_B", "--why", "Fits a page.")
    repo.commit()
    repo.replace("limits.toml", 'why = "Fits a page."', 'same_as = "a.py:MAX_A"')
    message = "50 restates an inherited entry, so it has no reason"
    assert weakenings(repo) == [("inherited", "a.py:MAX_B", message, None)]


def test_an_entry_cannot_be_inherited_ahead_of_its_figure(repo):
    begin(repo, "")
    repo.inventory('[limits."a.py:MAX_A"]\nfigure = 50\ninherited = true\n')
    assert weakenings(repo) == [("inherited", "a.py:MAX_A", f"50 {NO_REASON}", None)]


def test_a_new_unswept_limit_cannot_be_inherited_unseen(repo):
    begin(repo, "")
    repo.inventory('[unswept.queue]\nfigure = "500"\ninherited = true\n')
    assert weakenings(repo) == [("inherited", "unswept.queue", "500 is marked as inherited", None)]
    repo.commit()
    assert weakenings(repo) == []


WAITS = "SHORT_TIMEOUT = 5\nLONG_TIMEOUT = 600\n"


def test_a_new_use_of_an_inherited_constant_weakens_nothing(repo):
    repo.adopt(WAITS)
    repo.commit()
    repo.write("a.py", WAITS + "def f(s): s.get(timeout=SHORT_TIMEOUT)\n")
    assert repo.run("update").status == 0
    assert weakenings(repo) == []
    repo.write("a.py", WAITS)
    assert weakenings(repo) == []


def test_a_use_that_takes_the_place_of_another_amount_is_newly_inherited(repo):
    repo.adopt(WAITS + "def f(s): s.get(timeout=SHORT_TIMEOUT)\n")
    repo.commit()
    repo.replace("a.py", "=SHORT_TIMEOUT", "=LONG_TIMEOUT")
    repo.run("update")
    assert [row[:2] for row in weakenings(repo)] == [("inherited", "a.py:f/s.get.timeout")]


def test_a_figure_that_multiplies_a_constant_is_no_plain_use(repo):
    repo.adopt(WAITS)
    repo.commit()
    repo.write("a.py", WAITS + "def f(s): s.get(timeout=9 * SHORT_TIMEOUT)\n")
    repo.run("update", "--inherit")
    assert [row[:2] for row in weakenings(repo)] == [("inherited", "a.py:f/s.get.timeout")]
