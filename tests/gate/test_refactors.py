"""An edit that leaves every amount in force costs no reason, and any other is answered for."""

import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

CALL = "def f(s):\n    s.get(u, timeout=30)\n"
NAMED = "WAIT = 30\ndef f(s):\n    s.get(u, timeout=WAIT)\n"
LOCAL = "def f(s):\n    t = 30\n    s.get(u, timeout=t)\n"
GUARD = "def f(body):\n    if len(body) > 5000: raise E\n"
HARMLESS = [
    (CALL, CALL.replace("s.", "session.")),
    (CALL, "from requests import get as fetch\ndef f(s):\n    fetch(u, timeout=30)\n"),
    (CALL, NAMED),
    (CALL, NAMED.replace("WAIT", "THIRTY")),
    (CALL, LOCAL),
    (NAMED, CALL),
    (NAMED, NAMED.replace("WAIT", "PATIENCE")),
    (LOCAL.replace("t = ", "wait = ").replace("=t)", "=wait)"), CALL),
    (LOCAL.replace("t = ", "wait = ").replace("=t)", "=wait)"), LOCAL),
    (GUARD, GUARD.replace("body", "payload")),
    (GUARD, "def f(body):\n    cap = 5000\n    if len(body) > cap: raise E\n"),
    (GUARD, "CAP = 5000\n" + GUARD.replace("5000", "CAP")),
    ("def f():\n    Semaphore(8)\n", "def f():\n    Semaphore(value=8)\n"),
    ("def f():\n    deque(a, maxlen=80)\n", "def f():\n    deque(a, 80)\n"),
    ("def f(timeout=30): ...", "WAIT = 30\ndef f(timeout=WAIT): ..."),
    (CALL + CALL.replace("f(", "g("), NAMED + "def g(s):\n    s.get(u, timeout=WAIT)\n"),
    (NAMED + "def g(s):\n    s.get(u, timeout=WAIT)\n", CALL + CALL.replace("f(", "g(")),
]
NO_MOVES = [
    (CALL, "def f(s):\n    s.get(u)\n    max_rows = 30\n"),
    (CALL, "def f(s):\n    s.get(u)\n    cut(limit=30)\n"),
    ("MAX_ROWS = 30\n", "MAX_JOBS = 30\n"),
    (CALL, NAMED.replace("30", "31")),
    (NAMED.replace("30", "-1"), NAMED.replace("30", "-2").replace("WAIT", "PATIENCE")),
    (NAMED.replace("WAIT", "WAIT_S"), NAMED.replace("WAIT", "WAIT_MS")),
]


def annotate(repo):
    """Give each entry that has a figure of its own a reason and a comment, and return them."""
    numbers = iter(range(1000))

    def words(_):
        return f'why = "Reason {next(numbers)}."  # Comment {next(numbers)}.'

    repo.write("limits.toml", re.sub("inherited = true", words, repo.read()))
    return re.findall(r"(?:Reason|Comment) \d+\.", repo.read())


@pytest.mark.parametrize(("before", "after"), HARMLESS)
def test_a_refactor_is_a_move_for_check_update_and_diff(repo, before, after):
    repo.adopt(before)
    words = annotate(repo)
    repo.commit()
    repo.write("a.py", after)
    assert {each.split()[0] for each in repo.findings()} == {"moved"}
    assert repo.run("update").status == 0
    assert words
    assert [each for each in words if each not in repo.read()] == []
    report = repo.json("diff", "main")
    assert ({each["kind"] for each in report["changes"]}, report["weakenings"]) == ({"moved"}, [])


@pytest.mark.parametrize(("before", "after"), HARMLESS)
def test_an_inherited_figure_stays_inherited_through_it(repo, before, after):
    repo.adopt(before)
    repo.commit()
    repo.write("a.py", after)
    assert repo.run("update").status == 0
    assert repo.json("diff", "main")["weakenings"] == []


@pytest.mark.parametrize(("before", "after"), NO_MOVES)
def test_an_equal_value_alone_is_no_move(repo, before, after):
    repo.adopt(before)
    annotate(repo)
    repo.write("a.py", after)
    assert repo.run("update", "--prune").status == 1


def test_a_move_to_another_function_in_another_file_is_only_likely(repo):
    repo.adopt(CALL)
    repo.explain()
    repo.write("a.py", "")
    repo.write("b.py", CALL.replace("f(", "g("))
    repo.run("update")
    assert repo.entries["b.py:g/s.get.timeout"]["was"] == "a.py:f/s.get.timeout"
    assert repo.run("set", "b.py:g/s.get.timeout", "--confirm").status == 0


