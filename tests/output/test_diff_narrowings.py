"""`diff` names each way in which a branch makes the gate look at less, or check less."""

import pytest


def narrowed(repo):
    rows = repo.json("diff", "HEAD")["weakenings"]
    return [f"{row['subject']} {row['message']}" for row in rows if row["kind"] == "narrowed"]


def from_to(repo, before, after):
    repo.inventory(before)
    repo.commit()
    repo.inventory(after)
    return narrowed(repo)


@pytest.mark.parametrize(
    ("key", "wide", "narrow", "message"),
    [
        ("sweep.include", '["."]', '["src"]', 'no longer has "."'),
        ("sweep.exclude", '["old/"]', '["old/", "new/"]', 'now has "new/"'),
        ("sweep.exclude", '["old*", "!older.py"]', '["old*"]', 'no longer has "!older.py"'),
        ("sweep.exclude_if.test", '["qa/"]', '["qa/", "spec/"]', 'now has "spec/"'),
        ("sweep.languages", '["python", "config"]', '["python"]', 'no longer has "config"'),
        ("sweep.skip_shapes", '["slice"]', '["slice", "guard"]', 'now has "guard"'),
        ("sweep.reason_optional", '["pause"]', '["pause", "src/*"]', 'now has "src/*"'),
        ("vocabulary.harmless", '["volts"]', '["volts", "seats"]', 'now has "seats"'),
        ("vocabulary.limit", '["fuel", "seats"]', '["fuel"]', 'no longer has "seats"'),
        ("vocabulary.calls", '{ "sdk.run" = ["timeout"] }', "{}", 'no longer has "sdk.run"'),
    ],
)
def test_a_list_narrows_the_gate_in_one_direction_only(repo, key, wide, narrow, message):
    repo.write("src/a.py", "")
    assert from_to(repo, f"{key} = {wide}", f"{key} = {narrow}") == [f"{key} {message}"]
    assert from_to(repo, f"{key} = {narrow}", f"{key} = {wide}") == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('include = ["src"]', 'include = ["lib", "src"]'),
        ("exclude = []", 'exclude = ["# A note."]'),
        ('exclude = ["qa/"]', 'exclude_if.test = ["qa/"]'),
    ],
)
def test_a_sweep_that_reads_as_much_is_no_narrower(repo, before, after):
    repo.write("src/a.py", "")
    repo.write("lib/a.py", "")
    assert from_to(repo, f"[sweep]\n{before}", f"[sweep]\n{after}") == []


def test_a_pattern_is_wider_for_another_kind_or_for_all(repo):
    repo.write("a.py", "")
    tests_only = 'sweep.exclude_if.test = ["qa/"]'
    assert from_to(repo, tests_only, 'sweep.exclude = ["qa/"]') == ['sweep.exclude now has "qa/"']
    assert from_to(repo, tests_only, 'sweep.exclude_if.vendored = ["qa/"]') == [
        'sweep.exclude_if.vendored now has "qa/"'
    ]


@pytest.mark.parametrize(
    ("names", "named"),
    [
        ("a", "x_a.py"),
        ("cab", "x_a.py, x_b.py, x_c.py"),
        ("abcde", "x_a.py, x_b.py, x_c.py and 2 more"),
    ],
)
def test_patterns_in_another_order_are_seen_by_the_files_that_they_drop(repo, names, named):
    repo.write("kept.py", "")
    for name in names:
        repo.write(f"x_{name}.py", "")
    before, after = 'sweep.exclude = ["x_*", "!*.py"]', 'sweep.exclude = ["!*.py", "x_*"]'
    assert from_to(repo, before, after) == [f"sweep no longer reads {named}"]


SOURCE = "MAX_A = 50\nMAX_B = 50\nclass C(BaseModel):\n    n: int = Field(ge=60, le=90)\n"
RULE = """
[[coupled]]
left = "a.py:MAX_A"
is = "<"
right = "a.py:C.n"
right_part = "ge"
why = "A page must fit."
"""


