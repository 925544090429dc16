"""What `list` shows, and in what order."""

import pytest

SOURCE = """\
MAX_ROWS = 50  # One screen.
PORT = 8000
def f(rows):
    if len(rows) > MAX_ROWS: raise TooMany
"""


@pytest.mark.parametrize("is_adopted", [True, False])
def test_it_shows_what_is_guarded_or_excluded_even_before_init(repo, is_adopted):
    repo.write("a.py", SOURCE + "    return rows[0]\n")
    if is_adopted:
        repo.run("init")
    result = repo.run("list")
    assert result.status == 0
    assert result.out.splitlines() == [
        "a.py:1: constant: MAX_ROWS = 50",
        "a.py:2: constant: PORT = 8000  (excluded)",
        "a.py:4: guard: f/len(rows) = > MAX_ROWS",
    ]
    assert (repo.root / "limits.toml").exists() == is_adopted


def test_figures_are_sorted_by_path_line_and_symbol(repo):
    repo.write("b.py", "MAX_A = 5\n")
    repo.adopt("MAX_Z = 6\nMAX_Y = 7; MAX_X = 8\n")
    assert repo.listed() == ["a.py:MAX_Z", "a.py:MAX_X", "a.py:MAX_Y", "b.py:MAX_A"]


def test_paths_choose_among_files_and_folders(repo):
    for path in ("app/b.py", "apple/c.py", "d.py"):
        repo.write(path, "MAX_A = 5\n")
    assert repo.listed("d.py", "app") == ["app/b.py:MAX_A", "d.py:MAX_A"]


def test_a_shape_that_is_skipped_is_not_shown(repo):
    repo.write("a.py", "MAX_A = 5\ndef f(s): s.get(timeout=7)\n")
    repo.inventory('sweep.skip_shapes = ["constant"]')
    assert repo.listed() == ["a.py:f/s.get.timeout"]


def test_an_inventory_that_is_named_must_exist(repo):
    repo.write("a.py", SOURCE)
    assert "caps.toml" in repo.error("list", "--file", "caps.toml")


def test_a_row_has_all_that_it_takes_to_draft_a_reason(repo):
    repo.adopt(SOURCE)
    constant, port, use = repo.json("list")["figures"]
    expected = {
        "address": "a.py:MAX_ROWS", "path": "a.py", "line": 1, "shape": "constant", "figure": "50",
        "decision": "limit", "inherited": True, "unit": "rows", "why": "", "excluded": False,
        "owes": True, "reading": "50 rows", "uses": ["a.py:f/len(rows)"], "comment": "One screen.",
    }  # fmt: skip
    assert {key: constant[key] for key in expected} == expected
    assert constant["source"].startswith("MAX_ROWS = 50  # One screen.\nPORT = 8000")
    assert (port["excluded"], port["owes"], port["decision"]) == (True, False, "harmless")
    assert (use["same_as"], use["owes"]) == ("a.py:MAX_ROWS", False)
    assert constant.keys() == port.keys()


def test_a_row_has_its_entry_s_words_unless_its_figure_is_excluded(repo):
    repo.adopt("def f(s):\n    s.get(timeout=7)\n    s.get(timeout=20)  # NOT_A_LIMIT: a probe\n")
    repo.run("set", "a.py:f/s.get.timeout", "--why", "Users wait.", "--reading", "a moment")
    rows = [(row["why"], row["reading"], row["owes"]) for row in repo.json("list")["figures"]]
    assert rows == [("Users wait.", "a moment", False), ("", "20", False)]


def test_a_figure_with_no_entry_is_read_from_the_source_and_owes_nothing_yet(repo):
    repo.write("a.py", "TIMEOUT_S = 15 * 60\n")
    repo.inventory()
    [row] = repo.json("list")["figures"]
    assert (row["reading"], row["owes"]) == ("15 minutes", False)
    assert repo.listed("--owing") == []


def test_what_fails_the_gate_is_owed_first(repo):
    repo.adopt("class A(BaseModel):\n    n: int = Field(le=9)\nMAX_A = 5\nMAX_B = 9\nMAX_C = 7\n")
    repo.run("set", "a.py:MAX_A", "--why", "Fits a page.")
    repo.replace("a.py", "MAX_C = 7", "MAX_C = 8")
    repo.run("update")
    assert repo.listed("--owing") == ["a.py:MAX_C", "a.py:A.n", "a.py:MAX_B"]


RANKS = [
    {
        "schema": ("py", "class A(BaseModel):\n    n: int = Field(le=9)"),
        "markup": ("html", '<input name="age" max="120">'),
        "guard": ("py", "def f(rows):\n    if len(rows) > 500: raise TooMany"),
    },
    {
        "environment": ("py", 'def f(): return int(os.getenv("MAX_JOBS", "4"))'),
        "option": ("py", 'parser.add_argument("--max-rows", type=int, default=50)'),
        "config": ("yaml", "max_rows: 50"),
    },
    {
        "guard": ("py", "def f(attempt):\n    if attempt == 3: note()"),
        "slice": ("py", "def f(text): return text[:200]"),
        "clamp": ("py", "def f(limit): return min(limit, 200)"),
    },
    {
        "constant": ("py", "MAX_ROWS = 50"),
        "argument": ("py", "def f(s): s.get(timeout=7)"),
        "lookup": ("py", 'def f(options): return options.get("timeout", 30)'),
        "string": ("py", 'def f(db): db.execute("SELECT a FROM b LIMIT 200")'),
    },
    {
        "default": ("py", "def f(timeout=30): ..."),
        "retry": ("py", "def f():\n    for attempt in range(3): go()"),
    },
    {"pause": ("py", "import time\ndef f(): time.sleep(5)")},
]


def test_then_come_those_that_users_are_likeliest_to_meet(repo):
    """The files are named so that their own order would put the ranks in reverse."""
    expected = []
    for rank, shapes in enumerate(RANKS):
        for place, (shape, (suffix, source)) in enumerate(shapes.items()):
            path = f"m{len(RANKS) - rank}{place}.{suffix}"
            repo.write(path, source)
            expected.append((path, shape))
    repo.inventory('sweep.languages = ["python", "config", "markup"]')
    repo.run("update", "--inherit")
    rows = repo.json("list", "--owing")["figures"]
    assert [(row["path"], row["shape"]) for row in rows] == expected


def test_a_constant_is_as_likely_to_be_met_as_the_nearest_of_its_uses(repo):
    repo.adopt("MAX_A = 5\n" + SOURCE + "    send(timeout=MAX_ROWS)\n")
    assert repo.listed("--owing") == ["a.py:MAX_ROWS", "a.py:MAX_A"]


def test_a_public_limit_is_as_likely_to_be_met_as_a_refusal(repo):
    repo.adopt("MAX_Z = 5\nMAX_A = 9\nMAX_B = 7\nclass A(BaseModel):\n    n: int = Field(le=9)\n")
    repo.run("set", "a.py:MAX_B", "--public", "--title", "Seats")
    assert repo.listed("--owing") == ["a.py:MAX_B", "a.py:A.n", "a.py:MAX_Z", "a.py:MAX_A"]