def test_a_package_moves_with_its_exclusions_and_excludes(repo):
    for name in "xy":
        repo.write(f"p/{name}/codes.py", "WEB_PORT = 80\nHTTP_OK = 200\nHTTP_GONE = 410\n")
    repo.write("p/made/big.py", "MAX_MADE = 5")
    repo.inventory("""
        [sweep]
        exclude = ["/p/made/"]
        [NOT_A_LIMIT]
        "p/x/codes.py:WEB_PORT" = "X."
        "p/y/codes.py:WEB_PORT" = "Y."
        "p/x/codes.py:HTTP_*" = "XX."
        "p/y/codes.py:HTTP_*" = "YY."
    """)
    before = repo.read()
    (repo.root / "src").mkdir()
    shutil.move("p", "src/p")
    assert "stale-exclusion /p/made/" in repo.findings()
    assert repo.run("update").status == 0
    assert sorted(repo.read().splitlines()) == sorted(before.replace("p/", "src/p/").splitlines())


def test_diff_follows_an_inventory_that_is_relocated(repo):
    repo.adopt("MAX_ROWS = 5\nMAX_JOBS = 2\n")
    repo.commit()
    (repo.root / "api").mkdir()
    for name in ("a.py", "limits.toml"):
        shutil.move(name, "api")
    repo.replace("api/a.py", "5", "6")
    report = repo.json("diff", "main", "--file", "api/limits.toml")
    assert [(at["kind"], at["address"]) for at in report["changes"]] == [
        ("loosened", "a.py:MAX_ROWS")
    ]


# A generated project: each function applies one amount, in a style that can change.

STYLES = ["inline", "local", "constant", "imported", "aliased", "qualified"]
TEMPLATES = [
    "{who}.get(u, timeout={amount})",
    "if len({who}) > {amount}: raise TooLarge",
    "send({who}[:{amount}])",
    "use(min({who}, {amount}))",
]
FUNCTIONS = st.fixed_dictionaries(
    {
        "template": st.sampled_from(TEMPLATES),
        "who": st.sampled_from(["body", "payload"]),
        "style": st.sampled_from(STYLES),
        "name": st.sampled_from(["MAX", "CAP"]),
        "value": st.sampled_from([500, 2000, 30_000]),
    }
)


def write_project(repo, functions):
    head, body, caps = [], [], []
    for at, each in enumerate(functions):
        name, style = f"{each['name']}_{'ABCD'[at]}", each["style"]
        amount = {"inline": each["value"], "local": "limit", "aliased": f"MY_{name}"}.get(
            style, name
        )
        if style not in ("inline", "local"):
            (head if style == "constant" else caps).append(f"{name} = {each['value']}")
        if style in ("imported", "aliased"):
            head.append(f"from caps import {name} as {amount}")
        body += [f"def f{at}():", *[f"    limit = {each['value']}"] * (style == "local")]
        amount = f"caps.{name}" if style == "qualified" else amount
        body.append("    " + each["template"].format(who=each["who"], amount=amount))
    repo.write("caps.py", "\n".join(caps))
    repo.write("a.py", "\n".join(["import caps", *head, *body]))


def start(repo, functions):
    for each in repo.root.iterdir():
        shutil.rmtree(each) if each.is_dir() else each.unlink()
    write_project(repo, functions)
    assert repo.run("init").status == 0
    return annotate(repo)


@settings(max_examples=120)
@given(st.lists(FUNCTIONS, min_size=1, max_size=3), st.data())
def test_random_refactors_are_green_after_update_alone(repo, functions, data):
    words = start(repo, functions)
    for each in functions:
        key = data.draw(st.sampled_from(["who", "style", "name"]))
        each[key] = data.draw(FUNCTIONS)[key]
    write_project(repo, functions)
    result = repo.run("update")
    assert result.status == 0, result.out
    assert [each for each in words if each not in repo.read()] == []


@settings(max_examples=120)
@given(st.lists(FUNCTIONS, min_size=1, max_size=3), st.data())
def test_a_random_change_of_amount_is_never_green_without_an_answer(repo, functions, data):
    start(repo, functions)
    changed = data.draw(st.sampled_from(functions))
    other = data.draw(FUNCTIONS.filter(lambda each: each["value"] != changed["value"]))
    changed |= {key: other[key] for key in ("who", "style", "name", "value")}
    write_project(repo, functions)
    assert repo.run("check").status == 1
    assert repo.run("update", "--prune").status == 1