@pytest.fixture
def coupled(repo):
    repo.adopt(SOURCE)
    repo.explain()
    repo.append(RULE)
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RULE, ""),
        ('is = "<"', 'is = "<="'),
        ('"ge"', '"le"'),
        ('left = "a.py:MAX_A"', 'left = "a.py:MAX_B"'),
        ('is = "<"', 'is = "<"\nleft_part = "default"'),
    ],
)
def test_a_rule_that_says_something_else_is_dropped(coupled, old, new):
    coupled.replace("limits.toml", old, new)
    assert coupled.json("diff", "HEAD")["weakenings"] == [
        {
            "kind": "narrowed",
            "subject": "coupled",
            "message": "no longer has a.py:MAX_A < a.py:C.n (ge)",
            "why": "A page must fit.",
        }
    ]


def test_a_rule_that_is_reworded_is_kept(coupled):
    coupled.replace("limits.toml", "A page must fit.", "Or the page overflows.")
    assert narrowed(coupled) == []


def test_a_rule_is_kept_through_a_move_both_before_and_after_update(coupled):
    coupled.git("mv", "a.py", "b.py")
    assert narrowed(coupled) == []
    assert coupled.run("update").status == 0
    assert narrowed(coupled) == []


def test_a_free_address_that_follows_its_limit_frees_no_more(repo):
    repo.write("a.py", "MAX_A = 50\n")
    repo.inventory('sweep.reason_optional = ["a.py:MAX_A"]\nlimits."a.py:MAX_A".figure = 50')
    repo.commit()
    repo.git("mv", "a.py", "b.py")
    repo.replace("limits.toml", "a.py", "b.py")
    assert narrowed(repo) == []


A = '[limits."a.py:MAX_A"]\nfigure = 50\nwhy = "Fits a page."\n'
B = '[limits."a.py:MAX_B"]\nfigure = 50\n'
SAME_AS_A = 'same_as = "a.py:MAX_A"\n'


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (A + B + 'why = "Its own."', ["a.py:MAX_B no longer has to equal a.py:MAX_A"]),
        (A + B + SAME_AS_A + 'why = "Its own."', []),
        (B + 'why = "Fits a page."', []),
        (A, []),
    ],
    ids=["dropped", "kept", "its target is gone", "its entry is gone"],
)
def test_a_same_as_is_dropped_only_while_both_entries_remain(repo, after, expected):
    repo.write("a.py", "MAX_A = 50\nMAX_B = 50\n")
    assert from_to(repo, A + B + SAME_AS_A, after) == expected


def test_a_same_as_that_is_dropped_in_a_move_is_seen(repo):
    repo.write("a.py", "MAX_A = 50\nMAX_B = 50\n")
    repo.inventory(A + B + SAME_AS_A)
    repo.commit()
    repo.write("a.py", "MAX_A = 50\n")
    repo.write("b.py", "MAX_B = 50\n")
    repo.inventory(A + B.replace("a.py", "b.py") + 'why = "Its own."')
    [weakening] = repo.json("diff", "HEAD")["weakenings"]
    assert weakening["message"] == "no longer has to equal a.py:MAX_A"
    assert weakening["why"] == "Its own."


def test_a_use_that_becomes_a_number_drops_no_promise(repo):
    repo.adopt("MAX_A = 50\ndef f(s): s.get(timeout=MAX_A)\n")
    repo.commit()
    repo.replace("a.py", "=MAX_A", "=7")
    repo.run("update")
    assert narrowed(repo) == []


QUEUE = '[unswept.queue]\nfigure = "500"\npath = "queue.rb"\nwhy = "A minute of work."\n'


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (QUEUE, ["unswept.queue is no longer checked"]),
        (QUEUE + 'contains = "500"', ["unswept.queue is checked by less text: `500`"]),
        (QUEUE + 'contains = "depth = 500"', []),
        (QUEUE + 'contains = "max_depth = 500"', []),
        ("", []),
    ],
)
def test_an_unswept_limit_that_is_checked_by_less_narrows_the_gate(repo, after, expected):
    repo.write("a.py", "")
    assert from_to(repo, QUEUE + 'contains = "depth = 500"', after) == expected


@pytest.mark.parametrize("key", ["page.path", "page.public_path"])
def test_a_page_narrows_the_gate_only_by_going(repo, key):
    repo.write("a.py", "")
    assert from_to(repo, f'{key} = "a.md"', "") == [
        f"{key} is gone, so that page is no longer checked"
    ]
    repo.inventory(f'{key} = "b.md"')
    assert narrowed(repo) == []
