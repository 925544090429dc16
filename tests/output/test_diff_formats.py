"""The report of `diff`, as text, Markdown and JSON."""

from textwrap import dedent

import pytest

BEFORE = """
    [limits]
    "a.py:TIMEOUT_S" = { figure = 30, unit = "s", why = "Users wait." }
    "a.py:MAX_A" = { figure = 50, why = "Fits a page." }
    "a.py:MAX_B" = { figure = 60, why = "Fits a card." }
    "a.py:MAX_C" = { figure = 70, inherited = true }
    "a.py:f/s.get.timeout" = { figure = 7, why = "A probe is quick." }
"""
AFTER = """
    [limits]
    "a.py:TIMEOUT_S" = { figure = 5, unit = "s", why = "Users wait." }
    "a.py:MAX_A" = { figure = 80, why = "Fits a | wide page." }
    "a.py:MAX_D" = { figure = 9, inherited = true }
    "a.py:g/s.get.timeout" = { figure = 7, why = "A probe is quick." }
    [NOT_A_LIMIT]
    "a.py:PORT" = "a port"
"""
LANGUAGES = 'sweep.languages = ["python", "config"]\n'


@pytest.fixture
def branch(repo):
    repo.write(
        "a.py", "TIMEOUT_S = 30\nMAX_A = 50\nMAX_B = 60\nMAX_C = 70\ndef f(s): s.get(timeout=7)\n"
    )
    repo.write("a.yaml", "seats: 77\n")
    repo.inventory(LANGUAGES + dedent(BEFORE))
    repo.commit()
    repo.write(
        "a.py", "TIMEOUT_S = 5\nMAX_A = 80\nMAX_D = 9\nPORT = 443\ndef g(s): s.get(timeout=7)\n"
    )
    repo.write("a.yaml", "seats: 78\nfloors: 12\n")
    repo.inventory(LANGUAGES + dedent(AFTER))
    return repo


def since(repo):
    return f"Since main (merge base {repo.git('rev-parse', 'main')[:12]})"


COUNTS = (
    "1 tightened, 1 loosened, 1 added, 2 removed, 1 moved, "
    "2 weakenings of the gate, 2 unsure sites."
)


def test_text_has_what_weakens_the_gate_first_and_what_is_unsure_last(branch):
    assert branch.run("diff", "main").out == dedent(f"""\
        {since(branch)}: {COUNTS}

        The gate is weaker
          inherited: a.py:MAX_D: 9 is marked as inherited, so it has no reason
          excluded: a.py:PORT: 443 is excluded in the inventory
              a port

        Tightened
          a.py:TIMEOUT_S: 30 s to 5 s, tighter
              Users wait. (This reason is unchanged.)

        Loosened
          a.py:MAX_A: 50 to 80, looser
              Fits a | wide page.

        Added
          a.py:MAX_D: 9 (no reason given)

        Removed
          a.py:MAX_B: 60
              Fits a card.
          a.py:MAX_C: 70

        Moved
          a.py:g/s.get.timeout: 7, from a.py:f/s.get.timeout
              A probe is quick.

        Unsure: these may be limits, and are only watched
          a.yaml:floors: 12
          a.yaml:seats: 77 to 78
    """)


def test_markdown_has_a_table_for_each_section(branch):
    title, headline, *rest = branch.run("diff", "main", "--format", "markdown").out.split("\n\n")
    tables = dict(zip(rest[::2], map(str.splitlines, rest[1::2]), strict=True))
    assert (title, headline) == ("## Limits", f"{since(branch)}: {COUNTS}")
    weaker, *kinds, unsure = tables
    assert weaker == "### The gate is weaker"
    assert kinds == ["### Tightened", "### Loosened", "### Added", "### Removed", "### Moved"]
    assert unsure == "### Unsure: these may be limits, and are only watched"
    assert tables[weaker][0] == "| How | Where | What | Why |"
    assert tables[weaker][-1] == (
        "| excluded | `a.py:PORT` | 443 is excluded in the inventory | a port |"
    )
    assert tables["### Loosened"] == [
        "| Limit | Figure | Why |",
        "| --- | --- | --- |",
        r"| `a.py:MAX_A` | 50 to 80, looser | Fits a \| wide page. |",
    ]
    assert tables[unsure][0] == "| Site | Figure |"
    assert tables[unsure][-1] == "| `a.yaml:seats` | 77 to 78 |"


def test_json_has_null_for_what_does_not_apply(branch):
    report = branch.json("diff", "main")
    tightened, _, added, removed, _, moved = report["changes"]
    assert report["base"] == branch.git("rev-parse", "main").strip()
    assert tightened == {
        "kind": "tightened", "address": "a.py:TIMEOUT_S", "old": "30", "new": "5", "unit": "s",
        "directions": ["tighter"], "moved_from": None, "why": "Users wait.",
        "message": "30 s to 5 s, tighter", "left_behind": [],
    }  # fmt: skip
    assert added == {
        "kind": "added", "address": "a.py:MAX_D", "old": None, "new": "9", "unit": None,
        "directions": [], "moved_from": None, "why": None, "message": "9", "left_behind": [],
    }  # fmt: skip
    assert (removed["old"], removed["new"]) == ("60", None)
    assert moved["moved_from"] == "a.py:f/s.get.timeout"
    assert [weakening["why"] for weakening in report["weakenings"]] == [None, "a port"]


@pytest.mark.parametrize(("form", "title"), [("text", ""), ("markdown", "## Limits\n\n")])
def test_with_no_change_there_is_only_a_headline(branch, form, title):
    branch.commit()
    expected = f"{title}{since(branch)}: no limit has changed.\n"
    assert branch.run("diff", "main", "--format", form).out == expected


def test_an_unsure_site_alone_changes_no_limit(branch):
    branch.commit()
    branch.replace("a.yaml", "78", "79")
    headline = branch.run("diff", "main").out.splitlines()[0]
    assert headline == f"{since(branch)}: no limit has changed, 1 unsure site."


def test_an_adoption_shows_only_the_limits_that_have_a_reason(repo):
    repo.commit()
    repo.adopt("MAX_A = 50\nMAX_B = 60\n")
    repo.run("set", "a.py:MAX_B", "--why", "Fits a card.")
    assert repo.run("diff", "main").out == dedent(f"""\
        {since(repo)}: the inventory is new, with 2 limits.

        Added
          a.py:MAX_B: 60
              Fits a card.
    """)


def test_a_reason_of_several_lines_is_shown_on_one(branch):
    branch.replace("limits.toml", "a | wide", r"a\nwide")
    assert "\n      Fits a wide page.\n" in branch.run("diff", "main").out


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("MAX_BODY_BYTES = 4096", "4096 bytes"),
        ("MAX_BODY_KB = 64", "64 KB"),
        ("MAX_FILES = 20", "20"),
        ("MAX_BODY_BYTES = 2 * 1024 * 1024", "2 * 1024 * 1024 (2 MiB)"),
        ("TIMEOUT_S = 15 * 60", "15 * 60 (15 minutes)"),
        ("TIMEOUT_S = timedelta(days=7)", "timedelta(days=7)"),
        ("def f(s): s.get(timeout=30 * UNKNOWN_WAIT)", "30 * UNKNOWN_WAIT"),
    ],
)
def test_a_figure_has_its_unit_or_else_the_result_of_its_arithmetic(repo, source, message):
    repo.commit()
    repo.adopt(source)
    assert [change["message"] for change in repo.json("diff", "main")["changes"]] == [message]
