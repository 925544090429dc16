"""What `diff` says happened to each limit, and to the sites that may be limits."""

import pytest


def changes(repo):
    rows = repo.json("diff", "HEAD")["changes"]
    return [f"{row['kind']} {row['address']}: {row['message']}" for row in rows]


def begin(repo, source):
    repo.adopt(source)
    repo.explain()
    repo.commit()


def test_changes_are_sorted_by_kind_and_then_by_address(repo):
    begin(repo, "MAX_A = 1001\nMAX_B = 20\nMAX_D = 40\nMAX_C = 30\ndef f(s): s.get(timeout=7)\n")
    repo.write("a.py", "MAX_E = 9\nMAX_B = 21\nMAX_D = 4\nMAX_C = 3\ndef g(s): s.get(timeout=7)\n")
    assert changes(repo) == [
        "tightened a.py:MAX_C: 30 to 3, tighter",
        "tightened a.py:MAX_D: 40 to 4, tighter",
        "loosened a.py:MAX_B: 20 to 21, looser",
        "added a.py:MAX_E: 9",
        "removed a.py:MAX_A: 1001",
        "moved a.py:g/s.get.timeout: 7, from a.py:f/s.get.timeout",
    ]


@pytest.mark.parametrize("event", ["loosened", "tightened"])
def test_one_change_can_both_loosen_and_tighten(repo, event):
    begin(repo, "class A(BaseModel):\n    n: int = Field(ge=1, le=10)\n")
    repo.replace("a.py", "ge=1, le=10", "ge=5, le=50")
    assert changes(repo) == ["changed a.py:A.n: ge=1, le=10 to ge=5, le=50, looser and tighter"]
    assert repo.run("diff", "HEAD", "--fail-on", event).status == 1


@pytest.mark.parametrize(
    ("renamed", "message"),
    [("TIMEOUT_MS = 30", "30 s to 30 ms"), ("TIMEOUT_MS = 500", "30 s to 500 ms")],
)
def test_a_figure_in_another_unit_has_changed_in_no_certain_direction(repo, renamed, message):
    begin(repo, "TIMEOUT_S = 30\n")
    repo.write("a.py", renamed)
    repo.run("update", "--move", "a.py:TIMEOUT_S", "a.py:TIMEOUT_MS")
    assert changes(repo) == [f"changed a.py:TIMEOUT_MS: {message}, from a.py:TIMEOUT_S"]


def test_a_unit_that_is_newly_stated_holds_for_the_old_figure_too(repo):
    begin(repo, "MAX_BODY = 100\n")
    repo.replace("a.py", "100", "200")
    repo.run("set", "a.py:MAX_BODY", "--unit", "KiB")
    assert changes(repo) == ["loosened a.py:MAX_BODY: 100 KiB to 200 KiB, looser"]


def test_a_figure_that_moves_to_an_address_that_changes_is_listed_beside_that_change(repo):
    begin(repo, "def f(s): s.get(timeout=7)\ndef g(s): s.get(timeout=20)\n")
    repo.write("a.py", "def g(s): s.get(timeout=30), s.get(timeout=7)\n")
    assert changes(repo) == [
        "loosened a.py:g/s.get.timeout: 20 to 30, looser",
        "moved a.py:g/s.get.timeout: 7, from a.py:f/s.get.timeout",
    ]


def test_a_move_shows_the_present_reason_or_else_the_one_that_it_had(repo):
    begin(repo, "def f(s): s.get(timeout=7)\n")
    repo.replace("a.py", "def f", "def g")
    assert [row["why"] for row in repo.json("diff", "HEAD")["changes"]] == ["Because."]
    repo.run("update")
    repo.replace("limits.toml", "Because.", "Reworded.")
    assert [row["why"] for row in repo.json("diff", "HEAD")["changes"]] == ["Reworded."]


def test_a_limit_that_is_excluded_is_removed_at_the_figure_that_it_had(repo):
    begin(repo, "MAX_A = 50\n")
    repo.write("a.py", "MAX_A = 9000  # NOT_A_LIMIT: a test value\n")
    assert changes(repo) == ["removed a.py:MAX_A: 50"]


def test_of_several_figures_at_an_address_only_the_excluded_one_is_removed(repo):
    begin(repo, "def f(s):\n    s.get(timeout=7)\n    s.get(timeout=20)\n")
    repo.replace("a.py", "20)", "20)  # NOT_A_LIMIT: a probe")
    assert changes(repo) == ["removed a.py:f/s.get.timeout: 20"]


