import re
import shlex
from textwrap import dedent

import pytest

SOURCE = """\
MAX_ROWS = 50

def fetch():
    get(timeout=5)
    return text[:200]
"""


@pytest.fixture
def adopted(repo):
    repo.adopt(SOURCE)
    repo.explain()
    return repo


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("50", "5 * 10", []),
        ("50", "80", ["changed a.py:MAX_ROWS"]),
        ("50\n", "50\nMAX_COLS = 9\n", ["appeared a.py:MAX_COLS"]),
        ("MAX_ROWS = 50", "", ["vanished a.py:MAX_ROWS"]),
        ("timeout=5", "timeout=None", ["changed a.py:fetch/get.timeout"]),
        ("get(timeout=5)", "get(timeout=5), get(timeout=5)", ["changed a.py:fetch/get.timeout"]),
        ("fetch", "load", ["moved a.py:load/get.timeout", "moved a.py:load/text"]),
        ("    return", "def cut():\n    return", ["moved a.py:cut/text"]),
        ("MAX_ROWS", "MAX_COLS", ["vanished a.py:MAX_ROWS", "appeared a.py:MAX_COLS"]),
    ],
)
def test_each_edit_gives_its_finding(adopted, old, new, expected):
    adopted.replace("a.py", old, new)
    assert adopted.findings() == expected
    assert adopted.run("check").status == bool(expected)


def test_a_change_says_where_what_and_what_next(adopted):
    adopted.replace("a.py", "50", "80")
    assert adopted.run("check").out.startswith(
        dedent("""\
            a.py:1: changed: a.py:MAX_ROWS
                1 | MAX_ROWS = 80
                  |            ^^
              50 is now 80, which is looser.
              The reason on record: Because.
              If the change is meant, run `pytest-limits update`, and then confirm
        """).rstrip()
    )
    [finding] = adopted.json("check")["findings"]
    assert finding.items() >= {"path": "a.py", "line": 1, "old": "50", "new": "80"}.items()


def test_the_entry_that_a_finding_offers_can_be_pasted(adopted):
    adopted.write("b c.py", "def f():\n    g(timeout=1), g(timeout=2)")
    entry = re.findall(r"^ {6}(?!\|)(.*)", adopted.run("check").out, re.MULTILINE)
    adopted.append("\n".join(entry))
    assert adopted.findings() == ["unexplained b c.py:f/g.timeout"]


def test_the_move_that_a_finding_suggests_can_be_run(adopted):
    adopted.replace("a.py", "MAX_ROWS", "MAX_COLS")
    [command] = set(re.findall(r"run: pytest-limits (.*)", adopted.run("check").out))
    assert adopted.run(*shlex.split(command)).status == 0
    assert adopted.entries["a.py:MAX_COLS"]["why"] == "Because."


def test_the_nearest_of_several_equal_figures_is_the_one_that_moved(repo):
    repo.write("b.py", "def save(): get(timeout=5)")
    repo.adopt("def load(): get(timeout=5)\ndef send(): get(timeout=5)")
    repo.write("a.py", "def send_all(): get(timeout=5)\ndef load_all(): get(timeout=5)")
    (repo.root / "b.py").rename(repo.root / "c.py")
    assert {(each["moved_from"], each["address"]) for each in repo.json("check")["findings"]} == {
        ("a.py:load/get.timeout", "a.py:load_all/get.timeout"),
        ("a.py:send/get.timeout", "a.py:send_all/get.timeout"),
        ("b.py:save/get.timeout", "c.py:save/get.timeout"),
    }


