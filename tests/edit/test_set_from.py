"""`set --from`: many rows, applied whole or not at all."""

import json

import pytest

A, B = "a.py:MAX_A", "a.py:MAX_B"
FROM_THE_SOURCE = "figure and reads come from the source. `pytest-limits update` writes them."
NO_ADDRESS = 'should be an object with an "address"'


@pytest.fixture
def rows(repo, tmp_path):
    """Saves rows outside the repository, and gives the command that applies them."""
    repo.adopt("MAX_A = 5\nMAX_B = 6\n")

    def save(content):
        file = tmp_path / "rows.json"
        file.write_text(content if isinstance(content, str) else json.dumps(content))
        return "set", "--from", str(file)

    return save


def test_the_rows_of_list_handed_back_as_they_are_change_nothing(repo, rows):
    repo.write("b.py", "PORT = 80\nWAIT_S = 9\ndef f():\n    g(timeout=5), g(timeout=6)\n")
    repo.write("c.py", "from b import WAIT_S\ndef f():\n    g(timeout=WAIT_S)\n")
    repo.run("update", "--inherit")
    before = repo.read()
    result = repo.run(*rows(repo.json("list")))
    assert "kept     b.py:PORT: as it was\n" in result.out
    assert (result.status, "changed" in result.out, repo.read()) == (0, False, before)


@pytest.mark.parametrize("filled_in", [0, 1])
def test_a_blank_row_does_not_undo_another_row_of_the_same_entry(repo, rows, filled_in):
    repo.write("b.py", "def f():\n    g(timeout=5)\n    g(timeout=6)\n")
    repo.run("update")
    listed = repo.json("list", "b.py")["figures"]
    listed[filled_in]["why"] = "Both."
    assert repo.run(*rows(listed)).status == 0
    entry = repo.entries["b.py:f/g.timeout"]
    assert (entry["figure"], entry["why"]) == (["5", "6"], "Both.")


def test_the_row_of_an_excluded_number_is_not_written_to_the_entry_at_its_address(repo, rows):
    before = repo.read()
    assert repo.run(*rows([{"address": A, "excluded": True, "why": "No limit."}])).status == 0
    assert repo.read() == before


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ({"title": None}, {"why": "Old.", "was": "4"}),
        ({"title": ""}, {"why": "Old.", "was": "4"}),
        ({"was": []}, {"why": "Old.", "title": "Apples"}),
        ({"confirm": True}, {"why": "Old.", "title": "Apples"}),
        ({"why": None}, {"was": "4", "title": "Apples"}),
        ({"why": ""}, {"why": "", "was": "4", "title": "Apples"}),
    ],
)
def test_a_blank_removes_its_key_but_an_empty_why_stays_to_be_filled_in(repo, rows, keys, left):
    repo.replace("limits.toml", "inherited = true", 'why = "Old."\nwas = "4"\ntitle = "Apples"')
    repo.run(*rows([{"address": A, **keys}]))
    assert repo.entries[A] == {"figure": "5", **left}


def test_the_old_reason_repeated_as_it_is_written_is_no_answer(repo, rows):
    repo.replace("limits.toml", "inherited = true", "why = ' Old. '\nwas = '4'")
    before = repo.read()
    assert repo.run(*rows([{"address": A, "why": " Old. "}])).status == 1
    assert repo.read() == before


def test_a_public_entry_cannot_lose_its_title(repo, rows):
    repo.run("set", A, "--title", "Apples", "--public")
    error = repo.error(*rows([{"address": A, "title": None}]))
    assert error.startswith(f"error: {A}: a public entry needs a title")


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("text", f"(): {NO_ADDRESS}"),
        ({"why": "New."}, f"(): {NO_ADDRESS}"),
        ({"address": 7}, f"(7): {NO_ADDRESS}"),
        ({"address": B, "wyh": "New."}, f"({B}): wyh is no key of an entry"),
        ({"address": B, "order": "1"}, f"({B}): order "),
        ({"address": B, "figure": "7"}, f"({B}): {FROM_THE_SOURCE}"),
        ({"address": B, "figure": ["6", "6"]}, f"({B}): {FROM_THE_SOURCE}"),
        ({"address": B, "reads": ["$B"]}, f"({B}): {FROM_THE_SOURCE}"),
        ({"address": "zz", "excluded": False}, "(zz): has no entry. For a new figure"),
        (
            {"address": B, "same_as": A},
            f"({B}): Its `same_as` is {A}, but this is 6 and that is 5.",
        ),
    ],
)
def test_one_bad_row_is_named_by_its_number_and_stops_the_others(repo, rows, row, problem):
    before = repo.read()
    error = repo.error(*rows([{"address": A, "why": "New."}, row]))
    assert f"row 2 {problem}" in error
    assert "row 1" not in error
    assert repo.read() == before


def test_every_bad_row_and_key_is_named(repo, rows):
    error = repo.error(*rows([{"address": A, "a": 1, "b": 2}, {"address": B, "c": 3}]))
    assert error.replace("error: ", "").splitlines() == [
        f"row 1 ({A}): a is no key of an entry",
        f"row 1 ({A}): b is no key of an entry",
        f"row 2 ({B}): c is no key of an entry",
        "Nothing was written.",
    ]


def test_a_row_may_restate_one_that_the_same_file_explains(repo, rows):
    repo.write("b.py", "MAX_C = 5\n")
    repo.run("update")
    requests = [{"address": A, "same_as": "b.py:MAX_C"}, {"address": "b.py:MAX_C", "why": "New."}]
    assert repo.run(*rows(requests)).status == 0


def test_the_figure_and_the_path_of_an_unswept_entry_are_a_persons_to_set(repo, rows):
    repo.write("queue.rb", "max_length = 600")
    repo.append('[unswept.queue]\nfigure = "500"\nwhy = "Old."\ntitle = "Queue"\n')
    keys = {"figure": "600", "path": "queue.rb", "contains": "= 600"}
    assert repo.run(*rows([{"address": "unswept.queue", "title": None, **keys}])).status == 0
    assert repo.data["unswept"]["queue"] == {"why": "Old.", **keys}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("[{", "rows.json: is not JSON: "),
        ('{"address": "a.py:MAX_A"}', "rows.json: should be a list, such as [{"),
        ('{"figures": 5}', "rows.json: should be a list"),
        ("5", "rows.json: should be a list"),
    ],
)
def test_a_file_that_is_no_list_of_rows_is_an_error(repo, rows, content, problem):
    assert problem in repo.error(*rows(content))


def test_a_file_that_is_not_there_is_an_error(repo, rows):
    assert "absent.json: cannot be read: No such file" in repo.error("set", "--from", "absent.json")