SET_BY = 'import os\nMAX_A = int(os.getenv("{}", "50"))\n'


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (SET_BY.format("ONE"), SET_BY.format("TWO"), "set by ONE to set by TWO"),
        (SET_BY.format("OLD"), "MAX_A = 50", "set by OLD to set by nothing"),
        ("MAX_A = 50", SET_BY.format("NEW"), "set by nothing to set by NEW"),
    ],
)
def test_a_changed_setting_is_listed(repo, before, after, expected):
    begin(repo, before)
    repo.write("a.py", after)
    [row] = repo.json("diff", "HEAD")["changes"]
    assert (row["kind"], row["message"], row["why"]) == ("changed", expected, "Because.")


def test_a_setting_that_goes_with_its_limit_is_not_listed_apart(repo):
    begin(repo, SET_BY.format("OLD"))
    repo.write("a.py", "")
    assert changes(repo) == ["removed a.py:MAX_A: 50"]


def test_a_setting_is_followed_to_the_file_that_its_limit_moves_to(repo):
    begin(repo, SET_BY.format("OLD"))
    repo.write("a.py", "")
    repo.write("b.py", SET_BY.format("NEW"))
    assert changes(repo) == [
        "changed b.py:MAX_A: set by OLD to set by NEW",
        "moved b.py:MAX_A: 50, from a.py:MAX_A",
    ]


def queue(figure=500, why="A minute of work.", more=""):
    return f'[unswept.queue]\nfigure = "{figure}"\nunit = "KiB"\nwhy = "{why}"\n{more}'


def checked_by(text, path="queue.rb"):
    return queue(more=f'path = "{path}"\ncontains = "{text}"\n')


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("", queue(), ["Added", "  unswept.queue: 500 KiB", "      A minute of work."]),
        (queue(), "", ["Removed", "  unswept.queue: 500 KiB", "      A minute of work."]),
        (
            queue(),
            queue(900, "Two minutes."),
            ["Changed", "  unswept.queue: 500 KiB to 900 KiB", "      Two minutes."],
        ),
        (
            queue(),
            queue(900).replace("KiB", "MiB"),
            [
                "Changed",
                "  unswept.queue: 500 KiB to 900 MiB",
                "      A minute of work. (This reason is unchanged.)",
            ],
        ),
        (
            checked_by("depth"),
            checked_by("depth").replace("500", "900").replace("A minute", "A day"),
            ["Changed", "  unswept.queue: 500 KiB to 900 KiB", "      A day of work."],
        ),
        (checked_by("depth = 500"), checked_by("depth = 500"), []),
        (queue(), queue(why="Reworded."), []),
    ],
)
def test_an_unswept_limit_is_listed_when_it_comes_goes_or_changes(repo, before, after, expected):
    repo.write("a.py", "")
    repo.inventory(before)
    repo.commit()
    repo.inventory(after)
    assert repo.run("diff", "HEAD").out.splitlines()[2:] == expected


@pytest.mark.parametrize(
    ("after", "now"),
    [
        (checked_by("spare = 500"), "`spare = 500` in queue.rb"),
        (checked_by("depth = 500", "old.tf"), "`depth = 500` in old.tf"),
    ],
)
def test_an_unswept_limit_that_is_checked_by_other_text_has_changed(repo, after, now):
    repo.write("a.py", "")
    repo.inventory(checked_by("depth = 500"))
    repo.commit()
    repo.inventory(after)
    was = "500 (`depth = 500` in queue.rb)"
    assert changes(repo) == [f"changed unswept.queue: {was} to 500 ({now})"]
    repo.inventory(queue())
    assert changes(repo) == []


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("a.yaml", "seats: 77\nfloors: 12\n", [("a.yaml:floors", 2, None, "12")]),
        ("a.yaml", "\n\nseats: 78\n", [("a.yaml:seats", 3, "77", "78")]),
        ("a.yaml", "seats: 77\nport: 8000\n", []),
        ("a.yaml", "", []),
        ("b.yaml", "seats: 77\n", []),
    ],
)
def test_an_unsure_site_is_listed_if_it_is_added_or_changed(repo, path, content, expected):
    repo.write("a.yaml", "seats: 77\n")
    begin(repo, "")
    repo.git("rm", "--quiet", "a.yaml")
    repo.write(path, content)
    rows = repo.json("diff", "HEAD")["unsure"]
    assert [(row["address"], row["line"], row["old"], row["new"]) for row in rows] == expected


def test_a_new_unsure_figure_is_shown_at_its_own_line(repo):
    repo.write("a.yaml", "seats: 77\n")
    begin(repo, "")
    repo.write("a.yaml", "seats: 77\n---\nseats: 78\n")
    expected = {"address": "a.yaml:seats", "line": 3, "old": None, "new": "78"}
    assert repo.json("diff", "HEAD")["unsure"] == [expected]


def test_a_site_that_has_only_become_unsure_is_no_change(repo):
    repo.write("a.yaml", "seats: 77  # NOT_A_LIMIT: a fact of the hall\n")
    begin(repo, "")
    repo.write("a.yaml", "seats: 77\n")
    assert repo.json("diff", "HEAD")["unsure"] == []