def test_the_order_of_figures_at_one_address_does_not_matter(repo):
    repo.adopt("def f():\n    g(timeout=1)\n    g(timeout=2)")
    repo.write("a.py", "def f():\n    g(timeout=2)\n    g(timeout=1)")
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("settings", "why", "expected"),
    [
        ("", 'why = "  "', ["unexplained a.py:<module>/time.sleep"]),
        ("", "inherited = false", ["unexplained a.py:<module>/time.sleep"]),
        ('reason_optional = ["pause"]', "", []),
        ('reason_optional = ["a.py:*"]', "", []),
    ],
)
def test_who_owes_a_reason(repo, settings, why, expected):
    repo.write("a.py", "time.sleep(1)")
    repo.inventory(f'[sweep]\n{settings}\n[limits."a.py:<module>/time.sleep"]\nfigure = 1\n{why}')
    assert repo.findings() == expected
    repo.write("a.py", "time.sleep(2)")
    assert "changed a.py:<module>/time.sleep" in repo.findings()


@pytest.mark.parametrize(
    ("optional", "expected"),
    [
        ('"default"', ["unexplained a.py:f/timeout"]),
        ('"budget"', ["unexplained a.py:f/timeout"]),
        ('"default", "budget"', []),
    ],
)
def test_an_address_owes_a_reason_if_any_of_its_shapes_does(repo, optional, expected):
    repo.write("a.py", "def f(timeout=30):\n    timeout += 10")
    repo.inventory(f"""
        sweep.reason_optional = [{optional}]
        limits."a.py:f/timeout".figure = ["30", "plus=10"]
    """)
    assert repo.findings() == expected


@pytest.mark.parametrize(
    ("exclusion", "expected"),
    [
        ('ANSWER = "x"', []),
        ('"b.py:ANSWER" = "x"', []),
        ('"*.py:ANS*" = "x"', []),
        ('ANSWER = " "', ["unexplained ANSWER"]),
        ('"b.py:ANSWE?" = "x"', ["appeared b.py:ANSWER", "stale-exclusion b.py:ANSWE?"]),
        ('ANSWER = "x"\nMAX_ROWS = "x"', ["stale-exclusion MAX_ROWS"]),
    ],
)
def test_exclusions(adopted, exclusion, expected):
    adopted.write("b.py", "ANSWER = 42")
    adopted.append(f"[NOT_A_LIMIT]\n{exclusion}")
    assert adopted.findings() == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ANSWER = 42  # NOT_A_LIMIT: x", []),
        ("ANSWER = 42  # NOT_A_LIMIT", ["unexplained a.py:ANSWER"]),
        ("ANSWER = 42  # NOT_A_LIMIT: # noqa", ["unexplained a.py:ANSWER"]),
        ("answer = 42  # NOT_A_LIMIT: x", []),
        ("answer = None  # NOT_A_LIMIT: x", ["stale-exclusion a.py"]),
        ("# NOT_A_LIMIT: x", ["stale-exclusion a.py:MAX_ROWS"]),
    ],
)
def test_comments(adopted, line, expected):
    adopted.write("a.py", f"{line}\n{SOURCE}")
    assert adopted.findings() == expected


def test_the_use_of_an_excluded_constant_is_the_figure(repo):
    repo.write("pkg/units.py", "HOUR = 3600\nDAY = 86400\nMAX_WAIT = 5")
    repo.adopt("""
        from pkg.units import DAY, HOUR as ONE, MAX_WAIT
        import socket
        def f():
            get(timeout=ONE), put(timeout=MAX_WAIT), post(timeout=socket.DAY)
    """)
    assert sorted(repo.entries) == [
        "a.py:f/get.timeout",
        "a.py:f/put.timeout",
        "pkg/units.py:MAX_WAIT",
    ]
    assert repo.entries["a.py:f/get.timeout"]["inherited"]
    repo.replace("a.py", "get(timeout=ONE)", "get(timeout=DAY)")
    assert repo.findings() == ["changed a.py:f/get.timeout"]


@pytest.mark.parametrize(
    ("comment", "expected"),
    [("", "same_as"), ("# NOT_A_LIMIT: x", "inherited")],
)
def test_a_use_is_the_figure_only_if_every_constant_it_may_read_is_excluded(
    repo, comment, expected
):
    repo.adopt(f"""
        if fast:
            WAIT = 5  # NOT_A_LIMIT: x
        else:
            WAIT = 9  {comment}
        def f(): get(timeout=WAIT)
    """)
    assert expected in repo.entries["a.py:f/get.timeout"]


