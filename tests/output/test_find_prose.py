"""`find` searches what a person wrote about a limit, and not only its names."""

import pytest


@pytest.mark.parametrize("key", ["why", "description", "title", "section", "reader"])
def test_words_of_an_entry_lead_to_it(repo, key):
    repo.adopt("MAX_ROWS = 50\nMAX_TAGS = 30\n")
    repo.replace("limits.toml", 'figure = "30"', f'figure = "30"\n{key} = "The warehouse printer"')
    matches = repo.json("find", "warehouse printer")["limits"]
    assert [match["address"] for match in matches] == ["a.py:MAX_TAGS"]


@pytest.mark.parametrize(
    ("query", "is_found"), [("413", True), ("a.py:1", True), ("b.py:1", False)]
)
def test_a_bare_status_finds_its_limit_and_another_files_line_does_not(repo, query, is_found):
    repo.adopt("MAX_BODY_SIZE = 4096", path="src/acme/a.py")
    assert ("MAX_BODY_SIZE" in repo.run("find", query).out) == is_found
