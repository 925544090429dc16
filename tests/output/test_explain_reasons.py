"""The reasons that `explain` gives, how it lays them out, and the places that it takes."""

import re
from textwrap import dedent

import pytest

OUTRIGHT = "Its name says that it is a limit."


def because(repo, place):
    [site] = repo.json("explain", place)["sites"]
    return site["because"]


def test_each_number_on_a_line_has_a_block_of_its_own(repo):
    repo.adopt("def f(s):\n    s.get(timeout=30, max_rows=50)\n")
    assert repo.run("explain", "a.py:2").out == dedent(f"""\
        a.py:2: argument: f/s.get.timeout = 30
          limit, at a.py:f/s.get.timeout
            It has an entry, so it is guarded at any value.
            {OUTRIGHT}

        a.py:2: argument: f/s.get.max_rows = 50
          limit, at a.py:f/s.get.max_rows
            It has an entry, so it is guarded at any value.
            {OUTRIGHT}
    """)


def test_json_has_the_place_and_the_span(repo):
    repo.write("a.py", "\nMAX_ROWS = 50\n")
    assert repo.json("explain", "a.py:MAX_ROWS")["sites"] == [
        {
            "address": "a.py:MAX_ROWS", "path": "a.py", "line": 2, "shape": "constant",
            "figure": "50", "decision": "limit", "because": [OUTRIGHT],
            "span": {"line": 2, "column": 12, "end_line": 2, "end_column": 14},
        }
    ]  # fmt: skip


def test_weights_stand_under_their_sum(repo):
    repo.write("a.py", "def f(pen):\n    pen.rotate(17)\n")
    _, _, total, *weights = repo.run("explain", "a.py:2").out.splitlines()
    assert total.startswith("    The code around it scores ")
    assert weights
    assert all(re.match(r" {6}[+-]\d+ ", weight) for weight in weights)


def test_evidence_from_another_file_is_among_the_weights(repo):
    repo.write("a.py", "SPAN = 17\n")
    assert "it is read in" not in repo.run("explain", "a.py:1").out
    repo.write("b.py", "from a import SPAN\ndef f(angle):\n    if angle == SPAN: turn()\n")
    assert "it is read in" in repo.run("explain", "a.py:1").out


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("s.get(timeout=MAX_A)", ["It reads a.py:MAX_A."]),
        ("s.get(timeout=MAX_A + MAX_B)", ["It reads a.py:MAX_A and a.py:MAX_B."]),
        ('os.getenv("WAIT", 5)', ["It is the default of the environment variable WAIT."]),
        ("tidy(s, 65)", ["It fills the parameter max_chars of tidy."]),
        ("tidy(s, max_chars=65)", []),
        ("unknown(s, 65)", []),
    ],
)
def test_it_says_what_a_site_is_linked_to(repo, line, links):
    definitions = "import os\nMAX_A = 5\nMAX_B = 6\ndef tidy(text, max_chars): ...\n"
    repo.write("a.py", f"{definitions}def f(s):\n    return {line}\n")
    openings = ("It reads", "It is the default", "It fills")
    assert [reason for reason in because(repo, "a.py:6") if reason.startswith(openings)] == links


@pytest.mark.parametrize("use", ["s.get(timeout=MAX_A)", "s.show(MAX_A)"])
def test_a_use_is_guarded_for_its_constant_whatever_it_would_be_alone(repo, use):
    repo.adopt(f"MAX_A = 50\ndef f(s):\n    {use}\n")
    assert because(repo, "a.py:3")[0] == "It applies a limit that is defined elsewhere."


@pytest.mark.parametrize(
    ("content", "alone"), [("port: 8000\n", "harmless"), ("seats: 77\n", "unsure")]
)
def test_an_entry_overrules_what_a_number_would_be_by_itself(repo, content, alone):
    repo.adopt(content, "a.yaml")
    repo.run("add", "a.yaml:1", "--why", "The hall has no more.")
    assert because(repo, "a.yaml:1")[0] == (
        f"It has an entry, so it is guarded at any value. By itself it would be {alone}:"
    )


def test_a_figure_that_has_moved_is_guarded_until_its_entry_follows(repo):
    repo.adopt("def f(pen):\n    pen.rotate(17)\n")
    repo.run("add", "a.py:2", "--why", "The arm turns no further.")
    repo.replace("a.py", "def f", "def g")
    assert because(repo, "a.py:2")[0].startswith("It seems to have moved here from a place")


def test_an_exclusion_that_the_tool_wrote_is_quoted(repo):
    repo.adopt("PORT = 8000\n")
    reason = repo.data["NOT_A_LIMIT"]["a.py:PORT"]
    assert because(repo, "a.py:1")[0] == f"The inventory excludes a.py:PORT: {reason}."


@pytest.mark.parametrize("place", ["a.py:2", "a.py:99", "a.py:MAX_B"])
def test_a_place_with_no_number_is_no_error(repo, place):
    repo.adopt("MAX_A = 5\npass\n")
    result = repo.run("explain", place)
    assert (result.status, result.out) == (0, f"There is no number or constant at {place}.\n")


@pytest.fixture
def below(repo, monkeypatch):
    """Working in a folder below the inventory's."""
    repo.write("src/notes.txt", "5")
    repo.write("a.py", "MAX_TOP = 9\n")
    repo.adopt("MAX_A = 5\n", "src/a.py")
    monkeypatch.chdir("src")
    return repo


@pytest.mark.parametrize("place", ["a.py:1", "./a.py:1", "src/a.py:1", "src/a.py:MAX_A"])
def test_a_path_starts_at_the_working_directory_or_else_at_the_inventory(below, place):
    assert [site["address"] for site in below.json("explain", place)["sites"]] == ["src/a.py:MAX_A"]


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("notes.txt:1", "notes.txt is not swept: this tool cannot read"),
        ("src/notes.txt:1", "src/notes.txt is not swept: this tool cannot read"),
        ("b.py:1", "b.py: no such file"),
        ("b.py", "b.py: write PATH:LINE"),
    ],
)
def test_a_place_that_cannot_be_looked_at_is_an_error(below, place, message):
    assert message in below.error("explain", place)
