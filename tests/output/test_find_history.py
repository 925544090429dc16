"""`find` names the last commit that changed a figure, and not one that only touched its line."""

import pytest


def commit(repo, subject, source, path="a.py"):
    repo.write(path, source)
    repo.git("add", "--all")
    repo.git("commit", "--message", subject, "--date", "2020-02-03T12:00:00Z")


def last_commit(repo, query="timeout"):
    return repo.json("find", query)["limits"][0]["last_commit"]


@pytest.fixture(autouse=True)
def _checkout(repo):
    repo.inventory()
    repo.commit()


def test_the_commit_is_shown_with_its_date_author_and_subject(repo):
    commit(repo, "Wait for the store", "TIMEOUT = 30\n")
    name = repo.git("rev-parse", "HEAD")[:12]
    expected = {"id": name, "date": "2020-02-03", "author": "test", "subject": "Wait for the store"}
    assert last_commit(repo) == expected
    line = f"  Changed     2020-02-03 by test, in {name}: Wait for the store\n"
    assert repo.run("find", "timeout").out.endswith(line)


@pytest.mark.parametrize(
    ("before", "after", "subject"),
    [
        ("get(timeout=30)", "get(timeout=5)", "Second"),
        ("get(timeout=2.5)", "get(timeout=5.2)", "Second"),
        ("get(timeout=30)  # Soon 5.", "get(timeout=5)", "Second"),
        ("get(port=80)", "get(port=80, timeout=5)", "Second"),
        ("get(timeout=0x10)", "get(timeout=0x20)", "Second"),
        ("get(timeout=1_0.0)", "get(timeout=2_0.0)", "Second"),
        ("get(timeout=30)", "get(url, timeout=30)", "First"),
        ("get(timeout=30)", "get(timeout=30)  # As in version 2.", "First"),
        ("get(port=80, timeout=30)", "get(port=443, timeout=30)", "First"),
        ("get(timeout=5 * 60)", "get(timeout=9 * 60)", "Second"),
    ],
)
def test_only_a_change_to_the_figure_counts(repo, before, after, subject):
    commit(repo, "First", f"def f():\n    {before}\n")
    commit(repo, "Second", f"def f():\n    {after}\n")
    assert last_commit(repo)["subject"] == subject


def test_a_figure_with_no_number_of_its_own_goes_by_the_commit_that_wrote_it(repo):
    commit(repo, "First", "import requests\ndef f():\n    requests.get(url)\n")
    assert last_commit(repo)["subject"] == "First"


def test_a_quantity_is_followed_through_its_spelling(repo):
    commit(repo, "First", 'TIMEOUT = "30 s"\n')
    commit(repo, "Second", 'TIMEOUT = "45 s"\n')
    assert last_commit(repo)["subject"] == "Second"


def test_a_figure_is_followed_through_a_rename_and_edits_around_it(repo):
    rest = "import os\nimport re\nimport sys\n"
    commit(repo, "First", f"{rest}TIMEOUT = 30\n")
    commit(repo, "Second", f"{rest}TIMEOUT = 5\n")
    repo.git("mv", "a.py", "b.py")
    commit(repo, "Third", f"\n{rest}TIMEOUT = 5\n", "b.py")
    repo.write("b.py", f"\n\n\n{rest}TIMEOUT = 5\n")
    assert last_commit(repo)["subject"] == "Second"


@pytest.mark.parametrize("path", ["größe.py", "30/a b.py"])
def test_a_file_s_name_does_not_matter(repo, path):
    commit(repo, "First", "TIMEOUT = 30\n", path)
    commit(repo, "Second", "TIMEOUT = 5\n", path)
    commit(repo, "Third", "TIMEOUT = 30\n", path)
    assert last_commit(repo)["subject"] == "Third"


def test_an_inventory_below_the_root_has_its_history_too(repo, monkeypatch):
    repo.write("app/limits.toml", "format = 3\n")
    commit(repo, "First", "TIMEOUT = 30\n", "app/a.py")
    monkeypatch.chdir("app")
    assert last_commit(repo)["subject"] == "First"


@pytest.mark.parametrize("path", ["a.py", "b.py"])
def test_a_figure_that_is_not_committed_has_no_commit(repo, path):
    commit(repo, "First", "TIMEOUT = 30\n")
    repo.write(path, "TIMEOUT = 5\n")
    assert last_commit(repo, "5") is None