def test_a_comment_cannot_hide_the_use_of_an_excluded_constant(repo):
    repo.adopt("BLOCK = 5  # NOT_A_LIMIT: x\ndef f():\n    g(timeout=(  # Why, then?\n  BLOCK\n))")
    assert list(repo.entries) == ["a.py:f/g.timeout"]


def test_a_new_cap_cannot_take_an_old_exclusion_by_its_name(repo):
    repo.write("crypto.py", "")
    repo.write("pool.py", "SIZE = 5000")
    repo.inventory('[NOT_A_LIMIT]\n"crypto.py:SIZE" = "fixed by the cipher"')
    assert repo.findings() == ["stale-exclusion crypto.py:SIZE", "appeared pool.py:SIZE"]


@pytest.mark.parametrize(
    ("olds", "news", "kinds"),
    [
        ("a", "c", ["moved"]),
        ("a", "cd", ["appeared", "appeared", "stale-exclusion"]),
        ("ab", "c", ["appeared", "stale-exclusion", "stale-exclusion"]),
        ("ab", "cd", ["appeared", "appeared", "stale-exclusion", "stale-exclusion"]),
    ],
)
def test_an_exclusion_follows_a_move_only_if_no_other_could_be_meant(repo, olds, news, kinds):
    repo.inventory("[NOT_A_LIMIT]\n" + "".join(f'"{old}.py:ANSWER" = "x"\n' for old in olds))
    for new in news:
        repo.write(f"{new}.py", "ANSWER = 42")
    assert sorted(each["kind"] for each in repo.json("check")["findings"]) == kinds


def test_an_unswept_limit_vanishes_with_its_text(adopted):
    adopted.write("proxy.vcl", "keepalive_timeout 30;\r\n")
    adopted.append("""
        [unswept.keepalive]
        figure = 30
        path = "proxy.vcl"
        contains = "keepalive_timeout 30"
        why = "Because."
    """)
    assert adopted.findings() == []
    adopted.replace("proxy.vcl", "30", "300")
    assert adopted.findings() == ["vanished unswept.keepalive"]
    assert adopted.run("update").status == 1
    assert adopted.run("update", "--prune").status == 0


@pytest.mark.parametrize(
    ("path", "line", "is_there"),
    [
        *(
            ("q.rb", f"30 long = 30{more}", False)
            for more in (" * var.k", " ** 2", " << 4", " - 29")
        ),
        *(
            ("q.rb", f"30 long = 30{more}", True)
            for more in (" // ok", " /* ok */", " --fast", ",")
        ),
        ("q.rb", "130 long = 30", False),
        ("q.rb", "0.30 long = 30", False),
        ("q.md", "*30 long = 30* and more", True),
    ],
)
def test_an_unswept_text_is_not_found_as_a_part_of_another_amount(adopted, path, line, is_there):
    adopted.write(path, f"{line}\n")
    adopted.append(
        f'[unswept.q]\nfigure = 30\npath = "{path}"\ncontains = "30 long = 30"\nwhy = "A."'
    )
    assert adopted.findings() == ([] if is_there else ["vanished unswept.q"])


@pytest.mark.parametrize(
    ("source", "line", "carets"),
    [
        (
            "size: int = Field(3, ge=1, le=10)",
            "size: int = Field(3, ge=1, le=99)",
            "3, ge=1, le=99",
        ),
        (
            "def f(u): assert 8 <= len(u) <= 10",
            "def f(u): assert 8 <= len(u) <= 99",
            "8 <= len(u) <= 99",
        ),
    ],
)
def test_a_finding_spans_every_part_of_its_figure(repo, source, line, carets):
    repo.adopt(source)
    repo.write("a.py", line)
    [span] = (finding["span"] for finding in repo.json("check")["findings"])
    assert line[span["column"] - 1 : span["end_column"] - 1] == carets
